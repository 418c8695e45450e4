/** @file
 *  Commits batches in order on a thread of its own, so that no tick waits for the disk. A batch that
 *  fails stays first in line and is tried again. One thread owns the writer.
 */
#pragma once

#include "common/base/histogram.h"
#include "server/storage/store.h"

typedef struct Writer Writer;

/** The writer's progress when writer_poll() last looked. */
typedef struct WriterStatus {
    int64_t committed_id;
    bool failing;
    bool is_fenced_out; /**< The world is another's now, so nothing more will land. */
    Error failure;
    uint64_t failures;
    Histogram commit_times; /**< Of those that landed. */
} WriterStatus;

/** `last_batch_id` is the newest that the store holds. The caller ends with writer_close(). */
Writer *writer_create(Store *store, int64_t last_batch_id);

/** Commits all that is left, and frees the writer. Returns false if something could not be stored. */
bool writer_close(Writer *writer, Error *error);

/** The batch that is being filled. It already has its id. */
Batch *writer_batch(Writer *writer);

/** Hands the batch over, unless it is empty, and starts the next. */
void writer_submit(Writer *writer);

/** Makes the status one of failing for this cause, whether or not a commit is waiting. NULL ends that. */
void writer_set_outage(Writer *writer, const Error *cause);

/** Refreshes what writer_status() returns. */
void writer_poll(Writer *writer);

const WriterStatus *writer_status(const Writer *writer);

/** The id that has to land for all that was written so far to be safe. */
int64_t writer_newest_id(const Writer *writer);

/** Counts the batches that were submitted and had not landed at the last poll. */
int64_t writer_backlog(const Writer *writer);

/** Waits until a submitted batch has landed or a commit has failed, then polls. */
void writer_wait(Writer *writer, int64_t batch_id);
