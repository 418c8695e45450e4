/** @file
 *  Finds the block that a line of sight meets.
 */
#pragma once

#include "common/world/world_view.h"

typedef struct RayHit {
    BlockPos block;
    Face face; /**< The one that the ray enters by. */
    double distance;
    double height; /**< Of the point that was hit, from 0 to 1 within the block. */
} RayHit;

typedef enum RayStop {
    RAY_AT_BLOCKS,   /**< All that can be dug. */
    RAY_AT_LIQUIDS,  /**< Those, and the sources of liquids. */
    RAY_AT_OBSTACLES /**< Only what a player collides with. */
} RayStop;

/** Finds the first block whose shape the unit vector `direction` meets within `range`. */
bool raycast(const WorldView *view, Vec3 from, Vec3 direction, double range, RayStop stop, RayHit *hit);
