/** @file
 *  Finds what is near a point without looking at the rest. Members are listed by upright columns, because
 *  players and creatures spread far wider than they do high.
 */
#pragma once

#include "common/base/memory.h"
#include "common/world/chunk_map.h"

typedef struct GridColumn GridColumn;

/** Kept by a member, which must not move in memory while it is in the grid. All zero is outside. */
typedef struct GridSpot {
    GridColumn *column;
    size_t index;
} GridSpot;

/** Start with only `edge` set: the width of a column in blocks. The owner calls grid_free(). */
typedef struct Grid {
    int32_t edge;
    ChunkMap columns;
} Grid;

typedef struct GridFind {
    void *member;
    float distance_squared;
    uint32_t tag;
} GridFind;

typedef ARRAY(GridFind) GridFinds;

/** Adds a member, or moves it. `tag` comes back with it, to save a search a look at the member itself. */
void grid_put(Grid *grid, GridSpot *spot, Vec3 position, void *member, uint32_t tag);

/** Does nothing to one that is outside. */
void grid_remove(Grid *grid, GridSpot *spot);

/** Replaces `finds` with the members within `radius` of a point, in no useful order. */
void grid_find(const Grid *grid, Vec3 point, double radius, GridFinds *finds);

/** Every member must have been removed. */
void grid_free(Grid *grid);
