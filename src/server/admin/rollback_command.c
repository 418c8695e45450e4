/* `rollback` takes one chunk at a time: a worker reads its journal, and the main thread changes its cells. */
#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/admin/history_commands.h"
#include "server/game/undo.h"

#include <string.h>

enum {
    MINUTES_MAX = 100000000,
    /* So that neither the tick nor a client's link notices. A box costs as much as it has cells, up to this.
     */
    CHANGES_PER_TICK = 512,
    /* A box stores the whole chunk as it was, which a few single cells do not need. */
    BOX_CELLS_LEAST = 32,
    LIFT_MAX = 64,
};

typedef enum Stage { STAGE_AWAITING_COMMIT, STAGE_READING, STAGE_CHANGING } Stage;

/* Sand that fell into a hole which is now mended. */
typedef struct Displaced {
    BlockPos block;
    Cell cell;
} Displaced;

typedef struct Rollback {
    Job job;
    Store *store;
    const Registry *registry;
    UndoScope scope;
    bool is_preview, has_key;
    char name[PLAYER_NAME_SIZE], actor[PLAYER_NAME_SIZE];
    PlayerKey actor_key;
    int64_t after_batch_id;
    Stage stage;

    /* A worker's while STAGE_READING. */
    bool is_listed, has_failed;
    ChunkList chunks;
    size_t chunks_done;
    Undo *undo;
    Error error;

    size_t first_round; /* The chunks after that many are on their second turn. */
    ARRAY(Displaced) displaced;
    bool comes_again; /* The chunk at hand holds up something that another chunk's turn may remove. */
    size_t undone, kept;
    uint32_t tick;
    int spent; /* In that tick. */
} Rollback;

static void read_next(Job *job, int worker) {
    (void)worker;
    Rollback *rollback = (Rollback *)job;
    Store *store = rollback->store;
    if (!rollback->is_listed)
        rollback->has_failed = !store->list_edited_by(store, &rollback->scope.key, rollback->scope.since_ms,
                                                      &rollback->chunks, &rollback->error);
    if (!rollback->is_listed) rollback->first_round = rollback->chunks.count;
    rollback->is_listed = true;
    if (rollback->has_failed || rollback->chunks_done == rollback->chunks.count) return;
    StoredChunk stored;
    ChunkCodec codec = {0};
    rollback->has_failed = !store->read_chunk(store, rollback->chunks.items[rollback->chunks_done],
                                              JOURNAL_WHOLE, &stored, &rollback->error);
    if (!rollback->has_failed)
        rollback->undo = undo_plan(&stored.journal, rollback->scope, rollback->registry, &codec);
    chunk_codec_free(&codec);
    stored_chunk_free(&stored);
}

static void finish_reading(Job *job) { ((Rollback *)job)->stage = STAGE_CHANGING; }

static bool start(Call *call) {
    const KnownPlayer *known = call_next_account(call);
    double minutes;
    if (!known) return false;
    if (!parse_number(parse_word(&call->arguments), 0, MINUTES_MAX, &minutes, &call->error))
        return FAIL(&call->error, "minutes: %s", call->error.text);
    if (*call->arguments && !text_same(call->arguments, "preview"))
        return FAIL(&call->error, "only the word preview may follow the minutes, not \"%s\"",
                    call->arguments);
    const Player *player = call->player;
    const Account *account = &known->record.account;
    /* Not even themselves: what they dug would come back, and stay in their bag. */
    if (!call_outranks(call, known)) return false;

    const WorldParts *parts = &call->game->parts;
    int64_t since_ms = clock_unix_ms() - llround(minutes * 60000),
            start_ms = world_history_start_ms(call->game->world);
    if (since_ms < start_ms)
        buffer_printf(&call->lines, "History reaches back only %d days.\n", parts->history_days);
    Rollback *rollback = call->job = mem_alloc(sizeof *rollback);
    *rollback = (Rollback){.job = {.run = read_next, .finish = finish_reading},
                           .store = parts->store,
                           .registry = parts->registry,
                           .scope = {account->key, MAX(since_ms, start_ms)},
                           .is_preview = *call->arguments,
                           .has_key = player,
                           .after_batch_id = writer_newest_id(parts->writer)};
    text_copy(rollback->name, sizeof rollback->name, account->name);
    text_format(rollback->actor, sizeof rollback->actor, ACTOR_ROLLBACK "%s%s", player ? " by " : "",
                player ? player_name(player) : "");
    if (player) rollback->actor_key = player->known->record.account.key;
    return true;
}

static int cells_in(LocalBox box) {
    int count = 1;
    for (int a = 0; a < 3; a++) count *= box.max.axis[a] - box.min.axis[a] + 1;
    return count;
}

static void make_change(Game *game, Rollback *rollback, Change change) {
    const PlayerKey *key = rollback->has_key ? &rollback->actor_key : NULL;
    int cells = cells_in(change.box);
    rollback->undone += (size_t)cells;
    if (rollback->is_preview) return;
    rollback->spent += MIN(cells, BOX_CELLS_LEAST);
    FOR_BOX (LocalPos, pos, change.box) {
        BlockPos block = chunk_block(change.chunk, pos);
        if (rollback->undo->by_nature[cell_index(pos.x, pos.y, pos.z)] &&
            view_block(world_view(game->world), block)->falls)
            ARRAY_PUSH(rollback->displaced, (Displaced){block, view_cell(world_view(game->world), block)});
    }
    if (cells >= BOX_CELLS_LEAST) game_change_as(game, change, rollback->actor, key);
    else
        FOR_BOX (LocalPos, pos, change.box)
            game_change_as(game, (Change){change.chunk, {pos, pos}, change.cell}, rollback->actor, key);
}

/* Returns true once the chunk is done. What is left for a later tick is compared with the cells again then.
 */
static bool change_chunk(Game *game, Rollback *rollback, ChunkPos pos) {
    if (rollback->spent >= CHANGES_PER_TICK) return false;
    Undo *undo = rollback->undo;
    undo_reconcile(undo, world_cells(game->world, pos), world_block_data(game->world, pos),
                   rollback->registry);
    rollback->comes_again |= undo_spare_supports(undo, pos, world_view(game->world)) &&
                             !rollback->is_preview && rollback->chunks_done < rollback->first_round;
    ChangeList changes = {0};
    patch_take_changes(&undo->wanted, pos, &changes);
    bool is_done = true;
    for (size_t i = 0; i < changes.count; i++) {
        is_done &= rollback->spent < CHANGES_PER_TICK;
        if (is_done) make_change(game, rollback, changes.items[i]);
        else patch_fill(&undo->wanted, changes.items[i].box, changes.items[i].cell);
    }
    ARRAY_FREE(changes);
    return is_done;
}

static void finish_chunk(Rollback *rollback, ChunkPos pos) {
    if (rollback->comes_again) ARRAY_PUSH(rollback->chunks, pos);
    else rollback->kept += rollback->undo->kept;
    rollback->comes_again = false;
    free(rollback->undo);
    rollback->undo = NULL;
    rollback->chunks_done++;
}

/* Puts it back on top, once all beneath is in place. Returns true when none is left. */
static bool lift_displaced(Game *game, Rollback *rollback) {
    for (; rollback->displaced.count && rollback->spent < CHANGES_PER_TICK; rollback->spent++) {
        Displaced sand = rollback->displaced.items[rollback->displaced.count - 1];
        BlockPos top = sand.block;
        top.y = MIN(top.y + LIFT_MAX, WORLD_LIMIT);
        if (world_want_box(game->world, (BlockBox){sand.block, top}) == PRESENCE_LOADING) return false;
        rollback->displaced.count--;
        while (++sand.block.y <= top.y) {
            Cell there = view_cell(world_view(game->world), sand.block);
            if (there != CELL_AIR &&
                (there == CELL_UNLOADED || !registry_block(rollback->registry, there)->liquid))
                continue;
            game_change(game, change_of_block(sand.block, sand.cell), ACTOR_WORLD);
            break;
        }
    }
    return !rollback->displaced.count;
}

static Outcome advance(Call *call, Rollback *rollback) {
    Game *game = call->game;
    if (rollback->stage == STAGE_READING) return OUTCOME_WAITING;
    if (!game_accepts_changes(game, &call->error)) return OUTCOME_FAILED;
    if (rollback->has_failed)
        return CALL_FAIL(call, "cannot read the history: %s", call_storage_cause(call, &rollback->error));
    if (rollback->stage == STAGE_AWAITING_COMMIT &&
        writer_status(game->parts.writer)->committed_id < rollback->after_batch_id)
        return OUTCOME_WAITING;
    if (rollback->tick != game->tick) rollback->spent = 0;
    rollback->tick = game->tick;
    if (rollback->undo) {
        ChunkPos pos = rollback->chunks.items[rollback->chunks_done];
        BlockBox surroundings = {box_around(chunk_block(pos, WHOLE_CHUNK.min), 1).min,
                                 box_around(chunk_block(pos, WHOLE_CHUNK.max), 1).max};
        Presence presence = world_want_box(game->world, surroundings);
        if (presence == PRESENCE_UNREADABLE)
            return CALL_FAIL(call, "some of the land cannot be read; see the log");
        if (presence == PRESENCE_LOADING || !change_chunk(game, rollback, pos)) return OUTCOME_WAITING;
        finish_chunk(rollback, pos);
    }
    if (rollback->is_listed && rollback->chunks_done == rollback->chunks.count) {
        if (!lift_displaced(game, rollback)) return OUTCOME_WAITING;
        return rollback->is_preview ? OUTCOME_DONE : OUTCOME_CHANGED;
    }
    rollback->stage = STAGE_READING;
    job_pool_submit(game->parts.jobs, &rollback->job, true);
    return OUTCOME_WAITING;
}

Outcome command_rollback(Call *call) {
    if (!call->job && !start(call)) return OUTCOME_FAILED;
    Rollback *rollback = call->job;
    Outcome outcome = advance(call, rollback);
    if (outcome == OUTCOME_WAITING) return outcome;

    if (outcome == OUTCOME_FAILED && rollback->undone && !rollback->is_preview)
        error_set(&call->error, "%s. It stopped after %zu blocks; run it again for the rest",
                  call->error.text, rollback->undone);
    if (outcome != OUTCOME_FAILED)
        buffer_printf(&call->lines,
                      "%s %zu block%s of %s, and %s %zu that others have changed, built on or filled.\n",
                      rollback->is_preview ? "That would undo" : "Undid", rollback->undone,
                      rollback->undone == 1 ? "" : "s", rollback->name,
                      rollback->is_preview ? "keep" : "kept", rollback->kept);
    if (!rollback->is_preview && rollback->undone)
        log_info("%s undid %zu blocks of %s", rollback->actor, rollback->undone, rollback->name);
    ARRAY_FREE(rollback->chunks);
    ARRAY_FREE(rollback->displaced);
    free(rollback->undo);
    free(rollback);
    call->job = NULL;
    return outcome;
}
