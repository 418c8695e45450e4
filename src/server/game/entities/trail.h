/** @file
 *  Where a creature or a player has just been, so that a blow can be judged by what the attacker saw.
 */
#pragma once

#include "common/protocol/messages.h"

/** How far back a blow may look. It covers the client's delay in drawing, and a round trip of 350 ms. */
enum { REWIND_TICKS = TICKS_PER_SECOND / 2 };

/** All zero is empty. */
typedef struct Trail {
    uint32_t count; /**< Of all the points that were ever added. */
    uint16_t clocks[REWIND_TICKS + 1];
    Vec3 positions[REWIND_TICKS + 1];
} Trail;

/** Call it once a tick. `clock` rises, and may wrap. */
void trail_add(Trail *trail, uint16_t clock, Vec3 position);

/** The position at a moment of its clock, or at the nearest moment that is kept. The trail is not empty. */
Vec3 trail_at(const Trail *trail, uint16_t clock);
