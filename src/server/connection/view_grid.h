/** @file
 *  The chunks around one client: which it holds, and which it lacks and could see. Sight spreads from the
 * eyes through the openings of held chunks and never turns back toward them, as no straight line does.
 */
#pragma once

#include "common/protocol/messages.h"
#include "server/game/openings.h"

enum {
    /** The view is centred on an anchor that follows the player in jumps, and is wider by one jump. */
    VIEW_SLACK = 8,
    VIEW_GRID_EDGE_MAX = 2 * ((VIEW_DISTANCE_MAX + VIEW_MARGIN) / CHUNK_EDGE + 1) + 1,
};

/** Something that the client should get. */
typedef struct Need {
    float distance_squared; /**< From the anchor. */
    LocalPos place;         /**< In the grid: see view_grid_pos(). */
    bool is_column;         /**< It is the column's chunks that are not underground. */
} Need;

/** All zero is empty. The owner calls view_grid_free(). */
typedef struct ViewGrid {
    Vec3 anchor;
    double reach; /**< Nothing farther from the anchor is needed. */
    ChunkPos corner;
    int edge;
    double gaps[3][VIEW_GRID_EDGE_MAX]; /**< From the anchor to each slab of chunks, squared. */
    LocalBox eyes; /**< The places that the camera can be in until the next jump, or more. */

    /* These three are by place. */
    const Openings **held;
    uint8_t *seen; /**< A bit for each hollow. */
    bool *is_needed;

    ARRAY(LocalPos) spreading;
    ARRAY(Need) needs; /**< A heap, nearest first. */
} ViewGrid;

typedef void ViewGridDrop(void *context, ChunkPos pos, const Openings *openings);

/** Calls `drop` for each held chunk, and leaves the grid empty. */
void view_grid_free(ViewGrid *grid, ViewGridDrop *drop, void *context);

/** Centres the grid on a player's feet, and calls `drop` for each held chunk that is left far behind. If
 * every need has been met and no openings have changed, `keeps_sight` lets it go on from what was seen, where
 * that still holds. Otherwise it ends with view_grid_forget(). */
void view_grid_move(ViewGrid *grid, Vec3 anchor, int view_distance, bool keeps_sight, ViewGridDrop *drop,
                    void *context);

/** Forgets what was seen and needed. */
void view_grid_forget(ViewGrid *grid);

/** Takes note of all the chunks whose openings have grown, of which any may be out of the grid, and spreads
 *  sight through them again. view_grid_look() is due after it. */
void view_grid_reopen(ViewGrid *grid, const ChunkPos *chunks, size_t count);

/** Spreads sight from a cell near the anchor. Returns false, and does nothing, if its chunk is not held. */
bool view_grid_look(ViewGrid *grid, BlockPos eyes);

/** Notes that the client holds a chunk, and spreads sight into it. `openings` must last until it is dropped.
 */
void view_grid_hold(ViewGrid *grid, LocalPos place, const Openings *openings);

/** Adds a need. One for a chunk is passed over if that is held or has been needed already. */
void view_grid_need(ViewGrid *grid, LocalPos place, bool is_column);

/** Takes the nearest need, of which there must be one. */
Need view_grid_take_need(ViewGrid *grid);

bool view_grid_holds(const ViewGrid *grid, ChunkPos pos);

bool view_grid_holds_some_of_column(const ViewGrid *grid, ChunkPos column);

static inline ChunkPos view_grid_pos(const ViewGrid *grid, LocalPos place) {
    return (ChunkPos){{grid->corner.x + place.x, grid->corner.y + place.y, grid->corner.z + place.z}};
}

static inline int view_grid_index(const ViewGrid *grid, LocalPos place) {
    return (place.z * grid->edge + place.x) * grid->edge + place.y;
}

/** True if any part of the chunk at a place is within `distance` of the anchor. */
static inline bool view_grid_is_within(const ViewGrid *grid, LocalPos place, double distance) {
    return grid->gaps[0][place.x] + grid->gaps[1][place.y] + grid->gaps[2][place.z] <= distance * distance;
}
