/** @file
 *  Players as jointed boxes: they walk, crouch, turn their heads, swing what they hold, wear armour and fall.
 */
#pragma once

#include "client/render/stage.h"

/** What one figure remembers between frames. */
typedef struct Pose {
    PlayerId id;
    Vec3 position;
    double body_yaw; /**< The head turns first, and the body follows. */
    double stride, pace, crouch, fallen;
} Pose;

/** In order of id. All zero is empty. The owner frees it with ARRAY_FREE. */
typedef ARRAY(Pose) Poses;

/** Adds the other players. One's own figure is added too, but unless `shows_self` only to cast a shadow:
 *  it comes last, and the count of `bodies` before it is returned. */
size_t figures_add(Stage *stage, Poses *poses, Vec3 own_feet, bool shows_self);

/** The meal that a player is at, or NULL. `*progress` runs from 0 to 1. */
const Effect *figure_meal(const Client *client, PlayerId id, double *progress);

/** How far through a swing the player's own arm is, from 0 to 1, or 0 at rest. */
double figure_own_swing(const Client *client);
