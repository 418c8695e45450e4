/** @file
 *  Joins visible faces into rectangles, wherever that changes nothing on screen.
 */
#pragma once

#include "client/mesh/quad.h"
#include "client/mesh/shading.h"

/** Which way some faces look, and what they become. */
typedef struct MergeTarget {
    const MeshInput *input;
    Shading *shading; /**< NULL gives each face the light of one cell. */
    FaceBatch *batch; /**< Working memory. */
    int face;
    bool one_kind; /**< Then every face is of `cell`. */
    Cell cell;
    uint32_t flags;
    bool unmerged, liquid;
} MergeTarget;

/** Adds quads for the cells in `faces`, which is laid out like a CellMask across the faces' axis. */
void merge_faces(Quads *quads, const uint32_t *faces, const MergeTarget *target);

/** The same for one slice. */
void merge_slice(Quads *quads, const uint32_t *faces, int slice, const MergeTarget *target);
