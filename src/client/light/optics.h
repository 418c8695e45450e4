/** @file
 *  The one rule of light: what is left of it after a step from one cell into the next.
 *
 *  Each step costs a level, and tinted glass takes more of each colour. Sky light on its way down is
 *  spared: see optics_of(). No step gains, and only steps down are free, so light never feeds itself.
 */
#pragma once

#include "client/light/light_grid.h"

/** What light needs to know of a block type. */
typedef struct Optics {
    LightLanes loss, emits;
    uint16_t free_fall[2]; /**< A bit for each level of sky light that enters from above at no cost, at even
                              and odd y. */
    uint8_t closed_in, closed_out; /**< A bit for each Face that light cannot enter or leave by. */
} Optics;

/** Sky light this bright falls through air without loss, so that the shade under leaves stays light. */
enum { LIGHT_OPEN_SHADE = 12 };

Optics optics_of(const BlockType *type);

/** Subtracts in each lane, stopping at 0. No lane of `b` is above 16. */
static inline LightLanes lanes_minus(LightLanes a, LightLanes b) {
    LightLanes difference = (a | 0x10101010) - b, kept = difference & 0x10101010;
    return difference & (kept - (kept >> 4));
}

static inline LightLanes lanes_max(LightLanes a, LightLanes b) { return b + lanes_minus(a, b); }

/** The light that arrives in a cell at height `y`, having left its neighbour by `face`. */
static inline LightLanes optics_pass(LightLanes light, const Optics *from, int face, const Optics *to,
                                     int y) {
    if ((from->closed_out >> face | to->closed_in >> (face ^ 1)) & 1) return 0;
    unsigned spared = face == FACE_BOTTOM ? to->free_fall[y & 1] >> (light & LIGHT_MAX) & 1 : 0;
    return lanes_minus(light, to->loss - spared);
}
