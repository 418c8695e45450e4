/** @file
 *  Finds the block that a line of sight meets.
 */
#pragma once

#include "common/world/world_view.h"

typedef struct RayHit {
    BlockPos block;
    Face face; /**< The one that the ray enters by. */
} RayHit;

/** Finds the first solid block, or with `at_liquids` also liquid one, within `range` along the unit vector
 * `direction`. */
bool raycast(const WorldView *view, Vec3 from, Vec3 direction, double range, bool at_liquids, RayHit *hit);
