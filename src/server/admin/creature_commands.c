/* The commands that act on creatures. */
#include "common/base/parse.h"
#include "server/admin/command.h"
#include "server/game/entities/entities.h"

Outcome command_summon(Call *call) {
    const char *name = parse_word(&call->arguments);
    BlockPos block;
    if (!block_parse_next(&call->arguments, &block, &call->error)) return OUTCOME_FAILED;
    Presence presence = world_want(call->game->world, block_chunk(block), true);
    if (presence == PRESENCE_LOADING) return OUTCOME_WAITING;
    if (presence == PRESENCE_UNREADABLE) return CALL_FAIL(call, "the land there cannot be read; see the log");
    if (!creatures_summon(call->game, name, block_floor(block), &call->error)) return OUTCOME_FAILED;
    call_confirm(call, "You summoned %s", name);
    return OUTCOME_CHANGED;
}
