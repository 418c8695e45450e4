/** @file
 *  Smooth light and ambient occlusion. Each corner of a face has the mean light of the four cells that
 *  meet there in front of it, leaving out those that light cannot cross, so faces agree where they touch.
 */
#pragma once

#include "client/mesh/face_batch.h"
#include "client/mesh/mesh_input.h"

/** The four corners of one face, as in a Quad. */
typedef struct Shade {
    uint64_t light;
    uint16_t depths;
} Shade;

enum { PADDED_EDGE = CHUNK_EDGE + 2 };

/** A chunk with a margin of one, as a byte a cell for each channel, so that no face is a special case. A
 * layer is filled in when it is first needed. */
typedef struct Shading {
    const MeshInput *input;
    unsigned channels; /**< A bit for each that is not dark throughout, and always the sky's. */
    uint64_t filled;   /**< A bit for each y + 1. */
    uint8_t cells[LIGHT_CHANNELS][PADDED_EDGE * PADDED_EDGE * PADDED_EDGE];
} Shading;

/** Turns to a new chunk. `input` must last as long as it is shaded. */
void shading_start(Shading *shading, const MeshInput *input);

/** Writes the light and depths of a batch of faces, whose cells are in the given layers: a bit for each y.
 * They are lit from the cells in front, or with `from_within` from their own. */
void shading_batch(Shading *shading, FaceBatch *batch, uint32_t layers, int face, bool from_within);

/** Shades one face across `axis` from the cell `lit`. Partly closed cells such as slabs count as blocked,
 * unless the face is `inset` among them. */
Shade shading_face(Shading *shading, BlockPos lit, int axis, bool inset);

static inline uint64_t shade_flat(Light light) { return light * 0x0001000100010001U; }
