/* Moving players to other servers. A command waits until the player has gone, or is known to stay. */
#include "common/base/parse.h"
#include "server/admin/command.h"
#include "server/game/travel.h"
#include "server/storage/fleet.h"

/* The commands behind it must not wait for ever on another player's client. */
#define SEND_PATIENCE_SECONDS 30.0

/* A server that has only just started may not be on the roll that is at hand. */
static bool awaits_roll(Call *call, const char *server) {
    Fleet *fleet = call->folder->fleet;
    if (!fleet || fleet_find(fleet, server) || fleet_status(fleet)->is_cut_off) return false;
    if (!call->roll_revision) call->roll_revision = fleet_refresh(fleet);
    return fleet_status(fleet)->roll_revision < call->roll_revision;
}

static Outcome start(Call *call, Player *player) {
    const char *server = parse_trim(call->arguments);
    if (awaits_roll(call, server)) return OUTCOME_WAITING;
    if (!travel_start(call->game, player, server, player == call->player, &call->error))
        return OUTCOME_FAILED;
    call->traveller = player->id;
    call->sent_at = call->game->now;
    return OUTCOME_WAITING;
}

static Outcome await_end(Call *call) {
    const Player *player = game_player(call->game, call->traveller);
    if (!player) return OUTCOME_DONE;
    if (!player->trip.is_under_way) return CALL_FAIL(call, "%s", player->trip.failure.text);
    if (player == call->player || call->game->now < call->sent_at + SEND_PATIENCE_SECONDS)
        return OUTCOME_WAITING;
    return CALL_FAIL(call, "%s has not left yet, and may still be fetching the textures of %s",
                     player_name(player), player->trip.server);
}

Outcome command_server(Call *call) {
    if (!call->player)
        return CALL_FAIL(call, "the console cannot move; to move a player, use send NAME SERVER");
    return call->traveller ? await_end(call) : start(call, call->player);
}

Outcome command_send(Call *call) {
    if (call->traveller) return await_end(call);
    Player *player = call_next_player(call);
    return player ? start(call, player) : OUTCOME_FAILED;
}
