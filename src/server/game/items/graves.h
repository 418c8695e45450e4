/** @file
 *  What a dead player carried waits in a grave, for as long as it takes. Only they or an operator can open
 * it.
 */
#pragma once

#include "server/game/game.h"

/** Moves all that a player carries into a new grave close by. If they carry nothing, or there is no place for
 *  one, it returns false and they keep their things. */
bool graves_bury(Game *game, Player *player, BlockPos *grave);

/** Checks that a player may open or dig a block. True for all that is not another's grave. */
bool graves_allow(Game *game, const Player *player, BlockPos block, Error *why);

/** Gives back as much as fits, each thing to its old slot if that is free. An emptied grave vanishes. */
bool graves_open(Game *game, Player *player, BlockPos block, Error *why);
