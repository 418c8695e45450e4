#include "server/game/far/atlas.h"

#include "common/base/clock.h"
#include "common/protocol/far_codec.h"
#include "common/world/chunk_map.h"
#include "server/game/far/works.h"
#include "server/worldgen/coarse.h"

#include <string.h>

/* Enough to keep the workers fed while some tiles wait for their imprints. */
enum { UNDER_WAY_MAX = 32 };

enum { IMPRINT_BUDGET_BYTES = 64 << 20 };

#define REFRESH_SECONDS_MIN 1.0
#define REFRESH_SECONDS_MAX 30.0
#define REFRESH_SHARE_OF_CORE 0.1

struct AtlasTile {
    Atlas *atlas;
    FarPos pos;
    int holders;
    Buffer encoded;
    uint32_t revision, era;
    uint64_t moment, version; /* What `encoded` shows. */
    uint64_t edited_at;       /* The moment of the last change under it, or 0. */
    bool is_under_way;
    uint64_t next_moment; /* While it is. */
};

struct Atlas {
    World *world;
    WorldParts parts;
    Works *works;
    ChunkMap tiles;
    int under_way, jobs;
    uint32_t era; /* Counts from 1, and rises with each reload. */
    uint64_t present, recent;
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
    for (size_t i = 0; i < making->imprints.count; i++) imprint_release(making->imprints.items[i]);
    ARRAY_FREE(making->imprints);
    FarTile *tile = far_tile_pack(pos, columns);
    Buffer roomy = {0};
    far_encode(tile, &roomy);
    buffer_append(&making->encoded, roomy.data, roomy.size);
    buffer_free(&roomy);
    free(tile);
    free(columns);
    making->seconds = clock_thread_cpu_seconds() - started_at;
}

static void arrive(AtlasTile *tile) {
    tile->moment = tile->next_moment;
    tile->is_under_way = false;
    tile->atlas->under_way--;
    atlas_release(tile);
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
    atlas->jobs--;
    arrive(tile);
    free(making);
}

static void receive(void *context, Gathering *gathering) {
    Atlas *atlas = context;
    AtlasTile *tile = chunk_map_get(&atlas->tiles, far_key(gathering->pos));
    if (gathering->is_behind) tile->edited_at = ++atlas->present;
    if (tile->era == atlas->era && tile->version == gathering->version) {
        arrive(tile);
        return;
    }
    MakeJob making = {.job = {.run = run_make, .finish = finish_make},
                      .tile = tile,
                      .version = gathering->version,
                      .imprints = gathering->imprints};
    atlas->jobs++;
    job_pool_submit_background(atlas->parts.jobs, mem_duplicate(&making, sizeof making));
}

bool atlas_prepare(AtlasTile *tile, uint64_t moment) {
    Atlas *atlas = tile->atlas;
    bool is_made = tile->era == atlas->era;
    if (is_made && tile->moment >= MIN(moment, tile->edited_at)) return true;
    if (tile->is_under_way || atlas->under_way == UNDER_WAY_MAX) return false;
    tile->is_under_way = true;
    tile->next_moment = atlas->present;
    tile->holders++;
    atlas->under_way++;
    works_gather(atlas->works, tile->pos, is_made ? tile->version : 0);
    return false;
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
    works_start_over(atlas->works);
    atlas->recent = ++atlas->present;
}

uint64_t atlas_present(const Atlas *atlas) { return atlas->present; }

uint64_t atlas_recent(const Atlas *atlas) { return atlas->recent; }

AtlasTile *atlas_hold(Atlas *atlas, FarPos pos) {
    AtlasTile *tile = chunk_map_get(&atlas->tiles, far_key(pos));
    if (!tile) {
        tile = mem_duplicate(&(AtlasTile){.atlas = atlas, .pos = pos}, sizeof *tile);
        chunk_map_put(&atlas->tiles, far_key(pos), tile);
        works_hold(atlas->works, pos);
    }
    tile->holders++;
    return tile;
}

static void tile_free(AtlasTile *tile) {
    buffer_free(&tile->encoded);
    free(tile);
}

void atlas_release(AtlasTile *tile) {
    if (--tile->holders) return;
    chunk_map_remove(&tile->atlas->tiles, far_key(tile->pos));
    works_release(tile->atlas->works, tile->pos);
    tile_free(tile);
}

Span atlas_encoded(const AtlasTile *tile) { return buffer_span(&tile->encoded); }

uint32_t atlas_revision(const AtlasTile *tile) { return tile->revision; }

static void note_change(void *context, ChunkPos pos) {
    Atlas *atlas = context;
    atlas->present++;
    works_note_change(atlas->works, pos);
    for (int level = FAR_LEVEL_MIN; atlas->tiles.count && level <= FAR_LEVEL_MAX; level++) {
        AtlasTile *tile = chunk_map_get(&atlas->tiles, far_key(far_tile_at(chunk_origin(pos), level)));
        if (tile) tile->edited_at = atlas->present;
    }
}

Atlas *atlas_create(World *world, WorldParts parts) {
    Atlas *atlas = mem_alloc(sizeof *atlas);
    *atlas = (Atlas){.world = world,
                     .parts = parts,
                     .works = works_create(parts, IMPRINT_BUDGET_BYTES, receive, atlas),
                     .era = 1};
    world_watch(world, note_change, atlas);
    return atlas;
}

void atlas_destroy(Atlas *atlas) {
    while (atlas->jobs || works_are_busy(atlas->works)) {
        job_pool_wait(atlas->parts.jobs);
        job_pool_collect(atlas->parts.jobs);
    }
    world_watch(atlas->world, NULL, NULL);
    works_destroy(atlas->works);
    /* These were still waiting for their imprints. */
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&atlas->tiles, &cursor));) tile_free(slot->value);
    chunk_map_free(&atlas->tiles);
    free(atlas);
}
