/** @file
 *  What a dead player carried waits in a grave, for as long as it takes. Only they can open it.
 */
#pragma once

#include "server/game/game.h"

/** Moves all that a player carries into a new grave close by. If they carry nothing, or there is no place for
 *  one, as on land where they may not build, it returns false and they keep their things. */
bool graves_bury(Game *game, Player *player, BlockPos *grave);

bool graves_is_own(Game *game, const Player *player, BlockPos block);

/** False for another's grave, unless the player is an operator. */
bool graves_may_dig(Game *game, const Player *player, BlockPos block, Error *why);

/** Gives back as much as fits, each thing to its old slot if that is free. An emptied grave vanishes. */
bool graves_open(Game *game, Player *player, BlockPos block, Error *why);

/** Takes the marks off the graves that are seen to be gone. */
void graves_unmark_emptied(const Game *game, GraveMarks *marks);
