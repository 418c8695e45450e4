/** @file
 *  Shows on standard error how far a long job has come: a bar on a terminal, and elsewhere a plain line now
 *  and then. A job that ends within a second shows nothing.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Progress {
    const char *title, *unit;
    double total, started_at, next_at;
    int64_t done;
    int columns; /**< 0 unless standard error is a terminal. */
    bool shown;
} Progress;

/** As in `progress_start("checking", "chunks", count)`. `total` is 0 if it is not known, and may be changed
 *  later. The texts must last until progress_end(). */
Progress progress_start(const char *title, const char *unit, double total);

/** Cheap enough to call for every item. */
void progress_update(Progress *progress, int64_t done);

/** Clears the bar, so that something else can be printed. The next update draws it again. */
void progress_hide(Progress *progress);

/** Call before printing the result, whether or not the job got to its end. */
void progress_end(Progress *progress);
