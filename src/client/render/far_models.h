/** @file
 *  Keeps the meshes of far land on the GPU in step with a client's tiles. Whole tiles are meshed on a worker.
 *  A patch that chunks reach into has a second mesh without that space, which is made in the frame that needs
 *  it, because a frame later would show a gap.
 */
#pragma once

#include "client/game/far_land.h"
#include "client/mesh/far_mesher.h"
#include "client/render/tiles.h"
#include "common/base/jobs.h"

typedef struct FarPiece {
    FarLayout layout;
    ArenaRange range; /**< Empty if there was no room. */
} FarPiece;

typedef struct CutPiece {
    FarPiece piece;
    FarCuts cuts;
    bool is_outdated;
    FarQuad *quads; /**< Until they are on the GPU. */
} CutPiece;

typedef struct FarPatch {
    FarPiece whole;
    CutPiece *cut; /**< Or NULL. */
} FarPatch;

typedef struct FarModel {
    FarPatch patches[4]; /**< By quadrant. */
} FarModel;

/** All zero is ready. The owner calls far_models_free(), which leaves it so. */
typedef struct FarModels {
    ChunkMap by_key; /**< Of FarModel, by far_key(). */
    ChunkMap stale;  /**< A set of the keys that wait for the worker. */
    ARRAY(CutPiece *) fresh_cuts;
    Arena quads;
    FarLooks looks;
    FarLand *land;
    JobPool *pool;
    bool reported_full;
} FarModels;

void far_models_free(FarModels *models);

/** Follows this land from now on, in the colours of these tiles. Models show as they are until made again. */
void far_models_follow(FarModels *models, FarLand *land, const Tiles *tiles);

/** Takes in what has changed. With `completely` it waits for the worker. */
void far_models_refresh(FarModels *models, bool completely);

static inline FarModel *far_models_get(const FarModels *models, FarPos pos) {
    return chunk_map_get(&models->by_key, far_key(pos));
}

/** Makes the cut piece of a patch of the model at `pos` anew, or for NULL drops it. It calls no OpenGL, so
 *  another thread may do this while the owner leaves the models alone. Each patch is cut once at most before
 *  far_models_upload_cuts(). */
void far_models_cut(FarModels *models, FarPos pos, int quadrant, const FarCuts *cuts);

void far_models_upload_cuts(FarModels *models);

/** Puts quads on the GPU. The caller gives the range back with arena_release(). */
ArenaRange far_models_upload(FarModels *models, const FarQuad *quads, uint32_t count);
