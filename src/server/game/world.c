#include "server/game/world.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/world/chunk_map.h"
#include "server/game/chunk_loader.h"
#include "server/game/sky.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

enum {
    SWEEP_TICKS = TICKS_PER_SECOND / 2,
    UNWANTED_TICKS = 5 * TICKS_PER_SECOND,
    /* The journal already makes a change safe. Rewriting the chunk only shortens its next load. */
    REWRITE_TICKS = 30 * TICKS_PER_SECOND,
    REWRITES_PER_SWEEP = 64,
};

typedef struct Entry {
    Presence presence;
    /* Its load is passed over, or a server that falls behind would work for players long gone, and never
     * catch up. */
    atomic_bool is_abandoned;
    ChunkRecord record; /* Its bytes are empty while `cells` is newer. */
    Chunk *cells;
    BlockDataList block_data;
    Buffer entities;
    bool unsaved, was_generated;
    int64_t unsaved_since, wanted_at; /* Ticks. */
    int64_t batch_id;                 /* Until this lands, loading the chunk again would miss something. */
} Entry;

struct World {
    WorldParts parts;
    WorldView view;
    ChunkMap entries;
    Sky *sky;
    Entry *last_read;
    int64_t tick;
    int rewrites_left;
    size_t most_loaded;
    void (*changed)(void *context, ChunkPos pos);
    void *changed_context;
    ChunkCodec codec, worker_codecs[JOB_WORKERS_MAX];
};

typedef struct LoadJob {
    Job job;
    World *world;
    const Entry *entry;
    ChunkPos pos;
    bool ok, was_skipped;
    LoadedChunk loaded;
    Error error;
} LoadJob;

static void run_load(Job *job, int worker) {
    LoadJob *load = (LoadJob *)job;
    World *world = load->world;
    load->was_skipped = atomic_load(&load->entry->is_abandoned);
    if (load->was_skipped) return;
    load->ok = chunk_load(world->parts.store, world->parts.generator, &world->worker_codecs[worker],
                          load->pos, &load->loaded, &load->error);
}

static void finish_skipped(LoadJob *load) {
    World *world = load->world;
    if (!atomic_load(&load->entry->is_abandoned)) {
        job_pool_submit(world->parts.jobs, &load->job, true);
        return;
    }
    free(chunk_map_remove(&world->entries, load->pos));
    sky_release(world->sky, load->pos);
    free(load);
}

static void finish_load(Job *job) {
    LoadJob *load = (LoadJob *)job;
    if (load->was_skipped) {
        finish_skipped(load);
        return;
    }
    World *world = load->world;
    Writer *writer = world->parts.writer;
    Entry *entry = chunk_map_get(&world->entries, load->pos);
    entry->presence = load->ok ? PRESENCE_READY : PRESENCE_UNREADABLE;
    entry->wanted_at = world->tick;
    if (!load->ok) {
        log_error("cannot read chunk %d %d %d: %s", load->pos.x, load->pos.y, load->pos.z, load->error.text);
    } else if (writer_status(writer)->failing && !load->loaded.was_damaged) {
        /* It can be made again, so it is not worth queueing while the disk is full. */
        entry->unsaved = load->loaded.needs_saving;
    } else {
        loaded_chunk_save(&load->loaded, writer_batch(writer));
        if (load->loaded.needs_saving) entry->batch_id = writer_newest_id(writer);
    }
    entry->record = load->loaded.record;
    entry->was_generated = load->loaded.was_generated;
    entry->block_data = load->loaded.block_data;
    entry->entities = load->loaded.entities;
    buffer_free(&load->loaded.damaged.encoded);
    free(load);
}

static Presence presence_of(const World *world, const Entry *entry) {
    bool awaits_sky = entry->presence == PRESENCE_READY && !sky_is_ready(world->sky, entry->record.pos);
    return awaits_sky ? PRESENCE_LOADING : entry->presence;
}

Presence world_want(World *world, ChunkPos pos, bool urgent) {
    Entry *entry = chunk_map_get(&world->entries, pos);
    if (!entry) {
        entry = mem_alloc(sizeof *entry);
        chunk_map_put(&world->entries, pos, entry);
        LoadJob *load = mem_alloc(sizeof *load);
        load->job = (Job){.run = run_load, .finish = finish_load};
        load->world = world;
        load->entry = entry;
        load->pos = pos;
        job_pool_submit(world->parts.jobs, &load->job, urgent);
        sky_hold(world->sky, pos);
    }
    if (entry->presence == PRESENCE_LOADING) atomic_store(&entry->is_abandoned, false);
    if (entry->presence != PRESENCE_UNREADABLE) entry->wanted_at = world->tick;
    return presence_of(world, entry);
}

Presence world_want_box(World *world, BlockBox box) {
    Presence all = PRESENCE_READY;
    ChunkBox chunks = box_chunks(box);
    FOR_BOX (ChunkPos, pos, chunks) {
        Presence one = world_want(world, pos, true);
        if (one != PRESENCE_READY && all != PRESENCE_UNREADABLE) all = one;
    }
    return all;
}

static Entry *ready_entry(World *world, ChunkPos pos) {
    if (world->last_read && chunk_pos_equal(world->last_read->record.pos, pos)) return world->last_read;
    Entry *entry = chunk_map_get(&world->entries, pos);
    if (!entry || presence_of(world, entry) != PRESENCE_READY) return NULL;
    return world->last_read = entry;
}

static Chunk *cells_of(World *world, Entry *entry) {
    Error error;
    if (!entry->cells)
        entry->cells = chunk_decode(&world->codec, buffer_span(&entry->record.encoded), &error);
    assert(entry->cells);
    return entry->cells;
}

static const ChunkRecord *record_of(World *world, Entry *entry) {
    if (!entry->record.encoded.size) chunk_encode(&world->codec, entry->cells, &entry->record.encoded);
    return &entry->record;
}

bool world_holds(const World *world, ChunkPos pos) { return chunk_map_get(&world->entries, pos); }

bool world_take_generated(World *world, ChunkPos pos) {
    Entry *entry = ready_entry(world, pos);
    assert(entry);
    bool was_generated = entry->was_generated;
    entry->was_generated = false;
    return was_generated;
}

Span world_encoded(World *world, ChunkPos pos) {
    Entry *entry = ready_entry(world, pos);
    assert(entry);
    return buffer_span(&record_of(world, entry)->encoded);
}

const Chunk *world_cells(World *world, ChunkPos pos) {
    Entry *entry = ready_entry(world, pos);
    assert(entry);
    return cells_of(world, entry);
}

static Cell cell_at(void *world, BlockPos block) {
    Entry *entry = ready_entry(world, block_chunk(block));
    return entry ? chunk_get(cells_of(world, entry), block_local(block)) : CELL_UNLOADED;
}

int64_t world_history_start_ms(const World *world) {
    return history_start_ms(world->parts.history_days, clock_unix_ms());
}

bool world_change(World *world, Change change, const char *actor, const PlayerKey *key) {
    Entry *entry = ready_entry(world, change.chunk);
    assert(entry);
    Chunk *cells = cells_of(world, entry);
    JournalEntry record = {
        .unix_ms = clock_unix_ms(), .change = change, .old_cell = chunk_get(cells, change.box.min)};
    bool one_cell = local_box_is_one_cell(change.box);
    if (!one_cell) record_of(world, entry);
    if (!chunk_fill(cells, change.box, change.cell)) return false;

    if (one_cell) buffer_free(&entry->record.encoded);
    record.old_chunk = entry->record.encoded;
    entry->record.encoded = (Buffer){0};
    record.id = entry->record.journal_id = ++world->parts.last_journal_id;
    text_copy(record.actor, sizeof record.actor, actor);
    record.has_key = key;
    if (key) record.actor_key = *key;
    ARRAY_PUSH(writer_batch(world->parts.writer)->journal, record);
    sky_follow(world->sky, &record);
    entry->batch_id = writer_newest_id(world->parts.writer);
    if (!entry->unsaved) entry->unsaved_since = world->tick;
    entry->unsaved = true;
    if (world->changed) world->changed(world->changed_context, change.chunk);
    return true;
}

void world_watch(World *world, void (*changed)(void *context, ChunkPos pos), void *context) {
    world->changed = changed;
    world->changed_context = context;
}

const BlockDataList *world_block_data(World *world, ChunkPos pos) {
    const Entry *entry = ready_entry(world, pos);
    assert(entry);
    return &entry->block_data;
}

static BlockData data_create(BlockPos block, BlockDataKind kind, Span bytes) {
    BlockData data = {.block = block, .kind = kind};
    if (bytes.size) buffer_append(&data.bytes, bytes.data, bytes.size);
    return data;
}

void world_set_block_data(World *world, BlockPos block, BlockDataKind kind, Span bytes) {
    Entry *entry = ready_entry(world, block_chunk(block));
    assert(entry);
    BlockDataList *list = &entry->block_data;
    for (size_t i = list->count; i-- > 0;) {
        if (!block_equal(list->items[i].block, block) ||
            (list->items[i].kind == BLOCK_DATA_MODS) != (kind == BLOCK_DATA_MODS))
            continue;
        buffer_free(&list->items[i].bytes);
        ARRAY_REMOVE(*list, i, 1);
        break;
    }
    if (bytes.size) ARRAY_PUSH(*list, data_create(block, kind, bytes));
    ARRAY_PUSH(writer_batch(world->parts.writer)->block_data, data_create(block, kind, bytes));
    entry->batch_id = writer_newest_id(world->parts.writer);
}

Span world_entities(World *world, ChunkPos pos) {
    const Entry *entry = ready_entry(world, pos);
    assert(entry);
    return buffer_span(&entry->entities);
}

void world_set_entities(World *world, ChunkPos pos, Span bytes) {
    Entry *entry = ready_entry(world, pos);
    assert(entry);
    if (bytes.size == entry->entities.size &&
        (!bytes.size || !memcmp(bytes.data, entry->entities.data, bytes.size)))
        return;
    EntityRecord record = {.pos = pos};
    buffer_append(&record.bytes, bytes.data, bytes.size);
    buffer_free(&entry->entities);
    buffer_append(&entry->entities, record.bytes.data, record.bytes.size);
    ARRAY_PUSH(writer_batch(world->parts.writer)->entities, record);
    entry->batch_id = writer_newest_id(world->parts.writer);
}

static void save(World *world, Entry *entry) {
    ARRAY_PUSH(writer_batch(world->parts.writer)->chunks, chunk_record_copy(record_of(world, entry)));
    entry->batch_id = writer_newest_id(world->parts.writer);
    entry->unsaved = false;
}

static void entry_destroy(Entry *entry) {
    buffer_free(&entry->record.encoded);
    chunk_destroy(entry->cells);
    block_data_free(&entry->block_data);
    buffer_free(&entry->entities);
    free(entry);
}

static bool sweep_entry(void *context, ChunkPos pos, void *value) {
    World *world = context;
    Entry *entry = value;
    const WriterStatus *storage = writer_status(world->parts.writer);
    bool unwanted = world->tick - entry->wanted_at > UNWANTED_TICKS;
    if (entry->presence == PRESENCE_LOADING) {
        atomic_store(&entry->is_abandoned, unwanted);
        return true;
    }
    if (entry->unsaved && !storage->failing) {
        bool due = unwanted || world->tick - entry->unsaved_since > REWRITE_TICKS;
        if (due && world->rewrites_left-- > 0) save(world, entry);
        return true;
    }
    if (!unwanted || entry->batch_id > storage->committed_id) return true;
    entry_destroy(entry);
    sky_release(world->sky, pos);
    return false;
}

void world_tick(World *world) {
    writer_batch(world->parts.writer)->forget_before_ms = world_history_start_ms(world);
    if (++world->tick % SWEEP_TICKS) return;
    world->most_loaded = MAX(world->most_loaded, world->entries.count);
    world->last_read = NULL;
    world->rewrites_left = REWRITES_PER_SWEEP;
    chunk_map_filter(&world->entries, sweep_entry, world);
    sky_sweep(world->sky);
    if (world->entries.count * 4 < world->most_loaded) {
        process_trim_memory();
        world->most_loaded = 0;
    }
}

World *world_create(WorldParts parts) {
    World *world = mem_alloc(sizeof *world);
    world->parts = parts;
    world->sky = sky_create(parts);
    world->view = (WorldView){parts.registry, cell_at, world};
    return world;
}

void world_destroy(World *world) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&world->entries, &cursor));) {
        Entry *entry = slot->value;
        assert(entry->presence != PRESENCE_LOADING);
        if (entry->unsaved) save(world, entry);
        entry_destroy(entry);
    }
    chunk_map_free(&world->entries);
    sky_destroy(world->sky);
    chunk_codec_free(&world->codec);
    for (int i = 0; i < JOB_WORKERS_MAX; i++) chunk_codec_free(&world->worker_codecs[i]);
    free(world);
}

const WorldView *world_view(const World *world) { return &world->view; }

Sky *world_sky(const World *world) { return world->sky; }

size_t world_loaded_count(const World *world) { return world->entries.count; }
