#include "progress.h"

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/process.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define QUIET_SECONDS 1.0
#define BAR_SECONDS 0.1
#define LINE_SECONDS 5.0

enum { BAR_WIDTH_MIN = 10, BAR_WIDTH_MAX = 40 };

Progress progress_start(const char *title, const char *unit, double total) {
    double now = clock_seconds();
    return (Progress){.title = title,
                      .unit = unit,
                      .total = total,
                      .started_at = now,
                      .next_at = now + QUIET_SECONDS,
                      .columns = process_terminal_columns()};
}

static double fraction_done(const Progress *progress) {
    return progress->total > 0 ? MIN((double)progress->done / progress->total, 1) : 0;
}

static void write_figures(const Progress *progress, double now, char *out, size_t size) {
    double fraction = fraction_done(progress);
    char left[48] = "";
    if (fraction > 0 && fraction < 1) {
        double seconds = (now - progress->started_at) * (1 - fraction) / fraction;
        if (seconds < 100) text_format(left, sizeof left, ", %.0f s left", MAX(seconds, 1));
        else if (seconds < 6000) text_format(left, sizeof left, ", %.0f min left", seconds / 60);
        else text_format(left, sizeof left, ", %.0f h left", seconds / 3600);
    }
    if (progress->total <= 0) text_format(out, size, "%" PRId64 " %s", progress->done, progress->unit);
    else
        text_format(out, size, "%" PRId64 " of %.0f %s (%d%%)%s", progress->done, progress->total,
                    progress->unit, (int)(100 * fraction), left);
}

static void show(Progress *progress, double now) {
    char figures[160], bar[BAR_WIDTH_MAX + 4] = "", line[320];
    write_figures(progress, now, figures, sizeof figures);
    /* The room for the figures is fixed, so that the bar keeps its length while they change. */
    int width = MIN(progress->columns - (int)strlen(progress->title) - 52, BAR_WIDTH_MAX);
    if (width >= BAR_WIDTH_MIN && progress->total > 0) {
        char cells[BAR_WIDTH_MAX];
        for (int i = 0; i < width; i++) cells[i] = i < (int)(fraction_done(progress) * width) ? '#' : '.';
        text_format(bar, sizeof bar, "[%.*s] ", width, cells);
    }
    text_format(line, sizeof line, "%s: %s%s", progress->title, bar, figures);
    if (progress->columns) fprintf(stderr, "\r%.*s\033[K", progress->columns - 1, line);
    else fprintf(stderr, "%s\n", line);
    progress->shown = true;
}

void progress_update(Progress *progress, int64_t done) {
    progress->done = done;
    double now = clock_seconds();
    if (now < progress->next_at) return;
    progress->next_at = now + (progress->columns ? BAR_SECONDS : LINE_SECONDS);
    show(progress, now);
}

void progress_hide(Progress *progress) {
    if (!progress->columns || !progress->shown) return;
    fputs("\r\033[K", stderr);
    progress->shown = false;
}

void progress_end(Progress *progress) {
    progress_hide(progress);
    /* A log should not end on a figure that is no longer true. */
    if (progress->shown && fraction_done(progress) == 1) show(progress, clock_seconds());
    progress->shown = false;
}
