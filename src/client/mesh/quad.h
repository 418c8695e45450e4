/** @file
 *  What the mesher makes, and shaders/terrain.vert expands.
 */
#pragma once

#include "client/light/light_grid.h"

/** A rectangle of faces, or one face of a shape. Its width runs along z for the faces across x, and
 *  otherwise along x. Its height runs along z for the faces across y, and otherwise along y. Corners count
 *  along the width first. */
typedef struct Quad {
    /** From bit 0: the cell_index() of its lowest cell (15 bits), width - 1 (5), height - 1 (5), Face (3),
     *  and the flags below. */
    uint32_t shape;
    Cell cell;
    /** Four bits a corner: how many steps of ambient occlusion (0 to 3), or on a liquid how deep it is (0 to
     * 15). */
    uint16_t depths;
    Light light[4];
} Quad;

enum {
    /** The surface of a liquid, whose top edge is drawn a little lower; a plant that stands on another; or
     * with QUAD_SHAPED a liquid that flows. */
    QUAD_LOWERED = 1 << 28,
    /** The ten bits of width and height number a ShapeFace instead. Its corners are still the cell's.
     *  A liquid has the heights of its corners there: see quad_slope_bits(). */
    QUAD_SHAPED = 1 << 29,
};

/** Heights of a liquid, each an eighth of a block above the last. A source's is that of QUAD_LOWERED. */
enum { SLOPE_SOURCE = 6, SLOPE_FULL = 7 };

/** Packs the heights of a cell's four upright edges, x running fastest, around the Face and the flags. */
static inline uint32_t quad_slope_bits(const int heights[4]) {
    uint32_t bits = (uint32_t)(heights[0] | heights[1] << 3 | heights[2] << 6 | heights[3] << 9);
    return (bits & 1023) << 15 | bits >> 10 << 30;
}

static inline int quad_slope_height(Quad quad, int edge) {
    return (int)(((quad.shape >> 15 & 1023) | quad.shape >> 30 << 10) >> 3 * edge & 7);
}

static inline LocalPos quad_origin(Quad quad) { return cell_local((int)(quad.shape % CHUNK_CELLS)); }
static inline int quad_width(Quad quad) {
    return quad.shape & QUAD_SHAPED ? 1 : (int)(quad.shape >> 15 & 31) + 1;
}
static inline int quad_height(Quad quad) {
    return quad.shape & QUAD_SHAPED ? 1 : (int)(quad.shape >> 20 & 31) + 1;
}
static inline Face quad_face(Quad quad) { return (Face)(quad.shape >> 25 & 7); }

/** Sets all four corners, from sixteen bits each. */
static inline void quad_set_light(Quad *quad, uint64_t corners) {
    for (int i = 0; i < 4; i++) quad->light[i] = (Light)(corners >> 16 * i);
}

static inline int quad_width_axis(int face) { return face / 2 == 0 ? 2 : 0; }
static inline int quad_height_axis(int face) { return face / 2 == 1 ? 2 : 1; }

typedef enum MeshLayer {
    LAYER_OPAQUE,
    LAYER_FOLIAGE,
    LAYER_INNER, /**< Between two foliage blocks of a kind. Only worth drawing from near by. */
    LAYER_CUTOUT,
    LAYER_SHAPES, /**< Drawn from both sides, as are plants. */
    LAYER_PLANTS,
    LAYER_TRANSLUCENT,
    LAYER_PLUGS, /**< A sunless chunk as if it were solid, which from afar is drawn in its place. */
    LAYER_COUNT
} MeshLayer;

enum { MESH_GROUPS = LAYER_COUNT * FACE_COUNT };

static inline int mesh_group(MeshLayer layer, int face) { return (int)layer * FACE_COUNT + face; }

typedef ARRAY(Quad) Quads;
