/** @file
 *  How a creature gets to its goal: along a route once it has one, and straight toward it meanwhile. Either
 * way it stops short of a cliff and of what burns. All creatures share one budget for finding routes.
 */
#pragma once

#include "server/game/entities/entity.h"

/** Cells searched in a tick, on average. No tick passes it by more than one search. */
enum { ROUTE_CELLS_PER_TICK = 512 };

/** Forgets the goal and the route. */
void gait_stop(const Game *game, Creature *creature);

/** Turns toward a point, as far as one tick allows. */
void gait_face(Creature *creature, Vec3 point);

/** Moves a creature on by a tick, and asks for a route if it needs one. */
void gait_step(Game *game, Creature *creature);

/** Finds the routes that were asked for in this tick, those that have waited longest first. */
void gait_find_routes(Game *game);
