#include "server/connection/stream.h"

#include "common/protocol/land_notice.h"
#include "server/game/sign_store.h"

#include <stddef.h>
#include <string.h>

enum {
    /* A client holds all that is this near, whether or not it can be seen. */
    NEAR_REACH = VIEW_DISTANCE_MIN + VIEW_SLACK,
    /* By then the world has forgotten a failed read, and tries again. */
    RETRY_SECONDS = 7,
    /* The world gives up a load that nobody has asked for in a while. */
    REMINDER_SECONDS = 1,
    /* No player gets this far between two looks but by a teleport, which only the server decides. */
    TELEPORT_BLOCKS = 256,
    SETTLED_STEP = 16,
    ROOM_EDGE = 8,
    /* With more, it is as quick to spread sight from the start. */
    REOPENED_MAX = 16,
};

_Static_assert(offsetof(Stream, watcher) == 0, "a column's watcher is taken for its stream");

/* Each change of distance makes the stream look over its whole view again. */
#define RESIZE_RATE_LIMIT ((RateLimit){4, 2})

typedef struct StreamColumn {
    SkyEntry *sky;
    bool is_known; /* The column is ready, and the next is set. */
    int32_t ground_level;
    int sent; /* Chunks. While there are any, the client has the sky heights. */
} StreamColumn;

/* One turn of a stream. */
typedef struct Pump {
    Stream *stream;
    NetPeer *peer;
    double now;
    LandNotice *notice; /* What is not sent yet. */
} Pump;

static StreamColumn *column_of(const Stream *stream, ChunkPos pos) {
    return chunk_map_get(&stream->columns, chunk_column(pos));
}

static void release_chunk(void *stream, ChunkPos pos, const Openings *openings) {
    if (openings != &OPEN_AIR) world_release(((Stream *)stream)->world, pos);
    column_of(stream, pos)->sent--;
}

static bool keep_column(void *context, ChunkPos pos, void *value) {
    Stream *stream = context;
    StreamColumn *column = value;
    pos.y = block_chunk(block_at(stream->grid.anchor)).y;
    if (column->sent || (stream->grid.edge && chunk_distance(pos, stream->grid.anchor) <= stream->grid.reach))
        return true;
    sky_unwatch(column->sky, &stream->watcher);
    sky_release(column->sky);
    free(column);
    return false;
}

void stream_free(Stream *stream) {
    view_grid_free(&stream->grid, release_chunk, stream);
    chunk_map_filter(&stream->columns, keep_column, stream);
    chunk_map_free(&stream->columns);
    shelves_destroy(stream->shelves);
}

static void send_notice(Pump *pump) {
    LandNotice *notice = pump->notice;
    Buffer bytes = {0};
    land_notice_encode(notice, &bytes);
    shelves_send(pump->stream->shelves, pump->peer,
                 &(Message){.type = MSG_LAND, .payload = buffer_span(&bytes)});
    buffer_free(&bytes);
    pump->stream->settled_distance = (int)notice->settled_distance;
    notice->unload_count = notice->air_count = 0;
}

/* All unloads of a turn come before its first chunk of air. */
static void add_to_notice(Pump *pump, ChunkPos pos, uint32_t *count) {
    LandNotice *notice = pump->notice;
    if (notice->unload_count + notice->air_count == LAND_NOTICE_CHUNKS_MAX) send_notice(pump);
    notice->chunks[notice->unload_count + notice->air_count] = pos;
    ++*count;
}

static void unload_chunk(void *context, ChunkPos pos, const Openings *openings) {
    Pump *pump = context;
    release_chunk(pump->stream, pos, openings);
    add_to_notice(pump, pos, &pump->notice->unload_count);
}

/* The client makes room before it gets more. */
static void send_land(Pump *pump, const Message *message) {
    if (pump->notice->unload_count) send_notice(pump);
    shelves_send(pump->stream->shelves, pump->peer, message);
}

static void count_in_column(Pump *pump, StreamColumn *column, ChunkPos pos) {
    if (column->sent++) return;
    Message sky = sky_message(world_sky(pump->stream->world), pos, WHOLE_CHUNK);
    send_land(pump, &sky);
}

static void send_air(Pump *pump, StreamColumn *column, LocalPos place) {
    ChunkPos pos = view_grid_pos(&pump->stream->grid, place);
    count_in_column(pump, column, pos);
    add_to_notice(pump, pos, &pump->notice->air_count);
    view_grid_hold(&pump->stream->grid, place, &OPEN_AIR);
}

static void send_chunk(Pump *pump, StreamColumn *column, LocalPos place) {
    World *world = pump->stream->world;
    ChunkPos pos = view_grid_pos(&pump->stream->grid, place);
    count_in_column(pump, column, pos);
    send_land(pump, &(Message){.type = MSG_CHUNK, .chunk = {pos, world_encoded(world, pos)}});
    const BlockDataList *data = world_block_data(world, pos);
    Message sign;
    for (size_t i = 0; i < data->count; i++)
        if (sign_store_message(world, &data->items[i], &sign))
            shelves_send(pump->stream->shelves, pump->peer, &sign);
    view_grid_hold(&pump->stream->grid, place, world_hold(world, pos));
}

/* The levels of the grid at which a column is within `distance`. There are none if `min` is above `max`. */
typedef struct Levels {
    int min, max;
} Levels;

static Levels levels_within(const ViewGrid *grid, LocalPos place, double distance) {
    Levels levels = {grid->edge / 2 + 1, grid->edge / 2};
    for (place.y = (uint8_t)(grid->edge / 2); view_grid_is_within(grid, place, distance); place.y--)
        levels.min = place.y;
    for (place.y = (uint8_t)(levels.max + 1); view_grid_is_within(grid, place, distance); place.y++)
        levels.max = place.y;
    return levels;
}

static Levels levels_above_ground(const ViewGrid *grid, LocalPos place, const StreamColumn *column) {
    Levels levels = levels_within(grid, place, grid->reach);
    levels.min = MAX(levels.min, column->ground_level - grid->corner.y);
    return levels;
}

/* From the top down, which is the order in which the client lights them with the least work. */
static void send_column(Pump *pump, StreamColumn *column, LocalPos place) {
    ViewGrid *grid = &pump->stream->grid;
    Levels levels = levels_above_ground(grid, place, column);
    for (int level = levels.max; level >= levels.min; level--) {
        place.y = (uint8_t)level;
        if (grid->held[view_grid_index(grid, place)]) continue;
        if (sky_is_empty(column->sky, grid->corner.y + level)) send_air(pump, column, place);
        else view_grid_need(grid, place, false);
    }
}

static bool lacks_some_of_column(const Stream *stream, LocalPos place) {
    const ViewGrid *grid = &stream->grid;
    const StreamColumn *column = column_of(stream, view_grid_pos(grid, place));
    if (!column || !column->is_known) return true;
    Levels levels = levels_above_ground(grid, place, column);
    place.y = 0;
    for (int level = levels.min; level <= levels.max; level++)
        if (!grid->held[view_grid_index(grid, place) + level]) return true;
    return false;
}

/* Lists what is needed whether or not it can be seen. */
static void survey(Stream *stream) {
    ViewGrid *grid = &stream->grid;
    stream->watcher.openings_grew = stream->has_looked = false;
    stream->loading_count = 0;
    stream->retry_at = 0;
    const uint8_t middle = (uint8_t)(grid->edge / 2), last = (uint8_t)(grid->edge - 1);
    const LocalBox layer = {{{0, middle, 0}}, {{last, middle, last}}};
    FOR_BOX (LocalPos, place, layer) {
        if (!view_grid_is_within(grid, place, grid->reach)) continue;
        if (lacks_some_of_column(stream, place)) view_grid_need(grid, place, true);
        Levels near = levels_within(grid, place, NEAR_REACH);
        for (int level = near.min; level <= near.max; level++)
            view_grid_need(grid, (LocalPos){{place.x, (uint8_t)level, place.z}}, false);
    }
}

/* Leaves `openings_grew` set if too much has changed. */
static void reopen(Stream *stream) {
    uint64_t number = stream->grown_count;
    stream->grown_count = world_grown_count(stream->world);
    if (!stream->watcher.openings_grew) return;
    ChunkPos chunks[REOPENED_MAX];
    size_t count = 0;
    for (; number < stream->grown_count; number++) {
        if (count == REOPENED_MAX || !world_grown_chunk(stream->world, number, &chunks[count])) return;
        count += stream_has_sent(stream, chunks[count]);
    }
    view_grid_reopen(&stream->grid, chunks, count);
    stream->watcher.openings_grew = stream->has_looked = false;
}

static void follow(Pump *pump, Vec3 player) {
    Stream *stream = pump->stream;
    ViewGrid *grid = &stream->grid;
    reopen(stream);
    double moved = vec3_distance(grid->anchor, player);
    if (moved > VIEW_SLACK || grid->reach != stream->view_distance + VIEW_SLACK) {
        if (moved > TELEPORT_BLOCKS) stream->generated = (RateBucket){0};
        /* Walking changes too little to be worth telling. */
        double settled = moved > CHUNK_EDGE ? 0 : MIN(stream->settled_distance, grid->reach);
        pump->notice->settled_distance = (uint32_t)settled;
        bool is_current = !stream->loading_count && !grid->needs.count && !stream->watcher.openings_grew &&
                          stream->retry_at == 0;
        view_grid_move(grid, player, stream->view_distance, is_current, unload_chunk, pump);
        chunk_map_filter(&stream->columns, keep_column, stream);
        survey(stream);
    } else if (stream->watcher.openings_grew || (stream->retry_at > 0 && pump->now > stream->retry_at)) {
        view_grid_forget(grid);
        survey(stream);
    }
}

/* Walking keeps to the hollows that are seen already, but a short teleport need not. */
static void look(Stream *stream, Vec3 player) {
    BlockPos eyes = block_at(body_eyes(player));
    for (int a = 0; a < 3; a++) eyes.axis[a] = floor_div(eyes.axis[a], ROOM_EDGE) * ROOM_EDGE;
    if (stream->has_looked && block_equal(eyes, stream->looked_from)) return;
    stream->has_looked = view_grid_look(&stream->grid, eyes);
    stream->looked_from = eyes;
}

static bool may_generate(Stream *stream, double now) {
    double radius = stream->grid.reach / CHUNK_EDGE + sqrt(3);
    RateLimit limit = {stream->generate_rate, 4 * M_PI / 3 * radius * radius * radius};
    return !stream->generate_rate || rate_allows(&stream->generated, limit, 1, now);
}

/* Asks the world for what a need takes. Whether land is new shows only once it is loaded, so a client that is
 * over its limit starts no load. */
static Presence prepare(Stream *stream, Need need, double now) {
    if (!need.is_column && stream->grid.held[view_grid_index(&stream->grid, need.place)])
        return PRESENCE_READY;
    ChunkPos pos = view_grid_pos(&stream->grid, need.place);
    StreamColumn *column = column_of(stream, pos);
    if (!column) {
        Sky *sky = world_sky(stream->world);
        if (!sky_find(sky, pos)) {
            if (!may_generate(stream, now)) return PRESENCE_LOADING;
            stream->generated.used++;
        }
        column = mem_duplicate(&(StreamColumn){.sky = sky_hold(sky, pos)}, sizeof *column);
        chunk_map_put(&stream->columns, chunk_column(pos), column);
        sky_watch(column->sky, &stream->watcher);
    }
    if (!column->is_known && sky_is_ready(column->sky)) {
        column->is_known = true;
        column->ground_level = sky_ground_level(column->sky);
    }
    if (need.is_column) return column->is_known ? PRESENCE_READY : PRESENCE_LOADING;
    if (column->is_known && sky_is_empty(column->sky, pos.y)) return PRESENCE_READY;
    if (!may_generate(stream, now) && !world_holds(stream->world, pos)) return PRESENCE_LOADING;
    return world_want(stream->world, pos, false);
}

/* Returns false if it has to wait. */
static bool meet(Pump *pump, Need need) {
    Stream *stream = pump->stream;
    Presence presence = prepare(stream, need, pump->now);
    if (presence == PRESENCE_UNREADABLE) stream->retry_at = pump->now + RETRY_SECONDS;
    if (presence != PRESENCE_READY) return presence == PRESENCE_UNREADABLE;
    ChunkPos pos = view_grid_pos(&stream->grid, need.place);
    if (shelves_await_chunk(stream->shelves, pos)) return false;
    StreamColumn *column = column_of(stream, pos);
    if (need.is_column) {
        send_column(pump, column, need.place);
    } else if (stream_has_sent(stream, pos)) {
        return true;
    } else if (sky_is_empty(column->sky, pos.y)) {
        send_air(pump, column, need.place);
    } else {
        stream->generated.used += world_take_generated(stream->world, pos);
        if (world_is_air(stream->world, pos)) send_air(pump, column, need.place);
        else send_chunk(pump, column, need.place);
    }
    return true;
}

static void send_what_is_ready(Pump *pump, Vec3 player) {
    Stream *stream = pump->stream;
    if (pump->now - stream->wanted_at > REMINDER_SECONDS) {
        stream->wanted_at = pump->now;
        for (size_t i = 0; i < stream->loading_count; i++) prepare(stream, stream->loading[i], pump->now);
    }
    for (;;) {
        while (stream->loading_count < STREAM_LOADS_AHEAD && stream->grid.needs.count) {
            Need need = stream->loading[stream->loading_count++] = view_grid_take_need(&stream->grid);
            prepare(stream, need, pump->now);
        }
        if (!stream->loading_count || !net_has_room(pump->peer, pump->now) || !meet(pump, stream->loading[0]))
            return;
        mem_remove(stream->loading, &stream->loading_count, 0, 1, sizeof(Need));
        if (!stream->has_looked) look(stream, player);
    }
}

/* No need that comes to light later is much nearer than the nearest that is known. */
static uint32_t settled_distance(const Stream *stream) {
    const ViewGrid *grid = &stream->grid;
    if (!stream->loading_count) return (uint32_t)grid->reach;
    float nearest = grid->needs.count ? grid->needs.items[0].distance_squared : INFINITY;
    for (size_t i = 0; i < stream->loading_count; i++)
        nearest = MIN(nearest, stream->loading[i].distance_squared);
    return (uint32_t)sqrtf(nearest) / SETTLED_STEP * SETTLED_STEP;
}

/* A long list is soon worked off, and looking through it for every client would take longer. */
static bool awaits_openings(const Stream *stream) {
    enum { LOOKED_THROUGH_MAX = 256 };
    const ChunkPos *stale;
    size_t count = world_stale_openings(stream->world, &stale);
    bool awaits = count > LOOKED_THROUGH_MAX;
    for (size_t i = 0; !awaits && i < count; i++) awaits = stream_has_sent(stream, stale[i]);
    return awaits;
}

void stream_pump(Stream *stream, World *world, NetPeer *peer, Vec3 player, double now) {
    stream->world = world;
    if (stream->wanted_distance != stream->view_distance) {
        stream->complete = false;
        if (!rate_take(&stream->resize_rate, RESIZE_RATE_LIMIT, now)) return;
        stream->view_distance = stream->wanted_distance;
    }
    LandNotice notice; /* Its chunks are too many to clear at every turn. */
    notice.settled_distance = (uint32_t)stream->settled_distance;
    notice.unload_count = notice.air_count = 0;
    Pump pump = {stream, peer, now, &notice};
    follow(&pump, player);
    shelves_follow(stream->shelves, peer, 0, stream->grid.anchor, (int)stream->grid.reach);
    look(stream, player);
    send_what_is_ready(&pump, player);
    if (notice.settled_distance < stream->grid.reach)
        notice.settled_distance = MAX(notice.settled_distance, settled_distance(stream));
    if (notice.unload_count || notice.air_count || (int)notice.settled_distance != stream->settled_distance)
        send_notice(&pump);
    shelves_flush(stream->shelves, peer);
    stream->complete = !stream->loading_count && !awaits_openings(stream);
}

Stream *stream_next_holder(const World *world, ChunkPos pos, size_t *cursor) {
    const SkyEntry *sky = sky_find(world_sky(world), pos);
    for (Stream *stream; sky && (stream = (Stream *)sky_next_watcher(sky, cursor));)
        if (stream_has_sent(stream, pos)) return stream;
    return NULL;
}

Stream *stream_next_watcher(const World *world, ChunkPos column, size_t *cursor) {
    const SkyEntry *sky = sky_find(world_sky(world), column);
    for (Stream *stream; sky && (stream = (Stream *)sky_next_watcher(sky, cursor));)
        if (view_grid_holds_some_of_column(&stream->grid, column)) return stream;
    return NULL;
}
