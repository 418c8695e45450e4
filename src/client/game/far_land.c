#include "client/game/far_land.h"

#include "common/protocol/far_codec.h"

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

bool far_land_receive(FarLand *land, FarPos pos, Span encoded, Error *error) {
    free(chunk_map_remove(&land->tiles, far_key(pos)));
    if (land->tracks_updates) ARRAY_PUSH(land->updates, pos);
    if (!encoded.size) return true;
    if (land->tiles.count >= tiles_allowed(land)) return FAIL(error, "more far land than was asked for");
    FarTile *tile = far_decode(pos, encoded);
    if (tile) chunk_map_put(&land->tiles, far_key(pos), tile);
    return tile || FAIL(error, "broken far land");
}
