/** @file
 *  Decides what a player asks of their bag.
 */
#pragma once

#include "server/game/game.h"

/** The player is alive, and their chunk is ready. A refusal changes nothing. */
bool requests_run(Game *game, Player *player, const BagRequest *request, Error *why);
