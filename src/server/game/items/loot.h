/** @file
 *  What blocks and creatures leave behind.
 */
#pragma once

#include "server/game/game.h"

/** Rolls some loot, and gives it to `finder`; or with NULL lets it fall at `point`, in a ready chunk. */
void loot_yield(Game *game, LootRange range, Player *finder, Vec3 point);

/** The same for a cell that has just been taken out of the world at `block`. */
void loot_yield_block(Game *game, Cell cell, Player *finder, BlockPos block);
