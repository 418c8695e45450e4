#include "server/game/far/works.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/world/chunk_map.h"
#include "server/game/chunk_loader.h"
#include "server/game/far/site_tree.h"

enum {
    /* One job at a time, and a short one, leaves the workers to the chunks that players wait for. */
    READS_PER_JOB = 16,
    /* So many wait for a job of their own, unless an order takes them along. */
    NOTES_PER_JOB = 1024,
    MARKS_OVER_BUDGET = 8,
    /* What a region counts for by itself, so that the idle ones stay few. */
    REGION_BYTES = 16 << 10,
};

typedef enum Listing { UNLISTED, LISTED_IN_PART, LISTED } Listing;

typedef struct Region {
    FarPos pos;
    int holders;
    bool is_edited;    /* Since it was made. */
    bool is_untouched; /* It is known to have no changed chunk. */
    int64_t batch_id;  /* The store has all its changes once this has landed. */
    size_t bytes;      /* Of the tree, after the last job. */
    /* These are the running job's. */
    SiteTree *tree;
    Listing listing;
    bool has_failed_to_list; /* The last time. */
    uint64_t misread_at;     /* The moment of the tree after a chunk last could not be read. */
} Region;

/* Says that a chunk has changed. */
typedef struct Note {
    ChunkPos pos;
    int64_t batch_id;
    Region *region; /* Only in a job. */
} Note;

typedef struct Order {
    Gathering gathering;
    Region *region;
    int64_t batch_id;
    uint64_t asked_at; /* A moment of the tree, or 0 until a job has seen it. */
    bool is_done;
} Order;

typedef ARRAY(Note) Notes;
typedef ARRAY(Order) Orders;
typedef ARRAY(SiteTree *) Trees;

struct Works {
    WorldParts parts;
    GatheringReceiver *receive;
    void *context;
    ChunkMap regions;     /* By far_key(). */
    ARRAY(Region *) idle; /* Those that nobody holds, the longest first. */
    Notes notes;          /* That no tree knows of yet, oldest first. */
    Orders orders;
    Trees discarded;
    size_t bytes, budget_bytes;
    bool is_busy;
    double seconds_spent;
    ChunkCodec codec; /* The running job's. */
};

typedef struct WorksJob {
    Job job;
    Works *works;
    Notes notes;
    Orders orders;
    Trees discarded;
    bool is_over_budget;
    bool has_failed_to_list; /* A database that does not answer is waited for only once. */
    double seconds;
} WorksJob;

static Region *region_at(const Works *works, FarPos pos) {
    return chunk_map_get(&works->regions, far_key(far_tile_at(far_origin(pos), FAR_LEVEL_MAX)));
}

static Region *region_of(const Works *works, ChunkPos pos) {
    return region_at(works, (FarPos){pos.x, pos.z, 0});
}

void works_hold(Works *works, FarPos pos) {
    Region *region = region_at(works, pos);
    if (!region) {
        region = mem_alloc(sizeof *region);
        *region = (Region){.pos = far_tile_at(far_origin(pos), FAR_LEVEL_MAX),
                           .batch_id = writer_newest_id(works->parts.writer),
                           .tree = site_tree_create()};
        chunk_map_put(&works->regions, far_key(region->pos), region);
        works->bytes += REGION_BYTES;
    } else if (!region->holders) {
        size_t at = works->idle.count - 1;
        while (works->idle.items[at] != region) at--;
        ARRAY_REMOVE(works->idle, at, 1);
    }
    region->holders++;
}

void works_release(Works *works, FarPos pos) {
    Region *region = region_at(works, pos);
    if (!--region->holders) ARRAY_PUSH(works->idle, region);
}

void works_note_change(Works *works, ChunkPos pos) {
    Region *region = region_of(works, pos);
    if (!region) return;
    region->is_edited = true;
    region->is_untouched = false;
    region->batch_id = writer_newest_id(works->parts.writer);
    ARRAY_PUSH(works->notes, (Note){pos, region->batch_id, NULL});
}

static void count_bytes(Works *works, Region *region, size_t bytes) {
    works->bytes = works->bytes - region->bytes + bytes;
    region->bytes = bytes;
}

static void discard_tree(Works *works, Region *region) {
    ARRAY_PUSH(works->discarded, region->tree);
    count_bytes(works, region, 0);
}

void works_start_over(Works *works) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&works->regions, &cursor));) {
        Region *region = slot->value;
        discard_tree(works, region);
        region->tree = site_tree_create();
        region->listing = UNLISTED;
        region->misread_at = 0;
    }
    for (size_t i = 0; i < works->orders.count; i++)
        works->orders.items[i].gathering.version = works->orders.items[i].asked_at = 0;
}

void works_gather(Works *works, FarPos pos, uint64_t known_version) {
    Region *region = region_at(works, pos);
    if (region->is_untouched) works->receive(works->context, &(Gathering){.pos = pos});
    else
        ARRAY_PUSH(works->orders, (Order){.gathering = {.pos = pos, .version = known_version},
                                          .region = region,
                                          .batch_id = region->batch_id});
}

static bool list_region(WorksJob *job, Region *region, Listing listing) {
    if (region->listing >= listing) return true;
    if (job->has_failed_to_list) return false;
    Store *store = job->works->parts.store;
    ChunkBox box = {block_chunk(far_origin(region->pos)), block_chunk(far_origin(region->pos))};
    box.max.x += (1 << FAR_LEVEL_MAX) - 1;
    box.max.z += (1 << FAR_LEVEL_MAX) - 1;
    ChunkList list = {0};
    Error error;
    bool ok = store->list_edited_in(store, box, &list, &error);
    if (ok) region->listing = listing;
    else if (!region->has_failed_to_list)
        log_error("the far view lacks earlier builds until they can be listed: %s", error.text);
    job->has_failed_to_list = region->has_failed_to_list = !ok;
    for (size_t i = 0; i < list.count; i++) site_tree_doubt(region->tree, list.items[i]);
    ARRAY_FREE(list);
    return ok;
}

/* A chunk that cannot be read keeps its last imprint until a later order. Whoever comes near is told why. */
static void read_imprint(const WorksJob *job, Region *region, ChunkPos pos) {
    SiteTree *tree = region->tree;
    const WorldParts *parts = &job->works->parts;
    LoadedChunk loaded;
    Error error;
    Chunk *present;
    if (!chunk_load_cells(parts->store, parts->generator, &job->works->codec, pos, &loaded, &present,
                          &error)) {
        site_tree_doubt(tree, pos);
        region->misread_at = site_tree_moment(tree);
        return;
    }
    Chunk *generated = generator_make(parts->generator, pos);
    Imprint *imprint = imprint_take(parts->registry, pos, generated, present);
    site_tree_put(tree, pos, job->is_over_budget ? imprint_simplify(imprint, MARKS_OVER_BUDGET) : imprint);
    chunk_destroy(generated);
    chunk_destroy(present);
    loaded_chunk_free(&loaded);
}

/* Later changes are left to a later order, or one would never end where chunks change faster than they are
 * read. */
static void serve(WorksJob *job, Order *order, int *reads_left) {
    Gathering *gathering = &order->gathering;
    SiteTree *tree = order->region->tree;
    gathering->is_behind |= !list_region(job, order->region, gathering->is_behind ? LISTED_IN_PART : LISTED);
    if (!order->asked_at) order->asked_at = site_tree_moment(tree);
    for (ChunkPos pos; *reads_left && site_tree_take_doubt(tree, gathering->pos, order->asked_at, &pos);
         --*reads_left)
        read_imprint(job, order->region, pos);
    order->is_done = !site_tree_has_doubt(tree, gathering->pos, order->asked_at);
    if (!order->is_done) return;
    gathering->is_behind |= order->region->misread_at > order->asked_at;
    uint64_t version = site_tree_version(tree, gathering->pos);
    if (version != gathering->version) site_tree_gather(tree, gathering->pos, &gathering->imprints);
    gathering->version = version;
}

static void free_trees(Trees *trees) {
    for (size_t i = 0; i < trees->count; i++) site_tree_destroy(trees->items[i]);
    ARRAY_FREE(*trees);
}

static void run_job(Job *base, int worker) {
    (void)worker;
    WorksJob *job = (WorksJob *)base;
    double started_at = clock_thread_cpu_seconds();
    free_trees(&job->discarded);
    for (size_t i = 0; i < job->notes.count; i++)
        site_tree_doubt(job->notes.items[i].region->tree, job->notes.items[i].pos);
    int reads_left = READS_PER_JOB;
    for (size_t i = 0; i < job->orders.count; i++) serve(job, &job->orders.items[i], &reads_left);
    job->seconds = clock_thread_cpu_seconds() - started_at;
}

static void take_stock(Works *works, Region *region) {
    count_bytes(works, region, site_tree_bytes(region->tree));
    region->is_untouched = region->listing == LISTED && !region->bytes && !region->is_edited;
}

/* Orders keep their turn, so that the nearest tile is read first and whole. */
static void finish_job(Job *base) {
    WorksJob *job = (WorksJob *)base;
    Works *works = job->works;
    for (size_t i = 0; i < job->notes.count; i++) take_stock(works, job->notes.items[i].region);
    Orders later = works->orders;
    works->orders = (Orders){0};
    for (size_t i = 0; i < job->orders.count; i++) {
        Order *order = &job->orders.items[i];
        take_stock(works, order->region);
        if (order->is_done) works->receive(works->context, &order->gathering);
        else ARRAY_PUSH(works->orders, *order);
    }
    for (size_t i = 0; i < later.count; i++) ARRAY_PUSH(works->orders, later.items[i]);
    ARRAY_FREE(later);
    works->seconds_spent += job->seconds;
    works->is_busy = false;
    ARRAY_FREE(job->notes);
    ARRAY_FREE(job->orders);
    free(job);
}

static void drop_idle_regions(Works *works) {
    while (works->idle.count && works->bytes > works->budget_bytes / 2) {
        Region *region = works->idle.items[0];
        ARRAY_REMOVE(works->idle, 0, 1);
        discard_tree(works, region);
        works->bytes -= REGION_BYTES;
        free(chunk_map_remove(&works->regions, far_key(region->pos)));
    }
}

static Notes take_stored_notes(Works *works, int64_t committed_id) {
    Notes stored = {0};
    size_t count = 0;
    for (; count < works->notes.count && works->notes.items[count].batch_id <= committed_id; count++) {
        Note note = works->notes.items[count];
        note.region = region_of(works, note.pos);
        if (note.region) ARRAY_PUSH(stored, note);
    }
    if (count) ARRAY_REMOVE(works->notes, 0, count);
    return stored;
}

/* The far view does not wait for a full disk. */
static Orders take_due_orders(Works *works, const WriterStatus *storage) {
    Orders due = {0};
    size_t waiting = 0;
    for (size_t i = 0; i < works->orders.count; i++) {
        Order order = works->orders.items[i];
        bool is_early = order.batch_id > storage->committed_id;
        order.gathering.is_behind |= is_early && storage->failing;
        if (is_early && !storage->failing) works->orders.items[waiting++] = order;
        else ARRAY_PUSH(due, order);
    }
    works->orders.count = waiting;
    return due;
}

void works_update(Works *works) {
    if (works->is_busy) return;
    drop_idle_regions(works);
    const WriterStatus *storage = writer_status(works->parts.writer);
    Orders orders = take_due_orders(works, storage);
    if (!orders.count && !works->discarded.count && works->notes.count < NOTES_PER_JOB) return;
    WorksJob job = {.job = {.run = run_job, .finish = finish_job},
                    .works = works,
                    .notes = take_stored_notes(works, storage->committed_id),
                    .orders = orders,
                    .discarded = works->discarded,
                    .is_over_budget = works->bytes > works->budget_bytes};
    if (!job.orders.count && !job.discarded.count && !job.notes.count) return;
    works->discarded = (Trees){0};
    works->is_busy = true;
    job_pool_submit_background(works->parts.jobs, mem_duplicate(&job, sizeof job));
}

bool works_are_busy(const Works *works) { return works->is_busy; }

double works_seconds_spent(const Works *works) { return works->seconds_spent; }

size_t works_bytes(const Works *works) { return works->bytes; }

Works *works_create(WorldParts parts, size_t budget_bytes, GatheringReceiver *receive, void *context) {
    Works works = {.parts = parts, .receive = receive, .context = context, .budget_bytes = budget_bytes};
    return mem_duplicate(&works, sizeof works);
}

void works_destroy(Works *works) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&works->regions, &cursor));) {
        discard_tree(works, slot->value);
        free(slot->value);
    }
    free_trees(&works->discarded);
    chunk_map_free(&works->regions);
    ARRAY_FREE(works->idle);
    ARRAY_FREE(works->notes);
    ARRAY_FREE(works->orders);
    chunk_codec_free(&works->codec);
    free(works);
}
