/* The commands that read and write blocks. */
#include "common/base/parse.h"
#include "server/admin/command.h"
#include "server/game/sign_store.h"

#include <string.h>

/* A fill is one transaction within one tick, so its size is bounded. */
enum { FILL_CHUNKS_MAX = 4096 };

static Outcome load_box(Call *call, BlockBox box) {
    Presence presence = world_want_box(call->game->world, box);
    if (presence == PRESENCE_UNREADABLE) return CALL_FAIL(call, "the land there cannot be read; see the log");
    return presence == PRESENCE_READY ? OUTCOME_DONE : OUTCOME_WAITING;
}

Outcome command_getblock(Call *call) {
    BlockPos block;
    if (!block_parse_next(&call->arguments, &block, &call->error)) return OUTCOME_FAILED;
    Outcome loaded = load_box(call, (BlockBox){block, block});
    if (loaded != OUTCOME_DONE) return loaded;
    buffer_printf(&call->result, "%s", view_block(world_view(call->game->world), block)->name);
    return OUTCOME_DONE;
}

static Outcome fill(Call *call, BlockBox box) {
    Game *game = call->game;
    const char *name = parse_word(&call->arguments);
    Cell cell;
    if (!registry_find(game->parts.registry, name, &cell, &call->error)) return OUTCOME_FAILED;
    if (registry_block(game->parts.registry, cell)->missing)
        return CALL_FAIL(call, "no mod defines %s now", name);
    ChunkBox chunks = box_chunks(box);
    if (chunk_box_count(chunks) > FILL_CHUNKS_MAX)
        return CALL_FAIL(call, "that box touches %.0f chunks, and one fill may touch %d; fill it in parts",
                         chunk_box_count(chunks), FILL_CHUNKS_MAX);
    Outcome loaded = load_box(call, box);
    if (loaded != OUTCOME_DONE) return loaded;
    FOR_BOX (ChunkPos, pos, chunks)
        game_change(game, (Change){pos, box_within(box, pos), cell},
                    call->player ? player_name(call->player) : "");
    call_confirm(call, "You made that %s", name);
    return OUTCOME_CHANGED;
}

Outcome command_setblock(Call *call) {
    BlockPos block;
    return block_parse_next(&call->arguments, &block, &call->error) ? fill(call, (BlockBox){block, block})
                                                                    : OUTCOME_FAILED;
}

Outcome command_fill(Call *call) {
    BlockPos corners[2];
    for (int i = 0; i < 2; i++)
        if (!block_parse_next(&call->arguments, &corners[i], &call->error)) return OUTCOME_FAILED;
    return fill(call, box_between(corners[0], corners[1]));
}

Outcome command_sign(Call *call) {
    Game *game = call->game;
    BlockPos block;
    if (!block_parse_next(&call->arguments, &block, &call->error)) return OUTCOME_FAILED;
    Outcome loaded = load_box(call, (BlockBox){block, block});
    if (loaded != OUTCOME_DONE) return loaded;
    const BlockType *type = view_block(world_view(game->world), block);
    if (type->missing) return CALL_FAIL(call, "no mod defines %s now", type->name);
    if (type->shape != SHAPE_SIGN) return CALL_FAIL(call, "that is %s, not a sign", type->name);

    char text[SIGN_TEXT_SIZE];
    if (*call->arguments) {
        if (!game_accepts_changes(game, &call->error) ||
            !sign_text_parse(text, call->arguments, '|', &call->error))
            return OUTCOME_FAILED;
        sign_store_write(game, block, text);
        call_confirm(call, "You wrote on the sign");
        return OUTCOME_CHANGED;
    }
    sign_store_read(game->world, block, text);
    for (char *at = text; (at = strchr(at, '\n'));) *at = '|';
    buffer_printf(&call->result, "%s", text);
    return OUTCOME_DONE;
}
