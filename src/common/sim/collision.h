/** @file
 *  A body's box against the blocks. Positions lie on a grid of 2^-20 blocks, on which a double adds
 *  exactly anywhere in the world: there are no tolerances, and play is the same at any distance.
 */
#pragma once

#include "common/world/world_view.h"

#define COLLISION_GRID 0x1p20
#define PLAYER_EYE_HEIGHT 1.62

/** An upright box that stands on the centre of its feet. Both sizes lie on the grid. */
typedef struct Hull {
    double radius, height;
} Hull;

/** 0.6 wide and 1.8 tall, rounded inward to the grid. */
#define PLAYER_HULL ((Hull){314572 / COLLISION_GRID, 1887436 / COLLISION_GRID})

/** Rounds to the grid. */
double collision_snap(double value);

Vec3 collision_snap_point(Vec3 point);

/** Rounds inward to the grid. */
Hull hull_of_size(double width, double height);

/** True if a hull with these feet overlaps one of a block's boxes. */
bool hull_overlaps(Hull hull, Vec3 feet, BlockPos block, const ShapeBoxes *boxes);

/** True if a hull there overlaps nothing solid. */
bool hull_fits(const WorldView *view, Hull hull, Vec3 feet);

/** Returns how much of a move along one axis is free. Blocks that the hull already overlaps do not
 *  count, so one can walk out of them. */
double hull_sweep(const WorldView *view, Hull hull, Vec3 feet, int axis, double distance);

enum { PASSAGE_BARRIERS_MAX = 24 };

/** The places of the feet at which a hull would overlap one box. Its surface is free. */
typedef struct Barrier {
    Vec3 low, high;
} Barrier;

/** All that a move could meet, read from the world once for the sweeps that the move is made of. */
typedef struct Passage {
    const WorldView *view;
    Hull hull;
    Vec3 low, high; /**< The places of the feet that it covers. */
    int count;      /**< Below 0 if there were too many. */
    Barrier barriers[PASSAGE_BARRIERS_MAX];
} Passage;

/** Covers a move from `feet`, and the ground right under it. Both lie on the grid. It holds until the world
 *  changes. */
void passage_survey(Passage *passage, const WorldView *view, Hull hull, Vec3 feet, Vec3 move);

/** Gives what hull_sweep() does for values on the grid, and is quicker within what the passage covers. */
double passage_sweep(const Passage *passage, Vec3 feet, int axis, double distance);

/** Finds the nearest place within `radius` blocks where a hull fits: `wanted` itself if it can. */
bool hull_nearest_free(const WorldView *view, Hull hull, Vec3 wanted, int radius, Vec3 *found);

/** From a point to the nearest part of a hull. */
double hull_distance(Hull hull, Vec3 feet, Vec3 point);

/** How far along the unit vector `direction` a ray enters a hull, or INFINITY if it misses. */
double hull_meet_ray(Hull hull, Vec3 feet, Vec3 from, Vec3 direction);

/* The same for a player. */

static inline bool collision_overlaps(Vec3 feet, BlockPos block, const ShapeBoxes *boxes) {
    return hull_overlaps(PLAYER_HULL, feet, block, boxes);
}

static inline bool collision_fits(const WorldView *view, Vec3 feet) {
    return hull_fits(view, PLAYER_HULL, feet);
}

static inline double collision_sweep(const WorldView *view, Vec3 feet, int axis, double distance) {
    return hull_sweep(view, PLAYER_HULL, feet, axis, distance);
}

static inline bool collision_nearest_free(const WorldView *view, Vec3 wanted, int radius, Vec3 *found) {
    return hull_nearest_free(view, PLAYER_HULL, wanted, radius, found);
}

/** True if a player's feet rest on something solid. */
bool collision_is_standing(const WorldView *view, Vec3 feet);
