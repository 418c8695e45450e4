/** @file
 *  The meshes that are on the GPU. All quads share one buffer. It is handed out in pages, and a second
 *  buffer holds the position of each page's chunk, so one call can draw any number of chunks.
 */
#pragma once

#include "client/gl/arena.h"
#include "client/mesh/mesh_queue.h"
#include "client/render/tiles.h"

/** shaders/terrain.vert knows this. */
enum { PAGE_QUADS = 32 };

typedef struct ChunkModel {
    ChunkPos pos;
    ArenaRange pages;
    MeshLayout layout;
    LocalBox bounds;  /**< The cells that have a face. */
    uint32_t *shapes; /**< If they are kept: each Quad.shape up to the end of LAYER_INNER. */
    Quad *sortable;   /**< A copy of the translucent quads, if they need sorting. */
    bool sorted;
    BlockPos sorted_for;
} ChunkModel;

typedef struct ChunkModels {
    ChunkMap by_pos;      /**< Of ChunkModel. */
    Arena quads, origins; /**< They are used alike, so a page has the same number in both. */
    bool keeps_shapes, reported_full;
} ChunkModels;

/** The caller ends with chunk_models_free(). */
ChunkModels chunk_models_create(bool keeps_shapes);

void chunk_models_free(ChunkModels *models);

/** Forgets every model, and gives the memory back. */
void chunk_models_clear(ChunkModels *models);

static inline uint32_t chunk_model_first_quad(const ChunkModel *model) {
    return model->pages.first * PAGE_QUADS;
}

/** The style in which meshes must be made. The caller frees its looks. */
MeshStyle chunk_models_style(const ChunkModels *models, const Tiles *tiles);

/** Replaces a chunk's model. Takes the result's quads and shapes over. */
void chunk_models_put(ChunkModels *models, MeshResult result);

/** Puts a model's translucent quads in order, farthest first, if they need it. */
void chunk_models_sort(const ChunkModels *models, ChunkModel *model, Vec3 eyes);
