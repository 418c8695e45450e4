/* Drops stored land that the generator can make again, and shrinks the file. */
#include "commands.h"
#include "progress.h"

#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/process.h"
#include "common/world/chunk_codec.h"

#include <inttypes.h>
#include <stdio.h>

enum { KEEP_DEFAULT = 256, BATCH_CHUNKS = 8192 };

typedef struct Trim {
    const WorldFolder *world;
    bool is_dry, takes_differing;
    int32_t reach;     /* In chunks. */
    ChunkList anchors; /* Columns that are edited or lived in, in order of x and z. */
    ChunkCodec codec;
    Batch batch;
    int64_t dropped, dropped_bytes, kept, differing;
} Trim;

static int compare_columns(const void *left, const void *right) {
    const ChunkPos *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->z > b->z) - (a->z < b->z);
}

static bool find_anchors(Trim *trim, Error *error) {
    const WorldFolder *world = trim->world;
    ChunkList *anchors = &trim->anchors;
    if (!world->store->list_edited(world->store, anchors, error)) return false;
    ARRAY_PUSH(*anchors, block_chunk(world->summary.header.spawn));
    const SpawnChoice *chosen = &world->request.settings.spawn;
    if (chosen->given) ARRAY_PUSH(*anchors, block_chunk(chosen->block));
    for (size_t i = 0; i < world->summary.players.count; i++) {
        const PlayerRecord *player = &world->summary.players.items[i];
        if (player->has_whereabouts)
            ARRAY_PUSH(*anchors, block_chunk(block_at(player->whereabouts.position)));
    }
    qsort(anchors->items, anchors->count, sizeof *anchors->items, compare_columns);
    return true;
}

/* Returns the first anchor that is not before `column`, or NULL. */
static const ChunkPos *anchor_from(const ChunkList *anchors, ChunkPos column) {
    size_t low = 0, high = anchors->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_columns(&anchors->items[middle], &column) < 0) low = middle + 1;
        else high = middle;
    }
    return low < anchors->count ? &anchors->items[low] : NULL;
}

static bool is_near(const Trim *trim, ChunkPos pos) {
    ChunkPos from = {{pos.x - trim->reach, 0, pos.z - trim->reach}};
    for (const ChunkPos *anchor;
         (anchor = anchor_from(&trim->anchors, from)) && anchor->x <= pos.x + trim->reach;) {
        if (abs(anchor->z - pos.z) <= trim->reach) return true;
        from.x = anchor->x + (anchor->z > pos.z);
    }
    return false;
}

static bool is_as_generated(Trim *trim, const ChunkRecord *record) {
    Error ignored;
    Chunk *stored = chunk_decode(&trim->codec, buffer_span(&record->encoded), &ignored);
    Chunk *made = generator_make(&trim->world->generator, record->pos);
    bool same = stored;
    for (int at = 0; same && at < CHUNK_CELLS; at++) same = chunk_cell(stored, at) == chunk_cell(made, at);
    chunk_destroy(stored);
    chunk_destroy(made);
    return same;
}

static bool commit(Trim *trim, Error *error) {
    Store *store = trim->world->store;
    trim->batch.id++;
    bool ok = trim->is_dry || batch_is_empty(&trim->batch) || store->commit(store, &trim->batch, error);
    trim->batch.dropped.count = 0;
    return ok;
}

static bool consider(Trim *trim, ChunkPos pos, Error *error) {
    if (is_near(trim, pos)) {
        trim->kept++;
        return true;
    }
    Store *store = trim->world->store;
    StoredChunk stored;
    bool ok = store->read_chunk(store, pos, JOURNAL_NEWER, &stored, error);
    if (ok && stored.state != CHUNK_ABSENT) {
        /* A record that names a journal entry was edited, even if a repair has lost that entry. */
        bool is_untouched = stored.state == CHUNK_INTACT && !stored.record.journal_id;
        bool goes = is_untouched && (trim->takes_differing || is_as_generated(trim, &stored.record));
        if (goes) ARRAY_PUSH(trim->batch.dropped, pos);
        trim->dropped += goes;
        trim->dropped_bytes += goes ? (int64_t)stored.record.encoded.size : 0;
        trim->kept += !goes;
        trim->differing += is_untouched && !goes;
    }
    stored_chunk_free(&stored);
    return ok && (trim->batch.dropped.count < BATCH_CHUNKS || commit(trim, error));
}

static bool drop_far_land(Trim *trim, Error *error) {
    Store *store = trim->world->store;
    ChunkList all = {0};
    bool ok = find_anchors(trim, error) && store->list_chunks(store, &all, error);
    Progress progress = progress_start("trimming", "chunks", (double)all.count);
    for (size_t i = 0; ok && i < all.count; i++) {
        ok = process_stop_requested()
                 ? FAIL(error, "stopped; the world is whole, and running it again goes on")
                 : consider(trim, all.items[i], error);
        progress_update(&progress, (int64_t)i + 1);
    }
    progress_end(&progress);
    ARRAY_FREE(all);
    return ok && commit(trim, error);
}

/* Columns of which nothing is left are new land again. */
static bool let_shapes_go(Trim *trim, LandShapes *shapes, Error *error) {
    if (trim->is_dry || !trim->takes_differing || !shapes->runs.count) return true;
    Store *store = trim->world->store;
    ChunkList left = {0};
    bool ok = store->list_columns(store, &left, error);
    if (ok) {
        land_shapes_keep_only(shapes, left.items, left.count);
        land_shapes_encode(shapes, &trim->batch.land_shapes);
    }
    ARRAY_FREE(left);
    return ok && commit(trim, error);
}

static void print_result(const Trim *trim, bool as_json, int64_t bytes_before, int64_t bytes_after) {
    if (as_json) {
        Buffer json = {0};
        json_open(&json, NULL, '{');
        json_bool(&json, "ok", true);
        json_integer(&json, "dropped", trim->dropped);
        json_integer(&json, "dropped_bytes", trim->dropped_bytes);
        json_integer(&json, "kept", trim->kept);
        json_integer(&json, "kept_differing", trim->differing);
        json_integer(&json, "bytes_before", bytes_before);
        json_integer(&json, "bytes_after", bytes_after);
        json_print(&json);
        return;
    }
    printf("%s %" PRId64 " chunks (%.1f MB), and %s %" PRId64 "\n", trim->is_dry ? "would drop" : "dropped",
           trim->dropped, (double)trim->dropped_bytes / 1e6, trim->is_dry ? "keep" : "kept", trim->kept);
    if (trim->differing)
        printf("%" PRId64 " far ones stay because the generator and the mods would now make other land there;"
               " give the server's --mods, or --differing to drop them too\n",
               trim->differing);
    if (!trim->is_dry)
        printf("the world went from %.1f to %.1f MB\n", (double)bytes_before / 1e6,
               (double)bytes_after / 1e6);
}

static int32_t read_reach(const Invocation *call) {
    return (int32_t)((args_integer(call->args, "--keep", 0, WORLD_LIMIT, KEEP_DEFAULT) + CHUNK_EDGE - 1) /
                     CHUNK_EDGE);
}

/* The server's own setting may come from its command line, so it is not guessed at. */
static int read_history_days(const Invocation *call) {
    return (int)args_integer(call->args, "--history-days", 1, 100000, 0);
}

static void check_usage(const Invocation *call) {
    read_reach(call);
    read_history_days(call);
}

static bool run(Invocation *call, Error *error) {
    const WorldFolder *world = call->world;
    Trim trim = {.world = world,
                 .is_dry = args_has(call->args, "--dry-run"),
                 .takes_differing = args_has(call->args, "--differing"),
                 .reach = read_reach(call),
                 .batch.id = world->summary.last_batch_id};
    Store *store = world->store;
    StoreCounts before, after;
    int64_t history_start = history_start_ms(read_history_days(call), clock_unix_ms());
    process_catch_stop_signals();
    bool ok =
        store->count(store, &before, error) && drop_far_land(&trim, error) &&
        let_shapes_go(&trim, &call->world->shapes, error) &&
        (trim.is_dry || store->compact(store, history_start, error) ||
         FAIL(error, "the land is dropped, and new land will take its room, but the file cannot shrink: %s",
              error->text)) &&
        store->count(store, &after, error);
    if (ok) print_result(&trim, call->wants_json, before.disk_bytes, after.disk_bytes);
    batch_free(&trim.batch);
    chunk_codec_free(&trim.codec);
    ARRAY_FREE(trim.anchors);
    return ok;
}

const WorldCommand TRIM_COMMAND = {
    .name = "trim",
    .syntax = "WORLD",
    .help = "drop far land that nobody has changed, to save disk",
    .access = WORLD_CHANGE,
    .options =
        (const Option[]){
            {"--keep", "BLOCKS", "trim: keep land this near an edit, a player or the spawn; default 256"},
            {"--differing", "", "trim: also drop unedited land that would now be generated otherwise"},
            {"--history-days", "N", "trim: also forget who changed what, before that many days ago"},
            {"--dry-run", "", "trim: only count"},
            {"--config", "FILE", "the server's file of settings"},
            {"--set", "KEY=VALUE", "a server setting, such as generator=flat"},
            {0}},
    .check_usage = check_usage,
    .run = run};
