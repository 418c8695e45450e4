/** @file
 *  Where creatures come from, and when monsters go. Each kind has a try near each player at its own interval.
 */
#pragma once

#include "server/game/entities/entity.h"

enum {
    SPAWN_DISTANCE_MIN = 20, /**< From every player. */
    SPAWN_DISTANCE_MAX = 48, /**< From the one whose try it is. */
    /** Caps count the creatures this near to that player. */
    SPAWN_AREA_RADIUS = 64,
    /** Of all kinds together, however many the mods have. */
    SPAWN_AREA_CAP = 48,
};

/** Makes the tries that are due near a living player. Call it once a second. */
void spawning_try_near(Game *game, const Player *player);

/** True if a monster should fade away now: daylight is on it, or it has long been of no concern to anyone,
 * and only keeps others from coming. Call it once a second. */
bool spawning_takes_back(Game *game, Creature *creature);
