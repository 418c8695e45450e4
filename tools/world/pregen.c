/* Generates and stores a box of chunks ahead of play. Chunks that are stored already are left as they are. */
#include "commands.h"
#include "progress.h"

#include "common/base/clock.h"
#include "common/base/jobs.h"
#include "common/base/json.h"
#include "common/base/process.h"
#include "common/base/thread.h"
#include "server/game/chunk_loader.h"
#include "server/storage/writer.h"

#include <inttypes.h>
#include <stdio.h>

/* A job makes chunks that lie above each other, which share their survey of the land. */
enum { JOB_CHUNKS = 8, JOBS_AHEAD = 32, BATCH_CHUNKS = 2048 };

typedef struct Pregen {
    const WorldFolder *world;
    Writer *writer;
    JobPool *jobs;
    ChunkCodec codecs[JOB_WORKERS_MAX];
    int64_t done, stored;
    Progress progress;
    bool failed;
    Error *error;
} Pregen;

typedef struct PregenJob {
    Job job;
    Pregen *pregen;
    ChunkPos lowest;
    int count, done;
    LoadedChunk loaded[JOB_CHUNKS];
    Error error;
} PregenJob;

static void run(Job *job, int worker) {
    PregenJob *work = (PregenJob *)job;
    const WorldFolder *world = work->pregen->world;
    for (ChunkPos pos = work->lowest; work->done < work->count; work->done++, pos.y++)
        if (!chunk_load(world->store, &world->generator, &work->pregen->codecs[worker], pos,
                        &work->loaded[work->done], &work->error))
            return;
}

static void finish(Job *job) {
    PregenJob *work = (PregenJob *)job;
    Pregen *pregen = work->pregen;
    for (int i = 0; i < work->done; i++) {
        loaded_chunk_save(&work->loaded[i], writer_batch(pregen->writer));
        pregen->stored += work->loaded[i].needs_saving;
        loaded_chunk_free(&work->loaded[i]);
    }
    pregen->done += work->done;
    if (work->done < work->count) {
        *pregen->error = work->error;
        pregen->failed = true;
    }
    free(work);
}

static void make_room(Pregen *pregen) {
    if (job_pool_pending(pregen->jobs) < JOBS_AHEAD) return;
    job_pool_wait(pregen->jobs);
    job_pool_collect(pregen->jobs);
    const Batch *batch = writer_batch(pregen->writer);
    if (batch->chunks.count >= BATCH_CHUNKS) {
        writer_wait(pregen->writer, batch->id - 1);
        writer_submit(pregen->writer);
    }
    progress_update(&pregen->progress, pregen->done);
}

/* Returns false if the work is to stop. */
static bool submit(Pregen *pregen, ChunkPos lowest, int count) {
    make_room(pregen);
    if (pregen->failed || writer_status(pregen->writer)->failing || process_stop_requested()) return false;
    PregenJob *work = mem_alloc(sizeof *work);
    *work = (PregenJob){
        .job = {.run = run, .finish = finish}, .pregen = pregen, .lowest = lowest, .count = count};
    job_pool_submit(pregen->jobs, &work->job, false);
    return true;
}

static void generate(Pregen *pregen, ChunkBox box) {
    ChunkBox floor = box;
    floor.max.y = floor.min.y;
    FOR_BOX (ChunkPos, column, floor)
        for (ChunkPos pos = column; pos.y <= box.max.y; pos.y += JOB_CHUNKS)
            if (!submit(pregen, pos, MIN(box.max.y - pos.y + 1, JOB_CHUNKS))) return;
}

static ChunkBox read_box(const Invocation *call) {
    const char *const *corners = args_values(call->args, "--box");
    if (!corners) args_reject(call->args, "pregen needs --box X Y Z X Y Z");
    return box_chunks(box_between(invocation_block(call, corners), invocation_block(call, corners + 3)));
}

static void check_usage(const Invocation *call) { read_box(call); }

static bool run_pregen(Invocation *call, Error *error) {
    const WorldFolder *world = call->world;
    ChunkBox box = read_box(call);
    double cpu_before = clock_process_cpu_seconds();
    Pregen pregen = {.world = world,
                     .writer = writer_create(world->store, world->summary.last_batch_id),
                     .jobs = job_pool_create(thread_core_count()),
                     .progress = progress_start("generating", "chunks", chunk_box_count(box)),
                     .error = error};
    process_catch_stop_signals();
    generate(&pregen, box);
    job_pool_destroy(pregen.jobs);
    progress_update(&pregen.progress, pregen.done);
    progress_end(&pregen.progress);
    for (int i = 0; i < JOB_WORKERS_MAX; i++) chunk_codec_free(&pregen.codecs[i]);
    if (!writer_close(pregen.writer, error)) return FAIL(error, "cannot store the chunks: %s", error->text);
    if (pregen.failed) return FAIL(error, "cannot read the world: %s", error->text);
    if ((double)pregen.done < pregen.progress.total)
        return FAIL(error, "stopped after %" PRId64 " chunks, which are stored; run it again to go on",
                    pregen.done);

    double cpu_seconds = clock_process_cpu_seconds() - cpu_before;
    if (!call->wants_json) {
        printf("%" PRId64 " chunks, %" PRId64 " of them new, in %.2f s of processor time\n", pregen.done,
               pregen.stored, cpu_seconds);
        return true;
    }
    Buffer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", true);
    json_integer(&json, "chunks", pregen.done);
    json_integer(&json, "new_chunks", pregen.stored);
    json_number(&json, "cpu_seconds", cpu_seconds);
    json_print(&json);
    return true;
}

const WorldCommand PREGEN_COMMAND = {
    .name = "pregen",
    .syntax = "WORLD",
    .help = "generate the land in --box ahead of play",
    .access = WORLD_MAKE,
    .options = (const Option[]){{"--box", "X Y Z X Y Z", "pregen, map: two opposite corners, in blocks"},
                                {"--seed", "N", "pregen: the seed, if the world is new"},
                                {"--set", "KEY=VALUE", "pregen: a server setting, such as generator=flat"},
                                {0}},
    .check_usage = check_usage,
    .run = run_pregen};
