#include "server/game/sky.h"

#include "common/base/log.h"
#include "common/protocol/sky_codec.h"
#include "server/game/sky_column.h"

#include <assert.h>
#include <string.h>

enum {
    SCANS_PER_ADVANCE = 32,
    LOADS_AHEAD = 64,
    SAVES_PER_SWEEP = 64,
    PACKS_PER_SWEEP = 64,
    UNPACKED_SWEEPS = 20
};

struct SkyEntry {
    Job load;
    Sky *sky;
    ChunkPos pos;
    int holders;
    int idle_sweeps; /* Since its maps were last used. */
    bool ready;
    bool postponed;             /* The store was out of reach, and it waits to be loaded again. */
    bool scanning, unannounced; /* It is in the list of that name. */
    bool stalled;               /* The chunk that it has to scan cannot be read. */
    ARRAY(ColumnWatcher *) watchers;
    ARRAY(Job *) awaiting;

    /* These are the worker's until it is ready. */
    SkyColumn column;
    Buffer encoded; /* All the heights, or nothing since they changed. */
    Buffer surface; /* Encoded, once it has been packed while it differed from the heights. */
    int64_t stored_id;
    bool is_out_of_reach;
    bool unreadable; /* Then the heights are a guess, which must not be stored. */
};

struct Sky {
    WorldParts parts;
    int64_t rules;
    size_t cell_count; /* Of the registry that gave the rules. */
    ChunkMap entries;
    ARRAY(SkyEntry *) scanning, unannounced;
    int saves_left, packs_left;
    Buffer part;
    ChunkCodec codec, worker_codecs[JOB_WORKERS_MAX];
};

Sky *sky_create(WorldParts parts) {
    Sky *sky = mem_alloc(sizeof *sky);
    sky->parts = parts;
    sky->rules = sky_column_rules(parts.registry);
    sky->cell_count = parts.registry->blocks.count;
    return sky;
}

static SkyEntry *entry_of(const Sky *sky, ChunkPos pos) {
    SkyEntry *entry = chunk_map_get(&sky->entries, chunk_column(pos));
    assert(entry);
    return entry;
}

static Span encoded(SkyEntry *entry, ChunkCodec *codec) {
    if (!entry->encoded.size) sky_encode(codec, &entry->column.maps->heights, WHOLE_CHUNK, &entry->encoded);
    return buffer_span(&entry->encoded);
}

/* Most columns are only in someone's view, and are kept in a tenth of the room. */
static void pack(SkyEntry *entry, ChunkCodec *codec) {
    SkyMaps *maps = entry->column.maps;
    encoded(entry, codec);
    if (entry->column.changed || entry->column.in_doubt) return;
    if (!entry->surface.size && memcmp(&maps->heights, &maps->surface, sizeof maps->surface) != 0)
        sky_encode(codec, &maps->surface, WHOLE_CHUNK, &entry->surface);
    free(maps);
    entry->column.maps = NULL;
}

static SkyColumn *unpacked(SkyEntry *entry) {
    entry->idle_sweeps = 0;
    if (entry->column.maps) return &entry->column;
    SkyMaps *maps = entry->column.maps = mem_alloc(sizeof *maps);
    sky_decode(&entry->sky->codec, buffer_span(&entry->encoded), WHOLE_CHUNK, &maps->heights);
    if (entry->surface.size)
        sky_decode(&entry->sky->codec, buffer_span(&entry->surface), WHOLE_CHUNK, &maps->surface);
    else maps->surface = maps->heights;
    return &entry->column;
}

/* Lists an entry for what has to happen to it next. */
static void schedule(Sky *sky, SkyEntry *entry) {
    const SkyColumn *column = &entry->column;
    if (column->changed) buffer_free(&entry->encoded);
    if (column->in_doubt && !entry->scanning) {
        entry->scanning = true;
        ARRAY_PUSH(sky->scanning, entry);
    }
    if (column->changed && (!column->in_doubt || entry->stalled) && !entry->unannounced) {
        entry->unannounced = true;
        ARRAY_PUSH(sky->unannounced, entry);
    }
}

void sky_adopt_rules(Sky *sky) {
    /* A new block is nowhere yet, so only a change to an old one can move a height. */
    Registry old_cells = *sky->parts.registry;
    old_cells.blocks.count = sky->cell_count;
    bool in_doubt = sky_column_rules(&old_cells) != sky->rules;
    int64_t rules = sky_column_rules(sky->parts.registry);
    if (rules == sky->rules) return;
    sky->rules = rules;
    sky->cell_count = sky->parts.registry->blocks.count;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&sky->entries, &cursor));) {
        SkyEntry *entry = slot->value;
        entry->stored_id = 0;
        if (in_doubt && entry->column.edited.count) sky_column_doubt(unpacked(entry));
        if (entry->ready) schedule(sky, entry);
    }
}

static void run_load(Job *job, int worker) {
    SkyEntry *entry = (SkyEntry *)job;
    Sky *sky = entry->sky;
    const WorldParts *parts = &sky->parts;
    StoredColumn stored;
    Error error;
    entry->unreadable = !parts->store->read_column(parts->store, entry->pos, sky->rules, &stored, &error);
    entry->is_out_of_reach = stored.is_out_of_reach;
    if (entry->is_out_of_reach) {
        stored_column_free(&stored);
        return;
    }
    if (entry->unreadable)
        log_error("cannot read the sky heights of column %d %d: %s", entry->pos.x, entry->pos.z, error.text);
    sky_column_load(&entry->column, entry->pos, parts->registry, parts->generator,
                    &sky->worker_codecs[worker], entry->unreadable ? NULL : &stored);
    entry->stored_id = stored.sky.journal_id;
    stored_column_free(&stored);
    pack(entry, &sky->worker_codecs[worker]);
}

static void finish_load(Job *job) {
    SkyEntry *entry = (SkyEntry *)job;
    entry->postponed = entry->is_out_of_reach;
    entry->ready = !entry->postponed;
    if (entry->ready) schedule(entry->sky, entry);
    for (size_t i = 0; i < entry->awaiting.count; i++)
        entry->awaiting.items[i]->finish(entry->awaiting.items[i]);
    ARRAY_FREE(entry->awaiting);
}

static void resume(SkyEntry *entry) {
    if (entry->postponed) job_pool_submit(entry->sky->parts.jobs, &entry->load, false);
    entry->postponed = false;
}

SkyEntry *sky_hold(Sky *sky, ChunkPos pos) {
    SkyEntry *entry = chunk_map_get(&sky->entries, chunk_column(pos));
    if (!entry) {
        entry = mem_alloc(sizeof *entry);
        entry->load = (Job){.run = run_load, .finish = finish_load};
        entry->sky = sky;
        entry->pos = chunk_column(pos);
        chunk_map_put(&sky->entries, entry->pos, entry);
        job_pool_submit(sky->parts.jobs, &entry->load, false);
    }
    entry->holders++;
    return entry;
}

void sky_release(SkyEntry *entry) { entry->holders--; }

SkyEntry *sky_find(const Sky *sky, ChunkPos pos) { return chunk_map_get(&sky->entries, chunk_column(pos)); }

void sky_list_columns(const Sky *sky, ChunkList *list) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&sky->entries, &cursor));) ARRAY_PUSH(*list, slot->pos);
}

bool sky_is_ready(const SkyEntry *entry) { return entry->ready; }

void sky_await(SkyEntry *entry, Job *job) {
    ARRAY_PUSH(entry->awaiting, job);
    resume(entry);
}

void sky_hasten(SkyEntry *entry) { job_pool_hasten(entry->sky->parts.jobs, &entry->load); }

int32_t sky_ground_level(const SkyEntry *entry) { return entry->column.ground_level; }

bool sky_is_empty(const SkyEntry *entry, int32_t level) { return sky_column_is_empty(&entry->column, level); }

void sky_note_record(SkyEntry *entry, int32_t level) { sky_column_note_record(&entry->column, level); }

void sky_watch(SkyEntry *entry, ColumnWatcher *watcher) { ARRAY_PUSH(entry->watchers, watcher); }

void sky_unwatch(SkyEntry *entry, const ColumnWatcher *watcher) {
    size_t at = 0;
    while (entry->watchers.items[at] != watcher) at++;
    entry->watchers.items[at] = entry->watchers.items[--entry->watchers.count];
}

ColumnWatcher *sky_next_watcher(const SkyEntry *entry, size_t *cursor) {
    return *cursor < entry->watchers.count ? entry->watchers.items[(*cursor)++] : NULL;
}

int32_t sky_height(const Sky *sky, BlockPos block) {
    LocalPos local = block_local(block);
    return unpacked(entry_of(sky, block_chunk(block)))->maps->heights.y[local.z * CHUNK_EDGE + local.x];
}

void sky_follow(SkyEntry *entry, const JournalEntry *journal_entry) {
    sky_column_follow(unpacked(entry), journal_entry);
    schedule(entry->sky, entry);
}

void sky_advance(Sky *sky, World *world) {
    int scans = 0, loads = 0;
    for (size_t i = sky->scanning.count; i-- > 0 && scans < SCANS_PER_ADVANCE && loads < LOADS_AHEAD;) {
        SkyEntry *entry = sky->scanning.items[i];
        SkyColumn *column = &entry->column;
        for (; column->in_doubt && scans < SCANS_PER_ADVANCE; scans++) {
            ChunkPos pos = sky_column_next_chunk(column);
            Presence presence = world_want(world, pos, false);
            entry->stalled = presence == PRESENCE_UNREADABLE;
            loads += presence == PRESENCE_LOADING;
            if (presence != PRESENCE_READY) break;
            sky_column_scan(column, world_cells(world, pos));
        }
        if (!column->in_doubt) {
            entry->scanning = entry->stalled = false;
            ARRAY_REMOVE(sky->scanning, i, 1);
        }
        schedule(sky, entry);
    }
}

bool sky_is_scanning(const Sky *sky, const ChunkMap *columns) {
    for (size_t i = 0; i < sky->scanning.count; i++) {
        const SkyEntry *entry = sky->scanning.items[i];
        if (!entry->stalled && (!columns || chunk_map_get(columns, entry->pos))) return true;
    }
    return false;
}

bool sky_take_change(Sky *sky, ChunkPos *column, LocalBox *area) {
    if (!sky->unannounced.count) return false;
    SkyEntry *entry = sky->unannounced.items[--sky->unannounced.count];
    entry->unannounced = entry->column.changed = false;
    *column = entry->pos;
    *area = entry->column.changed_area;
    return true;
}

Message sky_message(Sky *sky, ChunkPos pos, LocalBox area) {
    SkyEntry *entry = entry_of(sky, pos);
    Message message = {.type = MSG_SKY, .sky = {.column = entry->pos, .area = area}};
    if (!memcmp(&area, &WHOLE_CHUNK, sizeof area)) {
        message.sky.encoded = encoded(entry, &sky->codec);
    } else {
        buffer_truncate(&sky->part, 0);
        sky_encode(&sky->codec, &unpacked(entry)->maps->heights, area, &sky->part);
        message.sky.encoded = buffer_span(&sky->part);
    }
    return message;
}

static bool is_worth_saving(const Sky *sky, const SkyEntry *entry) {
    return entry->column.journal_id > entry->stored_id && !entry->column.in_doubt && !entry->unreadable &&
           !writer_status(sky->parts.writer)->failing;
}

static void drop(Sky *sky, SkyEntry *entry) {
    if (is_worth_saving(sky, entry)) {
        encoded(entry, &sky->codec);
        ARRAY_PUSH(writer_batch(sky->parts.writer)->skies,
                   (SkyRecord){entry->pos, entry->column.journal_id, sky->rules, entry->encoded});
    } else {
        buffer_free(&entry->encoded);
    }
    sky_column_free(&entry->column);
    buffer_free(&entry->surface);
    ARRAY_FREE(entry->watchers);
    free(entry);
}

static bool sweep_entry(void *context, ChunkPos pos, void *value) {
    (void)pos;
    Sky *sky = context;
    SkyEntry *entry = value;
    if (entry->postponed && !entry->holders) {
        drop(sky, entry);
        return false;
    }
    resume(entry);
    if (!entry->ready || entry->scanning || entry->unannounced) return true;
    if (entry->column.maps && ++entry->idle_sweeps > UNPACKED_SWEEPS && sky->packs_left-- > 0)
        pack(entry, &sky->codec);
    if (entry->holders) return true;
    if (is_worth_saving(sky, entry) && sky->saves_left-- <= 0) return true;
    drop(sky, entry);
    return false;
}

void sky_sweep(Sky *sky) {
    sky->saves_left = SAVES_PER_SWEEP;
    sky->packs_left = PACKS_PER_SWEEP;
    chunk_map_filter(&sky->entries, sweep_entry, sky);
}

void sky_destroy(Sky *sky) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&sky->entries, &cursor));) drop(sky, slot->value);
    chunk_map_free(&sky->entries);
    ARRAY_FREE(sky->scanning);
    ARRAY_FREE(sky->unannounced);
    buffer_free(&sky->part);
    chunk_codec_free(&sky->codec);
    for (int i = 0; i < JOB_WORKERS_MAX; i++) chunk_codec_free(&sky->worker_codecs[i]);
    free(sky);
}
