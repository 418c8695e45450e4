/** @file
 *  Joins the visible faces of one plane into rectangles, wherever that changes nothing on screen.
 */
#pragma once

#include "client/mesh/quad.h"
#include "client/mesh/shading.h"

/** Where the faces of a plane lie, and what they become. */
typedef struct MergeTarget {
    const MeshInput *input;
    ShadingTable *table;
    int face, slice;
    bool one_kind; /**< Then every face is of `cell`. */
    Cell cell;
    uint32_t flags;
    bool unmerged, liquid, smooth;
} MergeTarget;

/** Writes `a` without `b`, and returns a bit for each row that is not empty. */
uint32_t plane_without(uint32_t *restrict out, const uint32_t *restrict a, const uint32_t *restrict b);

/** Adds quads for the faces in `shown` that are not in `hidden`. */
void merge_faces(Quads *quads, const uint32_t *shown, const uint32_t *hidden, const MergeTarget *target);
