#include "server/connection/stream.h"

enum {
    /* The view is centred on an anchor that follows the player in jumps, and is wider by one jump. */
    ANCHOR_SLACK = 8,
    /* Walking to and fro does not send the same chunks again. */
    UNLOAD_MARGIN = CHUNK_EDGE,
    /* One client has at most this many chunks waiting for a worker, so that all get their turn. */
    LOADS_AHEAD = 48,
    /* By then the world has forgotten a failed read, and tries again. */
    RETRY_SECONDS = 7,
};

static int gap_squared(ChunkPos offset) {
    int sum = 0;
    for (int a = 0; a < 3; a++) {
        int gap = MAX(abs(offset.axis[a]) - 1, 0) * CHUNK_EDGE;
        sum += gap * gap;
    }
    return sum;
}

static int nearer_first(const void *left, const void *right) {
    const ChunkPos *a = left, *b = right;
    return (a->x * a->x + a->y * a->y + a->z * a->z) - (b->x * b->x + b->y * b->y + b->z * b->z);
}

StreamOrder stream_order_create(int view_distance) {
    int reach = view_distance + ANCHOR_SLACK, most = reach / CHUNK_EDGE + 1;
    StreamOrder order = {0};
    ChunkBox box = {{{-most, -most, -most}}, {{most, most, most}}};
    FOR_BOX (ChunkPos, offset, box)
        if (gap_squared(offset) <= reach * reach) ARRAY_PUSH(order, offset);
    if (order.items) qsort(order.items, order.count, sizeof *order.items, nearer_first);
    return order;
}

void stream_free(Stream *stream) { chunk_map_free(&stream->sent); }

typedef struct Unloading {
    const Stream *stream;
    NetPeer *peer;
} Unloading;

static bool keep_if_near(void *context, ChunkPos pos, void *value) {
    (void)value;
    const Unloading *unloading = context;
    const Stream *stream = unloading->stream;
    if (chunk_distance(pos, stream->anchor) <= stream->view_distance + ANCHOR_SLACK + UNLOAD_MARGIN)
        return true;
    net_send(unloading->peer, &(Message){.type = MSG_UNLOAD, .unload = pos});
    return false;
}

static void follow(Stream *stream, NetPeer *peer, Vec3 player) {
    if (stream->anchored && vec3_distance(stream->anchor, player) <= ANCHOR_SLACK) return;
    stream->anchored = true;
    stream->anchor = player;
    stream->cursor = 0;
    stream->complete = false;
    chunk_map_filter(&stream->sent, keep_if_near, &(Unloading){stream, peer});
}

/* Asks the world for a chunk, and sends it if it is next in line. Returns false if it has to wait. */
static bool offer(Stream *stream, World *world, NetPeer *peer, ChunkPos pos, bool is_next, double now) {
    Presence presence = world_want(world, pos, false);
    if (presence == PRESENCE_UNREADABLE) {
        stream->retry_at = now + RETRY_SECONDS;
        return true;
    }
    if (presence == PRESENCE_LOADING || !is_next || !net_has_room(peer, now)) return false;
    net_send(peer, &(Message){.type = MSG_CHUNK, .chunk = {pos, world_encoded(world, pos)}});
    chunk_map_put(&stream->sent, pos, stream);
    return true;
}

void stream_pump(Stream *stream, const StreamOrder *order, World *world, NetPeer *peer, Vec3 player,
                 double now) {
    if (stream->retry_at > 0 && now > stream->retry_at) {
        stream->retry_at = 0;
        stream->anchored = false;
    }
    follow(stream, peer, player);
    if (stream->complete || !net_has_room(peer, now)) return;
    ChunkPos centre = block_chunk(block_at(stream->anchor));
    int waiting = 0;
    for (size_t i = stream->cursor; i < order->count && waiting < LOADS_AHEAD; i++) {
        ChunkPos offset = order->items[i],
                 pos = {{centre.x + offset.x, centre.y + offset.y, centre.z + offset.z}};
        bool needed = chunk_distance(pos, stream->anchor) <= stream->view_distance + ANCHOR_SLACK &&
                      !stream_has_sent(stream, pos);
        if (needed && !offer(stream, world, peer, pos, !waiting, now)) waiting++;
        if (!waiting) stream->cursor = i + 1;
    }
    stream->complete = stream->cursor == order->count;
}
