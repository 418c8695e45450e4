/** @file
 *  Sends one client the chunks around it, nearest first, as fast as its link carries them. It gets all that
 * is near, all from the surface up, and of the rest what it could see.
 */
#pragma once

#include "common/net/host.h"
#include "common/world/chunk_map.h"
#include "server/connection/shelves.h"
#include "server/connection/view_grid.h"
#include "server/game/sky.h"

/** One client has at most this many loads waiting for a worker, so that all get their turn. */
enum { STREAM_LOADS_AHEAD = 48 };

/** Start with only `owner`, the two distances and `generate_rate` set. It must not move once it is pumped.
 * The owner calls stream_free() while the world lasts. */
typedef struct Stream {
    ColumnWatcher watcher;
    bool complete;   /**< Nothing is left to send for where the player was at the last pump. */
    bool has_looked; /**< Sight has spread from `looked_from`. */
    BlockPos looked_from;
    uint64_t grown_count; /**< The world's, at the last pump. */
    int view_distance;
    int wanted_distance; /**< The owner may change this, and the stream soon follows. */
    double retry_at;     /**< When to ask again for land that could not be read, or 0. */
    void *owner;
    World *world;
    Shelves *shelves; /**< The stream frees them. */
    RateBucket resize_rate;
    int generate_rate; /**< New chunks a second, after a whole view of them. 0 is no limit. */
    RateBucket generated;
    int settled_distance; /**< As the client was last told. */
    ChunkMap columns;     /**< Those whose sky heights it holds in the world. */
    ViewGrid grid;
    Need loading[STREAM_LOADS_AHEAD]; /**< In the order in which they will be sent. */
    size_t loading_count;
    double wanted_at; /**< When the world was last reminded of those. */
} Stream;

void stream_free(Stream *stream);

/** Follows the player: unloads what is left behind, asks the world for what is next, sends what is ready. */
void stream_pump(Stream *stream, World *world, NetPeer *peer, Vec3 player, double now);

static inline bool stream_has_sent(const Stream *stream, ChunkPos pos) {
    return view_grid_holds(&stream->grid, pos);
}

/** True if a pump would have nothing to do, but for what a dig has laid open. */
static inline bool stream_is_settled(const Stream *stream, Vec3 player) {
    return stream->complete && stream->wanted_distance == stream->view_distance &&
           vec3_distance(stream->grid.anchor, player) <= VIEW_SLACK;
}

/** Returns each stream whose client holds a chunk in turn, then NULL. `*cursor` starts at 0, and no stream
 * may be pumped or freed meanwhile. */
Stream *stream_next_holder(const World *world, ChunkPos pos, size_t *cursor);

/** The same for the clients that hold the sky heights of a column. */
Stream *stream_next_watcher(const World *world, ChunkPos column, size_t *cursor);
