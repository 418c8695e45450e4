/** @file
 *  A player's box against the blocks. Positions lie on a grid of 2^-20 blocks, on which a double adds
 *  exactly anywhere in the world: there are no tolerances, and play is the same at any distance.
 */
#pragma once

#include "common/world/world_view.h"

#define PLAYER_EYE_HEIGHT 1.62

/** Rounds to the grid. */
double collision_snap(double value);

Vec3 collision_snap_point(Vec3 point);

/** True if a player with these feet overlaps one of a block's boxes. */
bool collision_overlaps(Vec3 feet, BlockPos block, const ShapeBoxes *boxes);

/** True if a player there overlaps nothing solid. */
bool collision_fits(const WorldView *view, Vec3 feet);

/** Returns how much of a move along one axis is free. Blocks that the player already overlaps do not
 *  count, so one can walk out of them. */
double collision_sweep(const WorldView *view, Vec3 feet, int axis, double distance);

/** True if the feet rest on something solid. */
bool collision_is_standing(const WorldView *view, Vec3 feet);

/** Finds the nearest place within `radius` blocks where a player fits: `wanted` itself if it can. */
bool collision_nearest_free(const WorldView *view, Vec3 wanted, int radius, Vec3 *found);
