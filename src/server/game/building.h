/** @file
 *  Decides a player's edit to a block: digging, placing or using it, with what that costs and yields.
 */
#pragma once

#include "server/game/game.h"

/** How long a player must have worked before an edit may run. */
double building_seconds(const Game *game, const Player *player, const EditMessage *edit);

/** Checks reach, room, the player's role and the claims, for every cell that the edit would change. */
bool building_is_possible(Game *game, const Player *player, Edit edit, Error *why);

/** The player is alive, and the land around them has loaded. A refusal changes nothing. */
bool building_run(Game *game, Player *player, Edit edit, Error *why);
