/** @file
 *  Finds a way over the blocks, by A* within a bound. Each stride is tried with the body's own hull, so a
 *  route knows slabs, fences and doors exactly as collision does.
 */
#pragma once

#include "common/sim/collision.h"

enum { ROUTE_POINTS_MAX = 24, ROUTE_SEARCH_MAX = 1024 };

/** How far a stride may go up and down. A fence is higher than the first. */
#define ROUTE_CLIMB 1.125
#define ROUTE_DROP 3.0

/** The first points of a way, each at the middle of a cell. */
typedef struct Route {
    int count, next;
    Vec3 points[ROUTE_POINTS_MAX];
} Route;

/** The working memory of a search. */
typedef struct Router Router;

/** The caller frees it with free(). */
Router *router_create(void);

/** Finds a way to within a block of `goal`, or else to the nearest place that it came across. Looks at up to
 *  `most` cells, which is ROUTE_SEARCH_MAX at most, and returns how many it did. */
int route_find(Router *router, const WorldView *view, Hull hull, Vec3 from, Vec3 goal, int most,
               Route *route);

/** True if a body that comes to be at `feet` lands, or floats, within ROUTE_DROP and unharmed. Gives where.
 */
bool route_landing(const WorldView *view, Hull hull, Vec3 feet, Vec3 *landing);
