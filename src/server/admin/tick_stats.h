/** @file
 *  How long the ticks of the last ten seconds took.
 */
#pragma once

#include "common/protocol/messages.h"

enum { TICK_STATS_SECONDS = 10, TICK_STATS_KEPT = 2 * TICK_STATS_SECONDS * TICKS_PER_SECOND };

/** Start with only `started_at` set. */
typedef struct TickStats {
    double started_at;
    size_t count;
    struct {
        double at, busy_ms;
    } ticks[TICK_STATS_KEPT];
} TickStats;

typedef struct TickSummary {
    double per_second, ms_p50, ms_p99;
} TickSummary;

/** `busy_seconds` is all the time that the main thread did not sleep since the tick before. */
void tick_stats_add(TickStats *stats, double now, double busy_seconds);

TickSummary tick_stats_summary(const TickStats *stats, double now);
