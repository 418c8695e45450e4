/** @file
 *  Chooses which entities a player is told of. It keeps nothing for each client: a change is listed for a few
 *  ticks running, in case a datagram is lost, and a whole list now and then mends the rest.
 */
#pragma once

#include "server/game/game.h"

/** Returns the payload of an Entities message, with the nearest if not all fit. Unless `whole` is asked for,
 *  it may hold only changes, or be empty if there is nothing to send. It lasts until the game is next used.
 */
Span sight_list(const Game *game, const Player *viewer, bool whole);
