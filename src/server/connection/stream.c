#include "server/connection/stream.h"

#include "server/game/sign_store.h"
#include "server/game/sky.h"

enum {
    /* The view is centred on an anchor that follows the player in jumps, and is wider by one jump. */
    ANCHOR_SLACK = 8,
    /* Walking to and fro does not send the same chunks again. */
    UNLOAD_MARGIN = CHUNK_EDGE,
    /* One client has at most this many chunks waiting for a worker, so that all get their turn. */
    LOADS_AHEAD = 48,
    /* By then the world has forgotten a failed read, and tries again. */
    RETRY_SECONDS = 7,
    /* No player gets this far between two looks but by a teleport, which only the server decides. */
    TELEPORT_BLOCKS = 256,
};

_Static_assert(ANCHOR_SLACK + UNLOAD_MARGIN <= VIEW_MARGIN, "a client leaves a server that sends more");

/* Each change of distance makes the stream look over its whole view again. */
#define RESIZE_RATE_LIMIT ((RateLimit){4, 2})

static int length_squared(ChunkPos offset) {
    return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
}

static int nearer_first(const void *left, const void *right) {
    return length_squared(*(const ChunkPos *)left) - length_squared(*(const ChunkPos *)right);
}

static void add_shell(StreamOrder *order) {
    int inner = order->shells++, outer = order->shells;
    size_t first = order->offsets.count;
    ChunkBox box = {{{-inner, -inner, -inner}}, {{inner, inner, inner}}};
    FOR_BOX (ChunkPos, offset, box)
        if (length_squared(offset) >= inner * inner && length_squared(offset) < outer * outer)
            ARRAY_PUSH(order->offsets, offset);
    qsort(order->offsets.items + first, order->offsets.count - first, sizeof(ChunkPos), nearer_first);
}

/* Returns false once the offsets are too long for any part of their chunk to be in view. */
static bool offset_at(StreamOrder *order, const Stream *stream, size_t index, ChunkPos *offset) {
    if (index == order->offsets.count) add_shell(order);
    *offset = order->offsets.items[index];
    double longest = (double)(stream->view_distance + ANCHOR_SLACK) / CHUNK_EDGE + sqrt(3);
    return length_squared(*offset) <= longest * longest;
}

void stream_free(Stream *stream) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&stream->columns, &cursor));) free(slot->value);
    chunk_map_free(&stream->columns);
    chunk_map_free(&stream->sent);
}

typedef struct Unloading {
    Stream *stream;
    NetPeer *peer;
} Unloading;

static bool keep_if_near(void *context, ChunkPos pos, void *value) {
    (void)value;
    const Unloading *unloading = context;
    Stream *stream = unloading->stream;
    if (chunk_distance(pos, stream->anchor) <= stream->view_distance + ANCHOR_SLACK + UNLOAD_MARGIN)
        return true;
    net_send(unloading->peer, &(Message){.type = MSG_UNLOAD, .unload = pos});
    int *count = chunk_map_get(&stream->columns, chunk_column(pos));
    if (!--*count) free(chunk_map_remove(&stream->columns, chunk_column(pos)));
    return false;
}

static void follow(Stream *stream, NetPeer *peer, Vec3 player) {
    if (stream->anchored && vec3_distance(stream->anchor, player) <= ANCHOR_SLACK) return;
    if (vec3_distance(stream->anchor, player) > TELEPORT_BLOCKS) stream->generated = (RateBucket){0};
    stream->anchored = true;
    stream->anchor = player;
    stream->cursor = 0;
    stream->complete = false;
    chunk_map_filter(&stream->sent, keep_if_near, &(Unloading){stream, peer});
}

static void send_chunk(Stream *stream, World *world, NetPeer *peer, ChunkPos pos) {
    int *count = chunk_map_get(&stream->columns, chunk_column(pos));
    if (!count) {
        chunk_map_put(&stream->columns, chunk_column(pos), count = mem_alloc(sizeof *count));
        Message sky = sky_message(world_sky(world), pos, WHOLE_CHUNK);
        net_send(peer, &sky);
    }
    ++*count;
    net_send(peer, &(Message){.type = MSG_CHUNK, .chunk = {pos, world_encoded(world, pos)}});
    chunk_map_put(&stream->sent, pos, stream);
    const BlockDataList *data = world_block_data(world, pos);
    Message sign;
    for (size_t i = 0; i < data->count; i++)
        if (sign_store_message(world, &data->items[i], &sign)) net_send(peer, &sign);
}

static bool may_generate(Stream *stream, double now) {
    double radius = (double)(stream->view_distance + ANCHOR_SLACK) / CHUNK_EDGE + sqrt(3);
    RateLimit limit = {stream->generate_rate, 4 * M_PI / 3 * radius * radius * radius};
    return !stream->generate_rate || rate_allows(&stream->generated, limit, 1, now);
}

/* Asks the world for a chunk, and sends it if it is next in line. Returns false if it has to wait. */
static bool offer(Stream *stream, World *world, NetPeer *peer, ChunkPos pos, bool is_next, double now) {
    /* Whether a chunk is new shows only once it is loaded, so a client that is over its limit starts no load.
     */
    if (!may_generate(stream, now) && !world_holds(world, pos)) return false;
    Presence presence = world_want(world, pos, false);
    if (presence == PRESENCE_READY && world_take_generated(world, pos)) stream->generated.used++;
    if (presence == PRESENCE_UNREADABLE) {
        stream->retry_at = now + RETRY_SECONDS;
        return true;
    }
    if (presence == PRESENCE_LOADING || !is_next || !net_has_room(peer, now)) return false;
    send_chunk(stream, world, peer, pos);
    return true;
}

void stream_pump(Stream *stream, StreamOrder *order, World *world, NetPeer *peer, Vec3 player, double now) {
    if (stream->retry_at > 0 && now > stream->retry_at) {
        stream->retry_at = 0;
        stream->anchored = false;
    }
    if (stream->wanted_distance != stream->view_distance) {
        stream->complete = false;
        if (!rate_take(&stream->resize_rate, RESIZE_RATE_LIMIT, now)) return;
        stream->view_distance = stream->wanted_distance;
        stream->anchored = false;
    }
    follow(stream, peer, player);
    if (stream->complete || !net_has_room(peer, now)) return;
    ChunkPos centre = block_chunk(block_at(stream->anchor));
    int waiting = 0;
    ChunkPos offset;
    for (size_t i = stream->cursor; waiting < LOADS_AHEAD && offset_at(order, stream, i, &offset); i++) {
        ChunkPos pos = {{centre.x + offset.x, centre.y + offset.y, centre.z + offset.z}};
        bool needed = chunk_distance(pos, stream->anchor) <= stream->view_distance + ANCHOR_SLACK &&
                      !stream_has_sent(stream, pos);
        if (needed && !offer(stream, world, peer, pos, !waiting, now)) waiting++;
        if (!waiting) stream->cursor = i + 1;
    }
    stream->complete = !waiting;
}
