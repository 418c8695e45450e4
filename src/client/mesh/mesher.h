/** @file
 *  Turns a chunk into quads. The visible faces of cubes come from bit masks, 32 at a time, and equal
 *  neighbours are merged. Other shapes come from a table. May run on any thread.
 */
#pragma once

#include "client/mesh/shading.h"
#include "client/mesh/shape_models.h"

/** Whether a chunk is part rock and part cave, with no sky light in it or on its faces. Then it has
 * LAYER_PLUGS. */
typedef enum Gloom { GLOOM_NONE, GLOOM_LAMPLIT, GLOOM_DARK } Gloom;

typedef struct MeshLayout {
    /** Where the quads of each layer and face start: see mesh_group(). The last entry counts them all. */
    uint32_t starts[MESH_GROUPS + 1];
    /** Translucent blocks of several kinds are in it. Their faces are left unmerged, to be drawn back to
     * front. */
    bool needs_sorting;
    Gloom gloom;
} MeshLayout;

/** The owner frees `quads`. */
typedef struct Mesh {
    Quad *quads;
    MeshLayout layout;
} Mesh;

/** Working memory for one thread. All zero is ready; the owner calls mesher_free(). */
typedef struct Mesher {
    Quads groups[MESH_GROUPS];
    FaceBatch batch;
    Shading *shading; /**< NULL until smooth light is asked for. */
    ShapeModels shapes;
} Mesher;

void mesher_free(Mesher *mesher);

Mesh mesher_run(Mesher *mesher, const MeshInput *input);

/** An opaque liquid is lower than its cell and is seen from inside, so it is drawn like a shape. */
static inline MeshLayer mesher_layer_of_cube(const BlockType *type) {
    return (MeshLayer[DRAW_COUNT]){[DRAW_OPAQUE] = LAYER_SHAPES,
                                   [DRAW_CUTOUT] = LAYER_CUTOUT,
                                   [DRAW_FOLIAGE] = LAYER_FOLIAGE,
                                   [DRAW_TRANSLUCENT] = LAYER_TRANSLUCENT}[type->draw];
}

/** The part of mesher_run() that adds the cells of one liquid which flow, or lie beside or under one that
 * does. It takes those out of `cells`, which holds all of that liquid, and leaves the level rest to be
 * merged. */
void mesher_add_flow(Mesher *mesher, const MeshInput *input, Cell source, CellMask *cells);

/** True if the chunk or one around it may hold some of this liquid that flows. */
bool mesher_has_flow(const MeshInput *input, Cell source);

/** The part of mesher_run() that adds all that is not a cube, cell by cell; with `cubes_too`, also the
 *  see-through cubes that are not liquids. */
void mesher_add_shapes(Mesher *mesher, const MeshInput *input, bool cubes_too);
