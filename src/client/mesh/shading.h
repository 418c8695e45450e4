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

/** How to blend the four corners at once, sixteen bits for each. */
typedef struct Blend {
    uint64_t along_row, along_column, diagonal; /**< All ones where that cell counts. */
    uint64_t shares;                            /**< 256 over the number that count. */
} Blend;

/** By which of the 3 x 3 cells before a face are blocked. All zero is ready. */
typedef struct ShadingTable {
    bool built;
    uint16_t occlusion[512];
    Blend blends[512];
} ShadingTable;

/** The slice of cells in front of some faces, with a margin of one. */
typedef struct ShadingSlice {
    const ShadingTable *table;
    const LightGrid *grids[3][3];
    int first, row_stride, bit_stride;
    bool has_partial;
    uint64_t opaque[CHUNK_EDGE + 2], partial[CHUNK_EDGE + 2]; /**< Row and bit both count from -1. */
} ShadingSlice;

/** Partly closed cells such as slabs count as blocked,
 *  unless the faces are `inset` in the slice itself. */
void shading_prepare(ShadingSlice *slice, ShadingTable *table, const MeshInput *input, int axis, int index,
                     bool inset);

/** Shades the faces of a row that have their bit set, into `out[bit]`. */
void shading_row(const ShadingSlice *slice, int row, uint32_t faces, Shade *out);

/** The sides of a liquid are drawn this deep, and without smooth light all of it. */
enum { PLAIN_LIQUID_DEPTHS = 0xaaaa };

enum { SOUNDING_STEPS = 4 };

/** For each of a few depths, the columns of a liquid that reach it. Row and bit both count from -1. */
typedef struct Soundings {
    uint64_t reaches[SOUNDING_STEPS][CHUNK_EDGE + 2];
} Soundings;

/** Measures down from a surface in the slice `y`. */
void shading_sound_liquid(Soundings *soundings, const MeshInput *input, int y);

/** Replaces the depths of a row's faces by those of the liquid. */
void shading_liquid_depths(const Soundings *soundings, int row, uint32_t faces, Shade *out);

static inline uint64_t shade_flat(Light light) { return light * 0x0001000100010001U; }
