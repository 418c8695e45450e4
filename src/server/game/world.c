#include "server/game/world.h"

#include "common/base/clock.h"
#include "common/base/expect.h"
#include "common/base/heap.h"
#include "common/base/log.h"
#include "common/base/process.h"
#include "common/base/text.h"
#include "common/world/chunk_map.h"
#include "common/world/chunk_peek.h"
#include "server/game/chunk_loader.h"
#include "server/game/openings.h"
#include "server/game/sky.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

enum {
    SWEEP_TICKS = TICKS_PER_SECOND / 2,
    UNWANTED_TICKS = 5 * TICKS_PER_SECOND,
    /* The journal already makes a change safe. Rewriting the chunk only shortens its next load. */
    REWRITE_TICKS = 30 * TICKS_PER_SECOND,
    REWRITES_PER_TICK = 24,
    OPENINGS_PER_ADVANCE = 128,
    GROWN_KEPT = 256,
    /* The chunks of such a box never share a slot among those that were read last. */
    RECENT_WIDTH = 64,
    RECENT_HEIGHT = 4,
    /* More than a few players have in view. */
    MANY_CHUNKS = 2000,
};

typedef struct LoadJob LoadJob;

typedef struct Entry {
    Presence presence;
    int pins, holders;
    bool unsaved, was_generated, was_air, has_stale_openings;
    int64_t wanted_at; /* A tick. */
    Chunk *cells;
    ChunkRecord record; /* Its bytes are empty while `cells` is newer. */
    Openings openings;
    SkyEntry *column;
    LoadJob *load; /* While it is loading. */
    BlockDataList block_data;
    Buffer entities;
    int64_t unsaved_since; /* A tick. */
    int64_t batch_id;      /* Until this lands, loading the chunk again would miss something. */
} Entry;

struct World {
    WorldParts parts;
    WorldView view;
    ChunkMap entries;
    ARRAY(Entry *) swept; /* All entries that are not loading. */
    size_t sweep_at, sweep_stride;
    ARRAY(ChunkPos) stale_openings;
    ChunkPos grown[GROWN_KEPT]; /* A ring of the held chunks whose openings grew last. */
    uint64_t grown_count;
    ARRAY(bool) was_opaque; /* By cell, when the openings were found. */
    Sky *sky;
    _Atomic int64_t tick; /* Workers read it. */
    int rewrites_left;
    size_t most_loaded;
    Error read_failure; /* Of the last load, so that an outage is logged once and not for each chunk. */
    void (*changed)(void *context, ChunkPos pos);
    void *changed_context;
    ChunkCodec codec, worker_codecs[JOB_WORKERS_MAX];
    ChunkPeek recent[RECENT_WIDTH * RECENT_WIDTH * RECENT_HEIGHT];
};

struct LoadJob {
    Job job;
    World *world;
    Entry *entry;
    ChunkPos pos;
    /* After this tick it is passed over, or a server that falls behind would work for players long gone, and
     * never catch up. */
    _Atomic int64_t wanted_until;
    bool is_urgent, has_run, ok, is_air;
    LoadedChunk loaded;
    Openings openings;
    Error error;
};

static bool is_air(const Chunk *cells) { return !cells->bits && cells->palette[0] == CELL_AIR; }

static bool is_abandoned(const LoadJob *load) { return load->world->tick > load->wanted_until; }

static void run_load(Job *job, int worker) {
    LoadJob *load = (LoadJob *)job;
    World *world = load->world;
    if (is_abandoned(load)) return;
    load->has_run = true;
    Chunk *cells;
    load->ok = chunk_load_cells(world->parts.store, world->parts.generator, &world->worker_codecs[worker],
                                load->pos, &load->loaded, &cells, &load->error);
    if (!load->ok) return;
    load->openings = openings_find(cells, world->parts.registry);
    load->is_air = is_air(cells);
    chunk_destroy(cells);
}

static void end_loading(World *world, Entry *entry, Presence presence) {
    entry->presence = presence;
    entry->wanted_at = world->tick;
    free(entry->load);
    entry->load = NULL;
    ARRAY_PUSH(world->swept, entry);
}

/* The column is ready. */
static void start_loading(World *world, Entry *entry) {
    if (!sky_is_empty(entry->column, entry->record.pos.y)) {
        job_pool_submit(world->parts.jobs, &entry->load->job, entry->load->is_urgent);
        return;
    }
    entry->cells = chunk_create(CELL_AIR);
    entry->openings = OPEN_AIR;
    end_loading(world, entry, PRESENCE_READY);
}

static void take_loaded(World *world, Entry *entry, LoadJob *load) {
    Writer *writer = world->parts.writer;
    if (!load->ok) {
        if (strcmp(load->error.text, world->read_failure.text) != 0)
            log_error("cannot read chunk %d %d %d: %s", load->pos.x, load->pos.y, load->pos.z,
                      load->error.text);
    } else if (writer_status(writer)->failing && !load->loaded.was_damaged) {
        /* It can be made again, so it is not worth queueing while the disk is full. */
        entry->unsaved = load->loaded.needs_saving;
    } else {
        loaded_chunk_save(&load->loaded, writer_batch(writer));
        if (load->loaded.needs_saving) entry->batch_id = writer_newest_id(writer);
    }
    error_set(&world->read_failure, "%s", load->ok ? "" : load->error.text);
    entry->record = load->loaded.record;
    entry->was_generated = load->loaded.was_generated;
    entry->block_data = load->loaded.block_data;
    entry->entities = load->loaded.entities;
    entry->openings = load->openings;
    entry->was_air = load->is_air;
    buffer_free(&load->loaded.damaged.encoded);
    end_loading(world, entry, load->ok ? PRESENCE_READY : PRESENCE_UNREADABLE);
}

/* Also called when the load has only waited for its column. */
static void finish_load(Job *job) {
    LoadJob *load = (LoadJob *)job;
    World *world = load->world;
    if (load->has_run) {
        take_loaded(world, load->entry, load);
    } else if (is_abandoned(load)) {
        sky_release(load->entry->column);
        free(chunk_map_remove(&world->entries, load->pos));
        free(load);
    } else if (!sky_is_ready(load->entry->column)) {
        end_loading(world, load->entry, PRESENCE_UNREADABLE);
    } else {
        start_loading(world, load->entry);
    }
}

static Entry *add_entry(World *world, ChunkPos pos) {
    Entry *entry = mem_alloc(sizeof *entry);
    chunk_map_put(&world->entries, pos, entry);
    entry->record.pos = pos;
    entry->column = sky_hold(world->sky, pos);
    LoadJob *load = entry->load = mem_alloc(sizeof *load);
    load->job = (Job){.run = run_load, .finish = finish_load};
    load->world = world;
    load->entry = entry;
    load->pos = pos;
    load->wanted_until = world->tick + UNWANTED_TICKS;
    if (sky_is_ready(entry->column)) start_loading(world, entry);
    else sky_await(entry->column, &load->job);
    return entry;
}

Presence world_want(World *world, ChunkPos pos, bool urgent) {
    Entry *entry = chunk_map_get(&world->entries, pos);
    if (!entry) entry = add_entry(world, pos);
    if (entry->presence == PRESENCE_READY) entry->wanted_at = world->tick;
    LoadJob *load = entry->load;
    if (!load) return entry->presence;
    atomic_store_explicit(&load->wanted_until, world->tick + UNWANTED_TICKS, memory_order_relaxed);
    if (urgent && !load->is_urgent) {
        load->is_urgent = true;
        if (sky_is_ready(entry->column)) job_pool_hasten(world->parts.jobs, &load->job);
        else sky_hasten(entry->column);
    }
    return PRESENCE_LOADING;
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

static Entry *ready_entry(const World *world, ChunkPos pos) {
    Entry *entry = chunk_map_get(&world->entries, pos);
    return entry && entry->presence == PRESENCE_READY ? entry : NULL;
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

void world_pin(World *world, ChunkPos pos) { ready_entry(world, pos)->pins++; }

void world_unpin(World *world, ChunkPos pos) {
    Entry *entry = ready_entry(world, pos);
    entry->pins--;
    entry->wanted_at = world->tick;
}

static void doubt_openings(World *world, Entry *entry) {
    if (!entry->has_stale_openings && entry->holders) ARRAY_PUSH(world->stale_openings, entry->record.pos);
    entry->has_stale_openings = true;
}

/* Openings that have only shrunk are kept. They are too wide then, which hides nothing. */
static void find_openings(World *world, Entry *entry) {
    if (!entry->has_stale_openings) return;
    entry->has_stale_openings = false;
    Openings found = openings_find(cells_of(world, entry), world->parts.registry);
    if (openings_include(&entry->openings, &found)) {
        openings_free(&found);
        return;
    }
    openings_free(&entry->openings);
    entry->openings = found;
    if (entry->holders) world->grown[world->grown_count++ % GROWN_KEPT] = entry->record.pos;
    ColumnWatcher *watcher;
    for (size_t cursor = 0; entry->holders && (watcher = sky_next_watcher(entry->column, &cursor));)
        watcher->openings_grew = true;
}

const Openings *world_hold(World *world, ChunkPos pos) {
    Entry *entry = ready_entry(world, pos);
    if (!entry->holders) find_openings(world, entry);
    entry->holders++;
    return &entry->openings;
}

void world_release(World *world, ChunkPos pos) { ready_entry(world, pos)->holders--; }

size_t world_stale_openings(const World *world, const ChunkPos **chunks) {
    *chunks = world->stale_openings.items;
    return world->stale_openings.count;
}

uint64_t world_grown_count(const World *world) { return world->grown_count; }

bool world_grown_chunk(const World *world, uint64_t number, ChunkPos *pos) {
    *pos = world->grown[number % GROWN_KEPT];
    return world->grown_count - number <= GROWN_KEPT;
}

void world_advance(World *world) {
    sky_advance(world->sky, world);
    size_t count = MIN(world->stale_openings.count, OPENINGS_PER_ADVANCE);
    for (size_t i = 0; i < count; i++) {
        Entry *entry = ready_entry(world, world->stale_openings.items[i]);
        if (entry) find_openings(world, entry);
    }
    if (count) ARRAY_REMOVE(world->stale_openings, 0, count);
}

/* Returns true if sight passes through some block that it did not before. */
static bool note_opacity(World *world) {
    const Registry *registry = world->parts.registry;
    bool has_cleared = false;
    for (size_t cell = 0; cell < registry->blocks.count; cell++) {
        bool is_opaque = block_is_opaque(&registry->blocks.items[cell]);
        if (cell == world->was_opaque.count) ARRAY_PUSH(world->was_opaque, is_opaque);
        has_cleared |= world->was_opaque.items[cell] && !is_opaque;
        world->was_opaque.items[cell] = is_opaque;
    }
    return has_cleared;
}

void world_adopt_content(World *world) {
    sky_adopt_rules(world->sky);
    if (!note_opacity(world)) return;
    for (size_t i = 0; i < world->swept.count; i++)
        if (world->swept.items[i]->presence == PRESENCE_READY) doubt_openings(world, world->swept.items[i]);
}

bool world_is_air(World *world, ChunkPos pos) {
    const Entry *entry = ready_entry(world, pos);
    return entry->cells ? is_air(entry->cells) : entry->was_air;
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

static ChunkPeek *recent_slot(World *world, BlockPos block) {
    unsigned column =
        chunk_peek_turn(block.z, RECENT_WIDTH) * RECENT_WIDTH + chunk_peek_turn(block.x, RECENT_WIDTH);
    return &world->recent[column * RECENT_HEIGHT + chunk_peek_turn(block.y, RECENT_HEIGHT)];
}

static void forget_recent(World *world, const Entry *entry) {
    ChunkPeek *recent = recent_slot(world, chunk_origin(entry->record.pos));
    if (recent->palette == entry->cells->palette) *recent = (ChunkPeek){0};
}

__attribute__((noinline)) static Cell read_afresh(World *world, BlockPos block) {
    ChunkPos pos = block_chunk(block);
    Entry *entry = ready_entry(world, pos);
    if (!entry) return CELL_UNLOADED;
    *recent_slot(world, block) = chunk_peek_of(pos, cells_of(world, entry));
    return chunk_get(entry->cells, block_local(block));
}

static Cell cell_at(void *world, BlockPos block) {
    Cell cell;
    return chunk_peek_read(recent_slot(world, block), block, &cell) ? cell : read_afresh(world, block);
}

void world_expect_chunk(World *world, Vec3 feet) {
    const ChunkPeek *slot = recent_slot(world, block_at(feet));
    mem_expect_line(slot);
    mem_expect_line(&slot->indices);
}

void world_expect_cells(World *world, Vec3 feet) {
    BlockPos block = block_at(feet);
    chunk_peek_expect(recent_slot(world, block), block);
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
    forget_recent(world, entry);
    if (!chunk_fill(cells, change.box, change.cell)) return false;

    if (one_cell) buffer_free(&entry->record.encoded);
    record.old_chunk = entry->record.encoded;
    entry->record.encoded = (Buffer){0};
    record.id = entry->record.journal_id = ++world->parts.last_journal_id;
    text_copy(record.actor, sizeof record.actor, actor);
    record.has_key = key;
    if (key) record.actor_key = *key;
    ARRAY_PUSH(writer_batch(world->parts.writer)->journal, record);
    sky_follow(entry->column, &record);
    const Registry *registry = world->parts.registry;
    if (!block_is_opaque(registry_block(registry, change.cell)) &&
        (!one_cell || block_is_opaque(registry_block(registry, record.old_cell))))
        doubt_openings(world, entry);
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
    sky_note_record(entry->column, entry->record.pos.y);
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
    sky_note_record(entry->column, pos.y);
    entry->batch_id = writer_newest_id(world->parts.writer);
}

static void save(World *world, Entry *entry) {
    ARRAY_PUSH(writer_batch(world->parts.writer)->chunks, chunk_record_copy(record_of(world, entry)));
    entry->batch_id = writer_newest_id(world->parts.writer);
    entry->unsaved = false;
}

static void drop_cells(World *world, Entry *entry) {
    if (!entry->cells) return;
    forget_recent(world, entry);
    entry->was_air = is_air(entry->cells);
    chunk_destroy(entry->cells);
    entry->cells = NULL;
}

static void entry_destroy(World *world, Entry *entry) {
    drop_cells(world, entry);
    buffer_free(&entry->record.encoded);
    openings_free(&entry->openings);
    block_data_free(&entry->block_data);
    buffer_free(&entry->entities);
    sky_release(entry->column);
    free(entry);
}

/* Returns false if the entry is to go. */
static bool sweep_entry(World *world, Entry *entry) {
    const WriterStatus *storage = writer_status(world->parts.writer);
    bool unwanted = !entry->pins && world->tick - entry->wanted_at > UNWANTED_TICKS;
    if (entry->unsaved && !storage->failing) {
        bool due = unwanted || world->tick - entry->unsaved_since > REWRITE_TICKS;
        if (due && world->rewrites_left-- > 0) save(world, entry);
        return true;
    }
    if (!unwanted) return true;
    if (!entry->holders) return entry->batch_id > storage->committed_id;
    if (entry->cells) record_of(world, entry);
    drop_cells(world, entry);
    return true;
}

/* Each tick takes its share of the entries, so that none takes long. */
static void sweep(World *world) {
    if (world->tick % SWEEP_TICKS == 0) {
        world->sweep_at = world->swept.count;
        world->sweep_stride = world->swept.count / SWEEP_TICKS + 1;
    }
    world->rewrites_left = REWRITES_PER_TICK;
    for (size_t left = world->sweep_stride; left && world->sweep_at; left--) {
        Entry *entry = world->swept.items[--world->sweep_at];
        if (sweep_entry(world, entry)) continue;
        world->swept.items[world->sweep_at] = world->swept.items[--world->swept.count];
        chunk_map_remove(&world->entries, entry->record.pos);
        entry_destroy(world, entry);
    }
}

static void tend_heap(World *world) {
    if (world->entries.count * 4 < world->most_loaded && world->tick % SWEEP_TICKS == SWEEP_TICKS - 1) {
        if (world->most_loaded >= MANY_CHUNKS) heap_use_small_pages();
        process_trim_memory();
        world->most_loaded = 0;
    } else if (world->entries.count >= MANY_CHUNKS) {
        heap_use_huge_pages();
    }
}

void world_tick(World *world) {
    writer_batch(world->parts.writer)->forget_before_ms = world_history_start_ms(world);
    world->tick++;
    world->most_loaded = MAX(world->most_loaded, world->entries.count);
    sweep(world);
    if (world->tick % SWEEP_TICKS == SWEEP_TICKS - 1) sky_sweep(world->sky);
    tend_heap(world);
}

World *world_create(WorldParts parts) {
    World *world = mem_alloc(sizeof *world);
    world->parts = parts;
    world->sky = sky_create(parts);
    world->view = (WorldView){parts.registry, cell_at, world};
    note_opacity(world);
    return world;
}

void world_destroy(World *world) {
    assert(world->swept.count == world->entries.count);
    for (size_t i = 0; i < world->swept.count; i++) {
        Entry *entry = world->swept.items[i];
        if (entry->unsaved) save(world, entry);
        entry_destroy(world, entry);
    }
    ARRAY_FREE(world->swept);
    ARRAY_FREE(world->stale_openings);
    ARRAY_FREE(world->was_opaque);
    chunk_map_free(&world->entries);
    sky_destroy(world->sky);
    chunk_codec_free(&world->codec);
    for (int i = 0; i < JOB_WORKERS_MAX; i++) chunk_codec_free(&world->worker_codecs[i]);
    free(world);
}

const WorldView *world_view(const World *world) { return &world->view; }

Sky *world_sky(const World *world) { return world->sky; }

size_t world_loaded_count(const World *world) { return world->entries.count; }
