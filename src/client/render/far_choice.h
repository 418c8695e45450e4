/** @file
 *  Chooses the far quads of one frame. It walks the quadtree from near to far, takes each patch from the
 *  finest tile that is ready and worth its detail, and leaves out what chunks cover or hide, and what hills
 * hide.
 */
#pragma once

#include "client/mesh/near_cover.h"
#include "client/mesh/skyline.h"
#include "client/render/camera.h"
#include "client/render/far_models.h"
#include "client/render/occlusion.h"

/** Quads of a piece, counted from its first. */
typedef struct FarRun {
    const FarPiece *piece;
    uint32_t first, count;
} FarRun;

typedef ARRAY(FarRun) FarRuns;

/** All zero is ready, but for the first five. The owner calls far_choice_free(). */
typedef struct FarChoice {
    FarModels *models;
    const NearCover *cover;
    const Occlusion *chunks; /**< What they hide, or NULL. */
    Camera camera;           /**< With planes that take in all the far land. */
    /** How many patches may be cut anew because chunks have come. The others lie under those for a while. */
    int cuts_left;

    FarRuns land, water;   /**< Nearest first. */
    ARRAY(FarQuad) aprons; /**< They close the gaps between patches. */
    double nearest;        /**< No quad is closer to the eyes. */
    Skyline skyline;
} FarChoice;

void far_choice_free(FarChoice *choice);

/** It calls no OpenGL. */
void far_choice_make(FarChoice *choice);
