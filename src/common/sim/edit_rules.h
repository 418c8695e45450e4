/** @file
 *  When a player may dig or place. The client asks before it predicts, and the server decides.
 */
#pragma once

#include "common/sim/movement.h"

/** From the eyes to the centre of a block. */
#define PLAYER_REACH 6.0

bool edit_in_reach(Vec3 feet, BlockPos block);

/** Checks setting `block` to `cell`, where air means digging, by a player at `feet`. It does not know
 *  of other players: see edit_is_obstructed_by(). */
bool edit_check(const WorldView *view, Vec3 feet, BlockPos block, Cell cell, Error *why);

/** True if the edit would put something solid inside a player at `feet`. */
bool edit_is_obstructed_by(const Registry *registry, Vec3 feet, BlockPos block, Cell cell);
