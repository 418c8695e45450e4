/* The commands that mods add. */
#include "server/admin/command.h"
#include "server/game/access.h"
#include "server/game/errands.h"

static bool start(Call *call, size_t index) {
    Game *game = call->game;
    /* The mod may pass the words on to others. */
    if (call->player && *call->arguments && !access_may_speak(game, call->player, &call->error)) return false;
    call->started = true;
    call->errands_before = errands_mark(game);
    bool worked =
        game->hooks.table->run_command(game->hooks.mods, index, call->player, call->arguments, &call->error);
    call->errands_after = errands_mark(game);
    if (worked && *call->error.text && call->player) buffer_printf(&call->lines, "%s\n", call->error.text);
    else if (worked && *call->error.text) buffer_printf(&call->result, "%s", call->error.text);
    return worked;
}

Outcome command_of_mod(Call *call, size_t index) {
    if (!call->started && !start(call, index)) return OUTCOME_FAILED;
    Presence land = errands_progress(call->game, call->errands_before, call->errands_after);
    if (land == PRESENCE_UNREADABLE) {
        buffer_truncate(&call->lines, 0);
        return CALL_FAIL(call, "the land there cannot be read; see the log");
    }
    bool travels = call->player && call->player->arrival.pending;
    return land == PRESENCE_LOADING || travels ? OUTCOME_WAITING : OUTCOME_CHANGED;
}
