/** @file
 *  The tiles of far land that the server has sent. Coarse ones come first and go last, so a tile's parent is
 *  held too, but for the coarsest level and just after the view has been changed.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/world/chunk_map.h"
#include "common/world/far_tile.h"

/** All zero is empty. The owner calls far_land_free(). */
typedef struct FarLand {
    ChunkMap tiles;       /**< Of FarTile, by far_key(). Each lasts until the next client_update(). */
    FarView wanted, view; /**< The second is what the server grants of the first. */
    uint32_t most_detail; /**< That it has asked for, which bounds the tiles that it will hold. */
    bool tracks_updates;
    /** The tiles that have come, gone or changed while `tracks_updates` was set. The reader empties it. */
    ARRAY(FarPos) updates;
} FarLand;

void far_land_free(FarLand *land);

/** Takes a tile over, or for NULL drops the one at `pos`. Fails if more are held than were asked for. */
bool far_land_put(FarLand *land, FarPos pos, FarTile *tile, Error *error);

static inline const FarTile *far_land_tile(const FarLand *land, FarPos pos) {
    return chunk_map_get(&land->tiles, far_key(pos));
}
