/** @file
 *  Smooth light and ambient occlusion. Each corner of a face has the mean light of the four cells that
 *  meet there in front of it, leaving out those that light cannot cross, so faces agree where they touch.
 */
#pragma once

#include "client/mesh/mesh_input.h"

/** The four corners of one face, as in a Quad. */
typedef struct Shade {
    uint64_t light;
    uint16_t depths;
} Shade;

/** By which of the 3 x 3 cells before a face are blocked. All zero is ready. */
typedef struct ShadingTable {
    bool built;
    uint16_t occlusion[512], counted[512];
} ShadingTable;

/** The slice of cells in front of some faces, with a margin of one. */
typedef struct ShadingSlice {
    const ShadingTable *table;
    const LightGrid *grids[3][3];
    int first, row_stride, bit_stride;
    uint64_t opaque[CHUNK_EDGE + 2], blocked[CHUNK_EDGE + 2]; /**< Row and bit both count from -1. */
} ShadingSlice;

/** Gets ready for the faces in `rows`, a bit for each. Partly closed cells such as slabs count as blocked,
 *  unless the faces are `inset` in the slice itself. */
void shading_prepare(ShadingSlice *slice, ShadingTable *table, const MeshInput *input, int axis, int index,
                     uint32_t rows, bool inset);

/** Shades the faces of a row that have their bit set, into `out[bit]`. */
void shading_row(const ShadingSlice *slice, int row, uint32_t faces, Shade *out);

/** Replaces the depths of those faces by the depth of the liquid whose surface is in the slice `y`. */
void shading_liquid_depths(const MeshInput *input, int y, int row, uint32_t faces, Shade *out);

static inline uint64_t shade_flat(Light light) { return light * 0x0001000100010001U; }
