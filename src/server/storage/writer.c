#include "server/storage/writer.h"

#include "common/base/clock.h"
#include "common/base/thread.h"

#define RETRY_SECONDS 0.5

struct Writer {
    Store *store;
    Thread *thread;
    Batch open;
    WriterStatus seen;
    bool has_outage;
    Error outage;

    Monitor *monitor; /* Guards the rest. */
    ARRAY(Batch) queue;
    WriterStatus status;
    bool closing;
};

static void writer_main(void *argument) {
    Writer *writer = argument;
    thread_wake_gently();
    monitor_enter(writer->monitor);
    while (writer->queue.count || !writer->closing) {
        if (!writer->queue.count) {
            monitor_wait(writer->monitor);
            continue;
        }
        Batch batch = writer->queue.items[0];
        int64_t id = batch.id;
        bool last_chance = writer->closing;
        monitor_leave(writer->monitor);
        Error error;
        double started_at = clock_seconds();
        bool landed = writer->store->commit(writer->store, &batch, &error);
        double seconds = clock_seconds() - started_at;
        if (landed) batch_free(&batch);

        monitor_enter(writer->monitor);
        writer->status.failing = !landed;
        monitor_wake_all(writer->monitor);
        if (landed) {
            writer->status.committed_id = id;
            histogram_add(&writer->status.commit_times, seconds);
            ARRAY_REMOVE(writer->queue, 0, 1);
            continue;
        }
        writer->status.failure = error;
        writer->status.failures++;
        writer->status.is_fenced_out =
            writer->store->is_fenced_out && writer->store->is_fenced_out(writer->store);
        if (last_chance || writer->status.is_fenced_out) break;
        if (!writer->closing) monitor_wait_for(writer->monitor, RETRY_SECONDS);
    }
    monitor_leave(writer->monitor);
}

Writer *writer_create(Store *store, int64_t last_batch_id) {
    Writer *writer = mem_alloc(sizeof *writer);
    writer->store = store;
    writer->open.id = last_batch_id + 1;
    writer->seen.committed_id = writer->status.committed_id = last_batch_id;
    writer->monitor = monitor_create();
    writer->thread = thread_start(writer_main, writer);
    return writer;
}

bool writer_close(Writer *writer, Error *error) {
    writer_submit(writer);
    monitor_enter(writer->monitor);
    writer->closing = true;
    monitor_wake_all(writer->monitor);
    monitor_leave(writer->monitor);
    thread_join(writer->thread);

    bool complete = !writer->queue.count;
    if (!complete) *error = writer->status.failure;
    for (size_t i = 0; i < writer->queue.count; i++) batch_free(&writer->queue.items[i]);
    ARRAY_FREE(writer->queue);
    monitor_destroy(writer->monitor);
    free(writer);
    return complete;
}

Batch *writer_batch(Writer *writer) { return &writer->open; }

void writer_submit(Writer *writer) {
    if (batch_is_empty(&writer->open)) return;
    monitor_enter(writer->monitor);
    ARRAY_PUSH(writer->queue, writer->open);
    if (!writer->status.failing) monitor_wake_all(writer->monitor);
    monitor_leave(writer->monitor);
    writer->open = (Batch){.id = writer->open.id + 1};
}

void writer_set_outage(Writer *writer, const Error *cause) {
    writer->has_outage = cause != NULL;
    if (cause) writer->outage = *cause;
}

void writer_poll(Writer *writer) { writer_wait(writer, 0); }

void writer_wait(Writer *writer, int64_t batch_id) {
    monitor_enter(writer->monitor);
    while (writer->status.committed_id < batch_id && !writer->status.failing) monitor_wait(writer->monitor);
    writer->seen = writer->status;
    monitor_leave(writer->monitor);
    if (!writer->has_outage || writer->seen.failing) return;
    writer->seen.failing = true;
    writer->seen.failure = writer->outage;
}

const WriterStatus *writer_status(const Writer *writer) { return &writer->seen; }

int64_t writer_newest_id(const Writer *writer) { return writer->open.id - batch_is_empty(&writer->open); }

int64_t writer_backlog(const Writer *writer) { return writer->open.id - 1 - writer->seen.committed_id; }
