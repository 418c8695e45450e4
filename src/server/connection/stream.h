/** @file
 *  Sends one client the chunks around it, nearest first, as fast as its link carries them.
 */
#pragma once

#include "common/net/host.h"
#include "common/world/chunk_map.h"
#include "server/game/world.h"

/** Offsets from a player's chunk, nearest first. All streams of a server share one, which grows only as far
 *  as one of them gets. All zero is ready; the owner frees `offsets`. */
typedef struct StreamOrder {
    ARRAY(ChunkPos) offsets;
    int shells; /**< It holds every offset that is shorter than this. */
} StreamOrder;

/** Start with only the two distances and `generate_rate` set. The owner calls stream_free(). */
typedef struct Stream {
    int view_distance;
    int wanted_distance; /**< The owner may change this, and the stream soon follows. */
    RateBucket resize_rate;
    int generate_rate; /**< New chunks a second, after a whole view of them. 0 is no limit. */
    RateBucket generated;
    bool anchored;
    Vec3 anchor;   /**< Where the player was when the wanted set was last worked out. */
    size_t cursor; /**< Every offset before this one is sent or not wanted. */
    bool complete;
    double retry_at; /**< When to ask again for land that could not be read, or 0. */
    ChunkMap sent;
    ChunkMap
        columns; /**< Of int: how many of the column's chunks are sent. The client has its sky heights. */
} Stream;

void stream_free(Stream *stream);

/** Follows the player: unloads what is left behind, asks the world for what is next, sends what is ready. */
void stream_pump(Stream *stream, StreamOrder *order, World *world, NetPeer *peer, Vec3 player, double now);

static inline bool stream_has_sent(const Stream *stream, ChunkPos pos) {
    return chunk_map_get(&stream->sent, pos) != NULL;
}
