/** @file
 *  The meshes that are on the GPU. All quads share one buffer. Each names its texture layer and a slot
 *  in a second buffer, which holds its chunk's position, so one call can draw any number of chunks.
 */
#pragma once

#include "client/gl/arena.h"
#include "client/mesh/mesh_queue.h"
#include "client/render/tiles.h"

typedef struct ChunkModel {
    ChunkPos pos;
    ArenaRange quads, slot;
    MeshLayout layout;
    LocalBox bounds; /**< The cells that have a face. */
    Quad *sortable;  /**< A copy of the translucent quads, if they need sorting. */
    bool sorted;
    BlockPos sorted_for;
} ChunkModel;

typedef struct ChunkModels {
    ChunkMap by_pos; /**< Of ChunkModel. */
    Arena quads, origins;
    bool reported_full;
} ChunkModels;

/** The caller ends with chunk_models_free(). */
ChunkModels chunk_models_create(void);

void chunk_models_free(ChunkModels *models);

/** Replaces a chunk's model. Takes the result's quads over. */
void chunk_models_put(ChunkModels *models, MeshResult result, const Tiles *tiles);

/** Puts a model's translucent quads in order, farthest first, if they need it. */
void chunk_models_sort(const ChunkModels *models, ChunkModel *model, Vec3 eyes);
