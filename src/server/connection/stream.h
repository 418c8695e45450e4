/** @file
 *  Sends one client the chunks around it, nearest first, as fast as its link carries them.
 */
#pragma once

#include "common/net/host.h"
#include "common/world/chunk_map.h"
#include "server/game/world.h"

/** Offsets from a player's chunk, nearest first. All streams of a server share one. */
typedef ARRAY(ChunkPos) StreamOrder;

/** Start with only `view_distance` set. The owner calls stream_free(). */
typedef struct Stream {
    int view_distance;
    bool anchored;
    Vec3 anchor;   /**< Where the player was when the wanted set was last worked out. */
    size_t cursor; /**< Every offset before this one is sent or not wanted. */
    bool complete;
    double retry_at; /**< When to ask again for land that could not be read, or 0. */
    ChunkMap sent;
} Stream;

/** Lists the offsets that a view of up to `view_distance` can need. The caller frees the array. */
StreamOrder stream_order_create(int view_distance);

void stream_free(Stream *stream);

/** Follows the player: unloads what is left behind, asks the world for what is next, sends what is ready. */
void stream_pump(Stream *stream, const StreamOrder *order, World *world, NetPeer *peer, Vec3 player,
                 double now);

static inline bool stream_has_sent(const Stream *stream, ChunkPos pos) {
    return chunk_map_get(&stream->sent, pos) != NULL;
}
