/** @file
 *  Sending a player to another server of the same database. The client joins there while it is still here, so
 *  a move ends either with the other server taking the player, or with a Stay.
 */
#pragma once

#include "server/game/game.h"
#include "server/storage/server_roll.h"

/** Those that run, this one too; NULL without a database. It lasts until the next fleet_poll(). */
const RollEntries *travel_servers(const Game *game);

bool travel_is_here(const Game *game, const RollEntry *server);

/** Asks the player's client to move. If that fails later, the player is told in chat, unless `is_answer`: the
 *  reply to their command then does that. */
bool travel_start(Game *game, Player *player, const char *server, bool is_answer, Error *why);

void travel_receive_stay(Game *game, Player *player, const StayMessage *stay);
