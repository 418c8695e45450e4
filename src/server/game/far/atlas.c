#include "server/game/far/atlas.h"

#include "common/base/clock.h"
#include "common/protocol/far_codec.h"
#include "common/world/chunk_map.h"
#include "server/game/far/works.h"
#include "server/worldgen/coarse.h"

#include <string.h>

/* Enough to keep the workers fed. Each job holds a list of all the imprints under its tile. */
enum { JOBS_MAX = 8 };

#define REFRESH_SECONDS_MIN 1.0
#define REFRESH_SECONDS_MAX 30.0
#define REFRESH_SHARE_OF_CORE 0.1

typedef enum Stage { STAGE_IDLE, STAGE_READING, STAGE_MAKING } Stage;

struct AtlasTile {
    Atlas *atlas;
    FarPos pos;
    int holders;
    Buffer encoded;
    uint32_t revision, era;
    uint64_t moment, version; /* What `encoded` shows. */
    Stage stage;
    uint64_t next_moment, ticket; /* Of the stages after the first. */
};

struct Atlas {
    World *world;
    WorldParts parts;
    Works *works;
    ChunkMap tiles;
    int jobs;
    uint32_t era; /* Counts from 1, and rises with each reload. */
    uint64_t recent;
    double refreshed_at, remaking_seconds, seconds_at_refresh;
};

typedef struct MakeJob {
    Job job;
    AtlasTile *tile;
    uint64_t version;
    ImprintList imprints;
    Buffer encoded;
    double seconds;
} MakeJob;

static void run_make(Job *job, int worker) {
    (void)worker;
    MakeJob *making = (MakeJob *)job;
    double started_at = clock_thread_cpu_seconds();
    const WorldParts *parts = &making->tile->atlas->parts;
    FarPos pos = making->tile->pos;
    FarColumn *columns = mem_resize(NULL, FAR_COLUMNS * sizeof *columns);
    coarse_sample(parts->generator, pos, columns);
    overlay_imprints(parts->registry, pos, &making->imprints, columns);
    FarTile *tile = far_tile_pack(pos, columns);
    Buffer roomy = {0};
    far_encode(tile, &roomy);
    buffer_append(&making->encoded, roomy.data, roomy.size);
    buffer_free(&roomy);
    free(tile);
    free(columns);
    making->seconds = clock_thread_cpu_seconds() - started_at;
}

static void finish_make(Job *job) {
    MakeJob *making = (MakeJob *)job;
    AtlasTile *tile = making->tile;
    Atlas *atlas = tile->atlas;
    if (tile->revision) atlas->remaking_seconds += making->seconds;
    tile->revision += tile->encoded.size != making->encoded.size ||
                      memcmp(tile->encoded.data, making->encoded.data, making->encoded.size) != 0;
    buffer_free(&tile->encoded);
    tile->encoded = making->encoded;
    tile->era = atlas->era;
    tile->version = making->version;
    tile->moment = tile->next_moment;
    tile->stage = STAGE_IDLE;
    atlas->jobs--;
    atlas_release(tile);
    for (size_t i = 0; i < making->imprints.count; i++) imprint_release(making->imprints.items[i]);
    ARRAY_FREE(making->imprints);
    free(making);
}

static void start_making(AtlasTile *tile, uint64_t version) {
    Atlas *atlas = tile->atlas;
    MakeJob *making = mem_alloc(sizeof *making);
    *making = (MakeJob){.job = {.run = run_make, .finish = finish_make}, .tile = tile, .version = version};
    works_gather(atlas->works, tile->pos, &making->imprints);
    tile->stage = STAGE_MAKING;
    tile->holders++;
    atlas->jobs++;
    job_pool_submit_background(atlas->parts.jobs, &making->job);
}

bool atlas_prepare(AtlasTile *tile, uint64_t moment) {
    Atlas *atlas = tile->atlas;
    if (!works_are_listed(atlas->works)) return false;
    WorksState works = works_state(atlas->works, tile->pos);
    bool is_made = tile->era == atlas->era;
    if (is_made && tile->moment >= MIN(moment, works.edited_at)) return true;
    if (tile->stage == STAGE_IDLE) {
        tile->stage = STAGE_READING;
        tile->next_moment = works_clock(atlas->works);
        tile->ticket = works_request(atlas->works, tile->pos);
    }
    if (tile->stage == STAGE_MAKING || (works.edited_at && !works_are_read(atlas->works, tile->ticket)))
        return false;
    if (is_made && tile->version == works.version) {
        tile->stage = STAGE_IDLE;
        tile->moment = tile->next_moment;
    } else if (atlas->jobs < JOBS_MAX) {
        start_making(tile, works.version);
    }
    return is_made && tile->moment >= moment;
}

void atlas_update(Atlas *atlas, double now) {
    works_update(atlas->works);
    double seconds = atlas->remaking_seconds + works_seconds_spent(atlas->works);
    double rest = (seconds - atlas->seconds_at_refresh) / REFRESH_SHARE_OF_CORE;
    if (now < atlas->refreshed_at + CLAMP(rest, REFRESH_SECONDS_MIN, REFRESH_SECONDS_MAX)) return;
    atlas->recent = atlas_present(atlas);
    atlas->refreshed_at = now;
    atlas->seconds_at_refresh = seconds;
}

void atlas_start_over(Atlas *atlas) {
    atlas->era++;
    works_doubt_all(atlas->works);
    atlas->recent = atlas_present(atlas);
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&atlas->tiles, &cursor));)
        ((AtlasTile *)slot->value)->stage = STAGE_IDLE;
}

uint64_t atlas_present(const Atlas *atlas) { return works_clock(atlas->works); }

uint64_t atlas_recent(const Atlas *atlas) { return atlas->recent; }

AtlasTile *atlas_hold(Atlas *atlas, FarPos pos) {
    AtlasTile *tile = chunk_map_get(&atlas->tiles, far_key(pos));
    if (!tile) {
        tile = mem_duplicate(&(AtlasTile){.atlas = atlas, .pos = pos}, sizeof *tile);
        chunk_map_put(&atlas->tiles, far_key(pos), tile);
    }
    tile->holders++;
    return tile;
}

void atlas_release(AtlasTile *tile) {
    if (--tile->holders) return;
    chunk_map_remove(&tile->atlas->tiles, far_key(tile->pos));
    buffer_free(&tile->encoded);
    free(tile);
}

Span atlas_encoded(const AtlasTile *tile) { return buffer_span(&tile->encoded); }

uint32_t atlas_revision(const AtlasTile *tile) { return tile->revision; }

static void note_change(void *works, ChunkPos pos) { works_note_change(works, pos); }

Atlas *atlas_create(World *world, WorldParts parts) {
    Atlas *atlas = mem_alloc(sizeof *atlas);
    *atlas = (Atlas){.world = world, .parts = parts, .works = works_create(parts), .era = 1};
    world_watch(world, note_change, atlas->works);
    return atlas;
}

void atlas_destroy(Atlas *atlas) {
    while (atlas->jobs || works_are_busy(atlas->works)) {
        job_pool_wait(atlas->parts.jobs);
        job_pool_collect(atlas->parts.jobs);
    }
    world_watch(atlas->world, NULL, NULL);
    works_destroy(atlas->works);
    chunk_map_free(&atlas->tiles);
    free(atlas);
}
