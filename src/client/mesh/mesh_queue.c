#include "client/mesh/mesh_queue.h"

#include "common/base/jobs.h"

enum { JOBS_AHEAD = 512 };

typedef struct MeshJob {
    Job job;
    MeshQueue *queue;
    MeshInput input;
    MeshResult result;
} MeshJob;

struct MeshQueue {
    ClientWorld *world;
    JobPool *jobs;
    Mesher meshers[JOB_WORKERS_MAX];
    ChunkMap waiting; /* A set. */
    ChunkMap newest;  /* The last MeshJob that was started for a chunk. Any other is stale. */
    ARRAY(MeshResult) results;
    size_t results_taken;
};

typedef struct Candidate {
    ChunkPos pos;
    double distance;
} Candidate;

static void run_mesh(Job *job, int worker) {
    MeshJob *work = (MeshJob *)job;
    work->result.mesh = mesher_run(&work->queue->meshers[worker], &work->input);
}

static void finish_mesh(Job *job) {
    MeshJob *work = (MeshJob *)job;
    MeshQueue *queue = work->queue;
    if (chunk_map_get(&queue->newest, work->result.pos) == work) {
        chunk_map_remove(&queue->newest, work->result.pos);
        ARRAY_PUSH(queue->results, work->result);
    } else {
        free(work->result.mesh.quads);
    }
    held_chunk_release(work->input.chunk);
    for (int face = 0; face < FACE_COUNT; face++) held_chunk_release(work->input.neighbours[face]);
    free(work);
}

static void start_mesh(MeshQueue *queue, Candidate candidate) {
    const ChunkMap *chunks = &queue->world->chunks;
    MeshJob *work = mem_alloc(sizeof *work);
    *work = (MeshJob){
        .job = {.run = run_mesh, .finish = finish_mesh}, .queue = queue, .result.pos = candidate.pos};
    work->input.registry = queue->world->registry;
    work->input.chunk = held_chunk_retain(chunk_map_get(chunks, candidate.pos));
    for (int face = 0; face < FACE_COUNT; face++)
        work->input.neighbours[face] =
            held_chunk_retain(chunk_map_get(chunks, chunk_beside(candidate.pos, face)));
    chunk_map_remove(&queue->waiting, candidate.pos);
    chunk_map_put(&queue->newest, candidate.pos, work);
    /* What is within arm's length is probably an edit. */
    job_pool_submit(queue->jobs, &work->job, candidate.distance < CHUNK_EDGE / 2.0);
}

static void take_stale(MeshQueue *queue) {
    ClientWorld *world = queue->world;
    for (size_t i = 0; i < world->updates.count * 7; i++) {
        ChunkPos pos = world->updates.items[i / 7].pos;
        if (i % 7) pos = chunk_beside(pos, (int)(i % 7) - 1);
        const HeldChunk *chunk = chunk_map_get(&world->chunks, pos);
        if (chunk && (chunk->cells->bits || chunk->cells->palette[0] != CELL_AIR)) {
            chunk_map_put(&queue->waiting, pos, queue);
            continue;
        }
        chunk_map_remove(&queue->waiting, pos);
        chunk_map_remove(&queue->newest, pos);
        ARRAY_PUSH(queue->results, (MeshResult){.pos = pos});
    }
    world->updates.count = 0;
}

static bool awaits_neighbour(const MeshQueue *queue, ChunkPos pos, Vec3 viewer, int view_distance) {
    for (int face = 0; face < FACE_COUNT; face++) {
        ChunkPos beside = chunk_beside(pos, face);
        if (!chunk_map_get(&queue->world->chunks, beside) &&
            chunk_distance(beside, viewer) < view_distance - CHUNK_EDGE / 2.0)
            return true;
    }
    return false;
}

static int nearer_first(const void *left, const void *right) {
    double a = ((const Candidate *)left)->distance, b = ((const Candidate *)right)->distance;
    return (a > b) - (a < b);
}

void mesh_queue_update(MeshQueue *queue, Vec3 viewer, int view_distance) {
    job_pool_collect(queue->jobs);
    take_stale(queue);
    ARRAY(Candidate) ready = {0};
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; queue->waiting.count && (slot = chunk_map_next(&queue->waiting, &cursor));)
        if (!awaits_neighbour(queue, slot->pos, viewer, view_distance))
            ARRAY_PUSH(ready, (Candidate){slot->pos, chunk_distance(slot->pos, viewer)});
    if (ready.items) qsort(ready.items, ready.count, sizeof *ready.items, nearer_first);
    for (size_t i = 0; i < ready.count && job_pool_pending(queue->jobs) < JOBS_AHEAD; i++)
        start_mesh(queue, ready.items[i]);
    ARRAY_FREE(ready);
}

void mesh_queue_finish(MeshQueue *queue, Vec3 viewer, int view_distance) {
    do {
        job_pool_wait(queue->jobs);
        mesh_queue_update(queue, viewer, view_distance);
    } while (job_pool_pending(queue->jobs));
}

bool mesh_queue_take(MeshQueue *queue, MeshResult *result) {
    if (queue->results_taken == queue->results.count) {
        queue->results_taken = queue->results.count = 0;
        return false;
    }
    *result = queue->results.items[queue->results_taken++];
    return true;
}

MeshQueue *mesh_queue_create(ClientWorld *world) {
    MeshQueue *queue = mem_alloc(sizeof *queue);
    queue->world = world;
    queue->jobs = job_pool_create(0);
    world->tracks_updates = true;
    return queue;
}

void mesh_queue_destroy(MeshQueue *queue) {
    if (!queue) return;
    job_pool_destroy(queue->jobs);
    for (MeshResult result; mesh_queue_take(queue, &result);) free(result.mesh.quads);
    for (int i = 0; i < JOB_WORKERS_MAX; i++) mesher_free(&queue->meshers[i]);
    chunk_map_free(&queue->waiting);
    chunk_map_free(&queue->newest);
    ARRAY_FREE(queue->results);
    free(queue);
}
