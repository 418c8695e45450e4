/** @file
 *  Finds the steps, landings, splashes and strokes in the path of one player's feet. It needs only the
 *  drawn positions and the keys, so it serves alike for oneself and for others, at any frame rate.
 */
#pragma once

#include "client/game/effect.h"
#include "common/sim/movement.h"

/** All zero is a player who has not been seen yet. */
typedef struct Walker {
    bool seen, wet, falling;
    Vec3 feet;
    double stride; /**< The share of a step or a stroke that is done. */
    double apex;   /**< The greatest height since the player was last held up. */
} Walker;

/** Moves on to `feet`, with these MoveKey bits held. Returns true, and fills `effect`, if that caused one. */
bool walker_advance(Walker *walker, const WorldView *view, Vec3 feet, unsigned keys, double seconds,
                    Effect *effect);
