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

/** Without QUAD_SHAPED, it is a side of one of its block's own boxes: see quad_set_box_side(). */
#define QUAD_BOXED (1U << 31)

/** True if it is some other part of one cell than a whole face. */
static inline bool quad_is_part(Quad quad) { return quad.shape & (QUAD_SHAPED | QUAD_BOXED); }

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
static inline int quad_width(Quad quad) { return quad_is_part(quad) ? 1 : (int)(quad.shape >> 15 & 31) + 1; }
static inline int quad_height(Quad quad) { return quad_is_part(quad) ? 1 : (int)(quad.shape >> 20 & 31) + 1; }
static inline Face quad_face(Quad quad) { return (Face)(quad.shape >> 25 & 7); }

/** Sets all four corners, from sixteen bits each. */
static inline void quad_set_light(Quad *quad, uint64_t corners) {
    for (int i = 0; i < 4; i++) quad->light[i] = (Light)(corners >> 16 * i);
}

static inline int quad_width_axis(int face) { return face / 2 == 0 ? 2 : 0; }
static inline int quad_height_axis(int face) { return face / 2 == 1 ? 2 : 1; }

/** How far one side of a box lies within that face of its cell. */
static inline uint32_t quad_box_inset(ShapeBox box, int face) {
    return (uint32_t)(face % 2 ? SHAPE_UNITS - box.max[face / 2] : box.min[face / 2]);
}

/** Makes a quad of one face into that side of a box, so that mods' shapes need no table. The first and last
 *  sixteenth of its width go in bits 15 to 22 of `shape`, and its inset in bits 23, 24, 28 and 30. Those of
 * its height go in the upper halves of the corners' `depths`, which occlusion leaves free. */
static inline void quad_set_box_side(Quad *quad, ShapeBox box) {
    int face = (int)quad_face(*quad), wide = quad_width_axis(face), high = quad_height_axis(face);
    uint32_t columns = (uint32_t)(box.min[wide] | (box.max[wide] - 1) << 4),
             inset = quad_box_inset(box, face);
    uint32_t rows = (uint32_t)(box.min[high] | (box.max[high] - 1) << 4);
    quad->shape |= QUAD_BOXED | columns << 15 | (inset & 3) << 23 | (inset & 4) << 26 | (inset & 8) << 27;
    for (int corner = 0; corner < 4; corner++)
        quad->depths |= (uint16_t)((rows >> 2 * corner & 3) << (4 * corner + 2));
}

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
