#include "server/connection/far_stream.h"

#include "server/connection/shelves.h"

enum {
    /* The player may move this far before the tiles are chosen again. */
    ANCHOR_SLACK = 24,
    TILES_AHEAD = 8,
};

/* Each plan and each hurry makes the stream look over all its tiles. */
#define PLAN_RATE_LIMIT ((RateLimit){4, 4})
/* Where many build, tiles change all the time. Sending them again rests until it is within this many bytes.
 */
#define RESEND_RATE_LIMIT ((RateLimit){4 << 10, 64 << 10})

typedef struct FarHeld {
    FarPos pos;
    AtlasTile *tile;
    uint32_t revision; /* That the client has, or 0. */
    double distance;
} FarHeld;

static void held_free(FarHeld *held) {
    atlas_release(held->tile);
    free(held);
}

void far_stream_free(FarStream *stream) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&stream->held, &cursor));) held_free(slot->value);
    chunk_map_free(&stream->held);
    ARRAY_FREE(stream->order);
}

static int coarser_then_nearer(const void *left, const void *right) {
    const FarHeld *a = *(FarHeld *const *)left, *b = *(FarHeld *const *)right;
    if (a->pos.level != b->pos.level) return b->pos.level - a->pos.level;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static void hold_level(FarStream *stream, Atlas *atlas, int level) {
    int32_t reach = far_view_reach(stream->view, level) + ANCHOR_SLACK;
    BlockBox box = box_around(block_at(stream->anchor), reach);
    FarPos first = far_tile_at(box.min, level), last = far_tile_at(box.max, level);
    for (FarPos pos = first; pos.z <= last.z; pos.z++)
        for (pos.x = first.x; pos.x <= last.x; pos.x++) {
            if (far_tile_distance(pos, stream->anchor) > reach || chunk_map_get(&stream->held, far_key(pos)))
                continue;
            FarHeld held = {.pos = pos, .tile = atlas_hold(atlas, pos)};
            chunk_map_put(&stream->held, far_key(pos), mem_duplicate(&held, sizeof held));
        }
}

/* The margin keeps a tile from coming and going as the player paces about, and grows with the level, so that
 * no tile outlasts its parent. */
static int32_t kept_reach(const FarStream *stream, int level) {
    return far_view_reach(stream->view, level) + ANCHOR_SLACK + far_tile_blocks(level) / 4;
}

static bool is_kept(const FarStream *stream, const FarHeld *held) {
    int level = held->pos.level;
    return stream->view.distance && level >= stream->finest && level <= far_view_coarsest(stream->view) &&
           held->distance <= kept_reach(stream, level);
}

static void plan(FarStream *stream, Atlas *atlas, Shelves *shelves, NetPeer *peer) {
    for (int level = stream->finest; stream->view.distance && level <= far_view_coarsest(stream->view);
         level++) {
        hold_level(stream, atlas, level);
        shelves_follow(shelves, peer, level, stream->anchor, kept_reach(stream, level));
    }
    stream->order.count = 0;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&stream->held, &cursor));) {
        FarHeld *held = slot->value;
        held->distance = far_tile_distance(held->pos, stream->anchor);
        ARRAY_PUSH(stream->order, held);
    }
    if (stream->order.count)
        qsort(stream->order.items, stream->order.count, ARRAY_ITEM_SIZE(stream->order), coarser_then_nearer);
    for (size_t i = stream->order.count; i-- > 0;) {
        FarHeld *held = stream->order.items[i];
        if (is_kept(stream, held)) continue;
        if (held->revision)
            shelves_send(shelves, peer, &(Message){.type = MSG_FAR_TILE, .far_tile.pos = held->pos});
        held_free(chunk_map_remove(&stream->held, far_key(held->pos)));
        ARRAY_REMOVE(stream->order, i, 1);
    }
    stream->cursor = 0;
}

static bool needs_plan(const FarStream *stream, Vec3 player, int view_distance) {
    FarView wanted = stream->wanted;
    if (!wanted.distance) return stream->view.distance;
    return wanted.distance != stream->view.distance || wanted.detail != stream->view.detail ||
           far_view_finest(wanted, view_distance) != stream->finest ||
           hypot(player.x - stream->anchor.x, player.z - stream->anchor.z) > ANCHOR_SLACK;
}

static void send_tiles(FarStream *stream, Shelves *shelves, NetPeer *peer, double now) {
    int waiting = 0;
    for (size_t i = stream->cursor; i < stream->order.count && waiting < TILES_AHEAD; i++) {
        FarHeld *held = stream->order.items[i];
        if (!atlas_prepare(held->tile, stream->moment) || waiting) {
            waiting++;
            continue;
        }
        if (held->revision != atlas_revision(held->tile)) {
            if (shelves_await_tile(shelves, held->pos) || !net_has_room(peer, now)) return;
            Span encoded = atlas_encoded(held->tile);
            shelves_send(shelves, peer, &(Message){.type = MSG_FAR_TILE, .far_tile = {held->pos, encoded}});
            if (held->revision) stream->resend_rate.used += (double)encoded.size;
            held->revision = atlas_revision(held->tile);
        }
        stream->cursor = i + 1;
    }
}

void far_stream_hurry(FarStream *stream) { stream->is_hurried = true; }

void far_stream_pump(FarStream *stream, const Stream *near, Atlas *atlas, NetPeer *peer, Vec3 player,
                     double now) {
    if (!near->complete || (!stream->wanted.distance && !stream->view.distance)) return;
    bool replans = needs_plan(stream, player, near->view_distance);
    if ((replans || stream->is_hurried) && rate_take(&stream->plan_rate, PLAN_RATE_LIMIT, now)) {
        if (stream->is_hurried || !stream->view.distance) stream->moment = atlas_present(atlas);
        stream->is_hurried = false;
        stream->cursor = 0;
        if (replans) {
            stream->view = stream->wanted;
            stream->finest = far_view_finest(stream->view, near->view_distance);
            stream->anchor = player;
            plan(stream, atlas, near->shelves, peer);
        }
    }
    if (stream->cursor == stream->order.count && stream->moment < atlas_recent(atlas) &&
        rate_allows(&stream->resend_rate, RESEND_RATE_LIMIT, 0, now)) {
        stream->moment = atlas_recent(atlas);
        stream->cursor = 0;
    }
    send_tiles(stream, near->shelves, peer, now);
    shelves_flush(near->shelves, peer);
}

bool far_stream_is_complete(const FarStream *stream, const Stream *near, Vec3 player) {
    return stream->cursor == stream->order.count && !(stream->is_hurried && stream->view.distance) &&
           !needs_plan(stream, player, near->view_distance);
}
