#include "client/game/far_land.h"

void far_land_free(FarLand *land) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&land->tiles, &cursor));) free(slot->value);
    chunk_map_free(&land->tiles);
    ARRAY_FREE(land->updates);
}

/* A server leaves a tile with the client until it is less than a tile's width out of its level's disc. */
static size_t tiles_allowed(const FarLand *land) {
    size_t across = 2 * ((size_t)land->most_detail + 2);
    return land->most_detail ? across * across * FAR_LEVEL_MAX : 0;
}

bool far_land_put(FarLand *land, FarPos pos, FarTile *tile, Error *error) {
    free(chunk_map_remove(&land->tiles, far_key(pos)));
    if (land->tracks_updates) ARRAY_PUSH(land->updates, pos);
    if (!tile) return true;
    chunk_map_put(&land->tiles, far_key(pos), tile);
    return land->tiles.count <= tiles_allowed(land) || FAIL(error, "more far land than was asked for");
}
