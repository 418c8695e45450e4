#include "server/game/travel.h"

#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/storage/fleet.h"

#include <string.h>

/* Each try costs another server a handshake. */
#define TRAVEL_RATE_LIMIT ((RateLimit){1, 5})

_Static_assert((int)SERVER_KEY_SIZE == (int)PLAYER_KEY_SIZE, "Travel holds a whole key");

const RollEntries *travel_servers(const Game *game) {
    return game->parts.fleet ? &fleet_status(game->parts.fleet)->roll.servers : NULL;
}

bool travel_is_here(const Game *game, const RollEntry *server) {
    return server->world_id == fleet_status(game->parts.fleet)->lease.world_id;
}

static const RollEntry *find_destination(const Game *game, const char *name, Error *why) {
    const RollEntries *servers = travel_servers(game);
    if (!servers) {
        error_set(why, "there are no other servers: this one does not share a database");
        return NULL;
    }
    const RollEntry *server = fleet_find(game->parts.fleet, name);
    if (server && !travel_is_here(game, server)) return server;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < servers->count; i++) suggestion_consider(&suggestion, servers->items[i].name);
    if (server) error_set(why, "this is %s already", server->name);
    else
        error_set(why, "no server called \"%s\" is running%s", name,
                  *suggestion.text ? suggestion.text : "; /servers lists those that are");
    return NULL;
}

bool travel_start(Game *game, Player *player, const char *server, bool is_answer, Error *why) {
    PlayerTrip *trip = &player->trip;
    if (game->parts.fleet && fleet_status(game->parts.fleet)->is_cut_off)
        return FAIL(why, "nobody can change servers while the database is out of reach; try again soon");
    const RollEntry *entry = find_destination(game, server, why);
    if (!entry) return false;
    if (trip->is_under_way)
        return FAIL(why, "%s is on the way to %s already", player_name(player), trip->server);
    if (!rate_take(&trip->rate, TRAVEL_RATE_LIMIT, game->now))
        return FAIL(why, "that is too many tries to change servers; wait a few seconds");
    trip->is_under_way = true;
    trip->is_answer = is_answer;
    text_copy(trip->server, sizeof trip->server, entry->name);

    Message message = {.type = MSG_TRAVEL, .travel = {++trip->ticket, .is_answer = is_answer}};
    text_copy(message.travel.name, sizeof message.travel.name, entry->name);
    text_copy(message.travel.address, sizeof message.travel.address, entry->address);
    memcpy(message.travel.key, entry->key.bytes, sizeof message.travel.key);
    game_send(game, player->id, message);
    return true;
}

void travel_receive_stay(Game *game, Player *player, const StayMessage *stay) {
    PlayerTrip *trip = &player->trip;
    if (!trip->is_under_way || stay->ticket != trip->ticket) return;
    trip->is_under_way = false;
    error_set(&trip->failure, "cannot move to %s: %s", trip->server, stay->why);
    log_info("%s %s", player_name(player), trip->failure.text);
    if (!trip->is_answer) game_tell(game, player, "error: %s", trip->failure.text);
}
