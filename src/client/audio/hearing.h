/** @file
 *  How a sound at a place reaches a player's ears. It needs no device.
 */
#pragma once

#include "client/game/effects.h"
#include "client/platform/speaker.h"

/** Nothing is heard from this many blocks away. */
#define HEARING_RANGE EFFECTS_RANGE

typedef struct Listener {
    Vec3 head;
    double yaw; /**< Degrees. */
    const WorldView *view;
} Listener;

typedef enum ShoreKind { SHORE_WATER, SHORE_LAVA, SHORE_KIND_COUNT } ShoreKind;

/** An open liquid near a listener. One that shines counts as lava. */
typedef struct Shore {
    Vec3 nearest;  /**< A point on its surface. */
    double amount; /**< From 0 for none, through a little for a puddle, to 1 for a lake. */
} Shore;

bool hearing_is_under_water(const Listener *listener);

/** Pans and fades a sound of `gain`. It is duller from behind, through walls and under water. */
Tone hearing_tone(const Listener *listener, Vec3 source, double gain);

/** Reads some thousands of cells, so it is not for every frame. */
void hearing_find_shores(const Listener *listener, Shore shores[SHORE_KIND_COUNT]);

/** The cells that it looks at. */
BlockBox hearing_shore_box(const Listener *listener);
