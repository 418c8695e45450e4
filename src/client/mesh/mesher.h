/** @file
 *  Turns a chunk into quads. Visible faces come from bit masks, 32 at a time, and equal neighbours are
 *  merged greedily. May run on any thread.
 */
#pragma once

#include "client/game/held_chunk.h"

/** A rectangle of faces. Its width runs along z for the faces across x, and otherwise along x. Its
 *  height runs along z for the faces across y, and otherwise along y. */
typedef struct Quad {
    /** From bit 0: the cell_index() of its lowest cell (15 bits), width - 1 (5), height - 1 (5), Face (3),
     *  and QUAD_LOWERED. */
    uint32_t shape;
    uint32_t cell;
} Quad;

/** Set on the surface of a liquid, whose top edge is drawn a little lower. */
enum { QUAD_LOWERED = 1 << 28 };

static inline LocalPos quad_origin(Quad quad) {
    return (LocalPos){{quad.shape & 31, quad.shape >> 10 & 31, quad.shape >> 5 & 31}};
}
static inline int quad_width(Quad quad) { return (int)(quad.shape >> 15 & 31) + 1; }
static inline int quad_height(Quad quad) { return (int)(quad.shape >> 20 & 31) + 1; }
static inline Face quad_face(Quad quad) { return (Face)(quad.shape >> 25 & 7); }

typedef enum MeshLayer {
    LAYER_OPAQUE,
    LAYER_FOLIAGE,
    LAYER_INNER, /**< Between two foliage blocks of a kind. Only worth drawing from near by. */
    LAYER_CUTOUT,
    LAYER_TRANSLUCENT,
    LAYER_COUNT
} MeshLayer;

enum { MESH_GROUPS = LAYER_COUNT * FACE_COUNT };

typedef struct MeshLayout {
    /** Where the quads of each layer and face start: see mesh_group(). The last entry counts them all. */
    uint32_t starts[MESH_GROUPS + 1];
    /** Translucent blocks of several kinds are in it. Their faces are left unmerged, to be drawn back to
     * front. */
    bool needs_sorting;
} MeshLayout;

static inline int mesh_group(MeshLayer layer, int face) { return (int)layer * FACE_COUNT + face; }

/** The owner frees `quads`. */
typedef struct Mesh {
    Quad *quads;
    MeshLayout layout;
} Mesh;

typedef struct MeshInput {
    HeldChunk *chunk;
    HeldChunk *neighbours[FACE_COUNT]; /**< NULL is not loaded, and hides the faces toward it. */
    const Registry *registry;
} MeshInput;

/** Working memory for one thread. All zero is ready; the owner calls mesher_free(). */
typedef struct Mesher {
    ARRAY(Quad) groups[MESH_GROUPS];
} Mesher;

void mesher_free(Mesher *mesher);

Mesh mesher_run(Mesher *mesher, const MeshInput *input);
