/** @file
 *  Where new players start: where an operator last put it, or the `spawn` setting if that has changed since,
 * or else the generator's choice.
 */
#pragma once

#include "server/game/game.h"

void spawn_point_load(Game *game, const StoreSummary *summary);

/** Moves it, and adds that to the writer's batch. */
void spawn_point_set(Game *game, BlockPos block);
