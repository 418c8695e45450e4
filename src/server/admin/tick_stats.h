/** @file
 *  How long the ticks of the last five minutes took.
 */
#pragma once

#include "common/protocol/messages.h"

enum {
    TICK_STATS_SECONDS = 10,
    TICK_STATS_SECONDS_MAX = 300,
    /** With room for ticks that were late, and made up for. */
    TICK_STATS_KEPT = (TICK_STATS_SECONDS_MAX + TICK_STATS_SECONDS) * TICKS_PER_SECOND,
};

/** Start with only `started_at` set. */
typedef struct TickStats {
    double started_at;
    size_t count;
    struct {
        double at, busy_ms;
    } ticks[TICK_STATS_KEPT];
} TickStats;

typedef struct TickSummary {
    double per_second, ms_p50, ms_p99, ms_max;
} TickSummary;

/** `busy_seconds` is all the time that the main thread did not sleep since the tick before. */
void tick_stats_add(TickStats *stats, double now, double busy_seconds);

/** Of the last `seconds`, which are at most TICK_STATS_SECONDS_MAX, or since the start if that is less. */
TickSummary tick_stats_summary(const TickStats *stats, double now, double seconds);
