#include "server/game/far/works.h"

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/world/chunk_map.h"
#include "server/game/chunk_loader.h"

/* One job at a time, and a short one, leaves the workers to the chunks that players wait for. */
enum { READS_PER_JOB = 16 };

/* A chunk that was changed. */
typedef struct Site {
    ChunkPos pos;
    bool is_stale; /* It has changed since it last joined the queue. */
    int64_t batch_id;
    Imprint *imprint;
    struct Site *next;
} Site;

/* A tile with sites under it. Level 0 is a column of chunks. */
typedef struct Node {
    WorksState state;
    bool may_be_stale;
    struct Node *parent, *children[4];
    Site *sites;
} Node;

typedef struct Read {
    Site *site;
    int64_t batch_id; /* The store has the change once this has landed. */
} Read;

struct Works {
    WorldParts parts;
    ChunkMap sites, nodes;
    uint64_t clock, versions;
    bool is_listed, is_busy;
    ARRAY(Read) queue;
    size_t queue_head;
    uint64_t requested, served;
    double seconds_spent;
    ChunkCodec codec; /* The running job's. */
};

static Node *node_at(const Works *works, FarPos pos) { return chunk_map_get(&works->nodes, far_key(pos)); }

static Node *make_node(Works *works, FarPos pos) {
    Node *lowest = node_at(works, pos), *child = NULL;
    for (int quadrant = 0; pos.level <= FAR_LEVEL_MAX && (child || !lowest); pos = far_parent(pos)) {
        Node *node = node_at(works, pos);
        bool is_new = !node;
        if (is_new) chunk_map_put(&works->nodes, far_key(pos), node = mem_alloc(sizeof *node));
        if (child) (node->children[quadrant] = child)->parent = node;
        else lowest = node;
        child = is_new ? node : NULL;
        quadrant = (pos.x & 1) + (pos.z & 1) * 2;
    }
    return lowest;
}

static FarPos column_of(ChunkPos pos) { return (FarPos){pos.x, pos.z, 0}; }

void works_note_change(Works *works, ChunkPos pos) {
    Node *node = make_node(works, column_of(pos));
    Site *site = chunk_map_get(&works->sites, pos);
    if (!site) {
        site = mem_duplicate(&(Site){.pos = pos, .next = node->sites}, sizeof *site);
        chunk_map_put(&works->sites, pos, node->sites = site);
    }
    site->is_stale = true;
    site->batch_id = writer_newest_id(works->parts.writer);
    for (works->clock++; node; node = node->parent) {
        node->state.edited_at = works->clock;
        node->may_be_stale = true;
    }
}

void works_doubt_all(Works *works) {
    works->clock++;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&works->sites, &cursor));)
        works_note_change(works, slot->pos);
}

typedef struct ListJob {
    Job job;
    Works *works;
    ChunkList list;
} ListJob;

static void run_list(Job *job, int worker) {
    (void)worker;
    ListJob *listing = (ListJob *)job;
    Store *store = listing->works->parts.store;
    Error error;
    if (!store->list_edited(store, &listing->list, &error))
        log_error("the far view will lack earlier builds, which cannot be listed: %s", error.text);
}

static void finish_list(Job *job) {
    ListJob *listing = (ListJob *)job;
    Works *works = listing->works;
    for (size_t i = 0; i < listing->list.count; i++) works_note_change(works, listing->list.items[i]);
    works->is_listed = true;
    works->is_busy = false;
    ARRAY_FREE(listing->list);
    free(listing);
}

bool works_are_listed(Works *works) {
    if (works->is_listed || works->is_busy) return works->is_listed;
    works->is_busy = true;
    ListJob listing = {.job = {.run = run_list, .finish = finish_list}, .works = works};
    job_pool_submit_background(works->parts.jobs, mem_duplicate(&listing, sizeof listing));
    return false;
}

/* Calls `visit` for a node and for all below it, but for those below a node that it declines. */
static void walk(Node *root, bool (*visit)(Node *node, void *context), void *context) {
    Node *stack[3 * FAR_LEVEL_MAX + 1] = {root};
    for (size_t count = root != NULL; count;) {
        Node *node = stack[--count];
        if (!visit(node, context)) continue;
        for (int i = 0; i < 4; i++)
            if (node->children[i]) stack[count++] = node->children[i];
    }
}

static bool queue_stale(Node *node, void *context) {
    Works *works = context;
    if (!node->may_be_stale) return false;
    node->may_be_stale = false;
    for (Site *site = node->sites; site; site = site->next) {
        if (!site->is_stale) continue;
        site->is_stale = false;
        ARRAY_PUSH(works->queue, (Read){site, site->batch_id});
        works->requested++;
    }
    return true;
}

uint64_t works_request(Works *works, FarPos pos) {
    walk(node_at(works, pos), queue_stale, works);
    return works->requested;
}

bool works_are_read(const Works *works, uint64_t ticket) { return works->served >= ticket; }

typedef struct ReadJob {
    Job job;
    Works *works;
    size_t count;
    struct {
        Site *site;
        bool is_read;
        Imprint *imprint;
    } reads[READS_PER_JOB];
    double seconds;
} ReadJob;

static bool read_imprint(Works *works, ChunkPos pos, Imprint **imprint) {
    const WorldParts *parts = &works->parts;
    LoadedChunk loaded;
    Error error;
    Chunk *present;
    if (!chunk_load_cells(parts->store, parts->generator, &works->codec, pos, &loaded, &present, &error))
        return false;
    Chunk *generated = generator_make(parts->generator, pos);
    *imprint = imprint_take(parts->registry, pos, generated, present);
    chunk_destroy(generated);
    chunk_destroy(present);
    loaded_chunk_free(&loaded);
    return true;
}

static void run_read(Job *job, int worker) {
    (void)worker;
    ReadJob *reading = (ReadJob *)job;
    double started_at = clock_thread_cpu_seconds();
    for (size_t i = 0; i < reading->count; i++)
        reading->reads[i].is_read =
            read_imprint(reading->works, reading->reads[i].site->pos, &reading->reads[i].imprint);
    reading->seconds = clock_thread_cpu_seconds() - started_at;
}

static void replace_imprint(Works *works, Site *site, Imprint *imprint) {
    if (!imprint_equal(site->imprint, imprint)) {
        works->versions++;
        for (Node *node = node_at(works, column_of(site->pos)); node; node = node->parent)
            node->state.version = works->versions;
    }
    imprint_release(site->imprint);
    site->imprint = imprint;
}

/* A chunk that cannot be read keeps its last imprint. Whoever comes near it is told why. */
static void finish_read(Job *job) {
    ReadJob *reading = (ReadJob *)job;
    Works *works = reading->works;
    for (size_t i = 0; i < reading->count; i++)
        if (reading->reads[i].is_read)
            replace_imprint(works, reading->reads[i].site, reading->reads[i].imprint);
    works->served += reading->count;
    works->seconds_spent += reading->seconds;
    works->is_busy = false;
    free(reading);
}

void works_update(Works *works) {
    if (works->is_busy) return;
    const WriterStatus *storage = writer_status(works->parts.writer);
    ReadJob reading = {.job = {.run = run_read, .finish = finish_read}, .works = works};
    for (; works->queue_head < works->queue.count && reading.count < READS_PER_JOB; works->queue_head++) {
        Read read = works->queue.items[works->queue_head];
        if (read.batch_id > storage->committed_id) {
            if (!storage->failing) break;
            /* The far view does not wait for a full disk, and looks again later. */
            works_note_change(works, read.site->pos);
        }
        reading.reads[reading.count++].site = read.site;
    }
    if (!reading.count) return;
    if (works->queue_head * 2 >= works->queue.count) {
        ARRAY_REMOVE(works->queue, 0, works->queue_head);
        works->queue_head = 0;
    }
    works->is_busy = true;
    job_pool_submit_background(works->parts.jobs, mem_duplicate(&reading, sizeof reading));
}

static bool gather_imprints(Node *node, void *context) {
    ImprintList *list = context;
    for (Site *site = node->sites; site; site = site->next)
        if (site->imprint) ARRAY_PUSH(*list, imprint_hold(site->imprint));
    return node->state.version;
}

void works_gather(const Works *works, FarPos pos, ImprintList *list) {
    walk(node_at(works, pos), gather_imprints, list);
}

WorksState works_state(const Works *works, FarPos pos) {
    const Node *node = node_at(works, pos);
    return node ? node->state : (WorksState){0};
}

bool works_are_busy(const Works *works) { return works->is_busy; }

uint64_t works_clock(const Works *works) { return works->clock; }

double works_seconds_spent(const Works *works) { return works->seconds_spent; }

Works *works_create(WorldParts parts) { return mem_duplicate(&(Works){.parts = parts}, sizeof(Works)); }

void works_destroy(Works *works) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&works->sites, &cursor));) {
        imprint_release(((Site *)slot->value)->imprint);
        free(slot->value);
    }
    for (size_t cursor = 0; (slot = chunk_map_next(&works->nodes, &cursor));) free(slot->value);
    chunk_map_free(&works->sites);
    chunk_map_free(&works->nodes);
    ARRAY_FREE(works->queue);
    chunk_codec_free(&works->codec);
    free(works);
}
