/* Draws the explored world from above, one row of chunks after another. */
#include "commands.h"
#include "map_layout.h"
#include "map_picture.h"
#include "progress.h"

#include "common/base/jobs.h"
#include "common/base/json.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/base/thread.h"

#include <stdio.h>
#include <string.h>

enum { JOBS_AHEAD = 32, STRETCHES_NAMED_MAX = 12 };

typedef struct Map {
    Survey survey;
    ChunkList chunks; /* By z, then x, then from the top. */
    MapLayout layout;
    MapPicture *picture;
    JobPool *jobs;
    ChunkCodec codecs[JOB_WORKERS_MAX];
    int64_t columns;
    bool failed;
    Error *error;
} Map;

typedef struct ColumnJob {
    Job job;
    Map *map;
    const ChunkPos *stored;
    size_t count;
    bool ok;
    Error error;
    Spot spots[CHUNK_EDGE * CHUNK_EDGE];
} ColumnJob;

static void run_column(Job *job, int worker) {
    ColumnJob *work = (ColumnJob *)job;
    work->ok = survey_column(&work->map->survey, &work->map->codecs[worker], work->stored, work->count,
                             work->spots, &work->error);
}

static void finish_column(Job *job) {
    ColumnJob *work = (ColumnJob *)job;
    Map *map = work->map;
    BlockPos origin = chunk_origin(work->stored[0]);
    if (!work->ok)
        error_set(map->error, "cannot read the land at x %d, z %d: %s", origin.x, origin.z, work->error.text);
    map->failed |= !work->ok;
    for (int z = 0; work->ok && z < CHUNK_EDGE; z++) {
        int row = map_layout_pixel(&map->layout, &map->layout.z, origin.z + z);
        for (int x = 0; row >= 0 && x < CHUNK_EDGE; x++) {
            int pixel = map_layout_pixel(&map->layout, &map->layout.x, origin.x + x);
            if (pixel >= 0) map_picture_add(map->picture, pixel, row, &work->spots[z * CHUNK_EDGE + x]);
        }
    }
    map->columns++;
    free(work);
}

static void await_jobs(Map *map, size_t most) {
    while (job_pool_pending(map->jobs) > most) {
        job_pool_wait(map->jobs);
        job_pool_collect(map->jobs);
    }
}

static void start_row(Map *map, ChunkPos first) {
    await_jobs(map, 0);
    int row = map_layout_pixel(&map->layout, &map->layout.z, chunk_origin(first).z);
    map->failed = map->failed || !map_picture_finish_rows(map->picture, row, map->error);
}

static bool draw(Map *map) {
    const ChunkPos *chunks = map->chunks.items;
    Progress progress = progress_start("drawing", "chunks", (double)map->chunks.count);
    map->jobs = job_pool_create(thread_core_count());
    for (size_t at = 0, end = 0; at < map->chunks.count; at = end) {
        while (end < map->chunks.count && chunks[end].x == chunks[at].x && chunks[end].z == chunks[at].z)
            end++;
        if (!at || chunks[at - 1].z != chunks[at].z) start_row(map, chunks[at]);
        if (process_stop_requested()) map->failed = !FAIL(map->error, "stopped, and no map was written");
        if (map->failed) break;
        ColumnJob *work = mem_alloc(sizeof *work);
        work->job = (Job){.run = run_column, .finish = finish_column};
        work->map = map;
        work->stored = chunks + at;
        work->count = end - at;
        job_pool_submit(map->jobs, &work->job, false);
        await_jobs(map, JOBS_AHEAD);
        progress_update(&progress, (int64_t)end);
    }
    job_pool_destroy(map->jobs);
    progress_end(&progress);
    for (int i = 0; i < JOB_WORKERS_MAX; i++) chunk_codec_free(&map->codecs[i]);
    return !map->failed;
}

static int in_drawing_order(const void *left, const void *right) {
    const ChunkPos *a = left, *b = right;
    if (a->z != b->z) return a->z < b->z ? -1 : 1;
    if (a->x != b->x) return a->x < b->x ? -1 : 1;
    return (a->y < b->y) - (a->y > b->y);
}

static bool list_land(Map *map, BlockBox box, bool box_was_given, Error *error) {
    Store *store = map->survey.world->store;
    ChunkList *chunks = &map->chunks;
    if (!store->list_chunks(store, chunks, error)) return false;
    ChunkBox within = box_chunks(box);
    size_t kept = 0;
    for (size_t i = 0; i < chunks->count; i++) {
        bool inside = true;
        for (int a = 0; a < 3; a++)
            inside &= chunks->items[i].axis[a] >= within.min.axis[a] &&
                      chunks->items[i].axis[a] <= within.max.axis[a];
        if (inside) chunks->items[kept++] = chunks->items[i];
    }
    chunks->count = kept;
    if (!kept)
        return FAIL(error, "nothing %s is explored yet; play there, or use pregen",
                    box_was_given ? "in that box" : "of this world");
    qsort(chunks->items, kept, sizeof(ChunkPos), in_drawing_order);
    return true;
}

static void print_axis(const MapLayout *layout, const MapAxis *axis, char name, const char *from) {
    for (size_t i = 0; i < MIN(axis->count, STRETCHES_NAMED_MAX); i++)
        printf("%c %d to %d, from pixel %d from the %s\n", name, axis->items[i].first, axis->items[i].last,
               map_layout_pixel(layout, axis, axis->items[i].first), from);
    if (axis->count > STRETCHES_NAMED_MAX) printf("and more along %c, which --json lists\n", name);
}

static void write_axis(const MapLayout *layout, const MapAxis *axis, const char *key, Buffer *json) {
    json_open(json, key, '[');
    for (size_t i = 0; i < axis->count; i++) {
        json_open(json, NULL, '{');
        json_integer(json, "from", axis->items[i].first);
        json_integer(json, "to", axis->items[i].last);
        json_integer(json, "pixel", map_layout_pixel(layout, axis, axis->items[i].first));
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void report(const Invocation *call, const Map *map) {
    const MapLayout *layout = &map->layout;
    if (!call->wants_json) {
        printf("%s: %d x %d pixels, %d block%s to a pixel, north up\n", call->words[1], layout->width,
               layout->height, layout->scale, layout->scale > 1 ? "s" : "");
        print_axis(layout, &layout->x, 'x', "left");
        print_axis(layout, &layout->z, 'z', "top");
        if (layout->x.count > 1 || layout->z.count > 1)
            printf(
                "The empty land between these is left out. --scale keeps the true distances, and --box picks a part.\n");
        else if (layout->scale > 1) printf("--box picks a part, to see it closer.\n");
        return;
    }
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_integer(&json, "width", layout->width);
    json_integer(&json, "height", layout->height);
    json_integer(&json, "scale", layout->scale);
    json_integer(&json, "columns", map->columns);
    write_axis(layout, &layout->x, "x", &json);
    write_axis(layout, &layout->z, "z", &json);
    json_print(&json);
}

static BlockBox read_box(const Invocation *call) {
    const char *const *corners = args_values(call->args, "--box");
    return corners ? box_between(invocation_block(call, corners), invocation_block(call, corners + 3))
                   : box_around((BlockPos){{0, 0, 0}}, WORLD_LIMIT);
}

static int read_scale(const Invocation *call) {
    return (int)args_integer(call->args, "--scale", 1, MAP_SCALE_MAX, 0);
}

static void check_usage(const Invocation *call) {
    const char *ending = strrchr(call->words[1], '.');
    if (!ending || !text_same(ending, ".png"))
        args_reject(call->args, "the map is a PNG, so its name must end in .png");
    read_box(call);
    read_scale(call);
}

static bool run(Invocation *call, Error *error) {
    BlockBox box = read_box(call);
    bool has_box = args_has(call->args, "--box");
    Palette palette = palette_make(call->world);
    Map map = {.survey = {call->world, &palette, box.min.y, box.max.y}, .error = error};
    bool ok = list_land(&map, box, has_box, error) &&
              map_layout_plan(&map.layout, &map.chunks, has_box ? &box : NULL, read_scale(call), error);
    process_catch_stop_signals();
    if (ok)
        map.picture =
            map_picture_open(call->words[1], map.layout.width, map.layout.height, map.layout.scale, error);
    ok = map.picture && map_picture_close(map.picture, draw(&map), error);
    if (ok) report(call, &map);
    map_layout_free(&map.layout);
    ARRAY_FREE(map.chunks);
    ARRAY_FREE(palette);
    return ok;
}

const WorldCommand MAP_COMMAND = {
    .name = "map",
    .syntax = "WORLD OUT.png",
    .help = "draw the explored land from above",
    .access = WORLD_READ,
    .options = (const Option[]){{"--box", "X Y Z X Y Z", "pregen, map: two opposite corners, in blocks"},
                                {"--scale", "N", "map: blocks to a pixel; default: what fits 4096 pixels"},
                                {0}},
    .check_usage = check_usage,
    .run = run};
