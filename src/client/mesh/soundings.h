/** @file
 *  How deep a liquid is under each corner of its surface.
 */
#pragma once

#include "client/mesh/mesh_input.h"

/** The sides of a liquid are drawn this deep, and without smooth light all of it. */
enum { PLAIN_LIQUID_DEPTHS = 0xaaaa };

/** For the corners of one layer's cells, by z and x. */
typedef struct Soundings {
    uint8_t corners[CHUNK_EDGE + 1][CHUNK_EDGE + 1];
} Soundings;

/** Measures down from a surface in the layer `y`. */
void soundings_take(Soundings *soundings, const MeshInput *input, int y);

/** A Quad's `depths`. */
static inline uint16_t soundings_at(const Soundings *soundings, int x, int z) {
    const uint8_t *near = &soundings->corners[z][x], *far = &soundings->corners[z + 1][x];
    return (uint16_t)(near[0] | near[1] << 4 | far[0] << 8 | far[1] << 12);
}
