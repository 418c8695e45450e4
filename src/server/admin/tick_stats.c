#include "server/admin/tick_stats.h"

#include "common/base/samples.h"

void tick_stats_add(TickStats *stats, double now, double busy_seconds) {
    size_t slot = stats->count++ % TICK_STATS_KEPT;
    stats->ticks[slot].at = now;
    stats->ticks[slot].busy_ms = busy_seconds * 1000;
}

TickSummary tick_stats_summary(const TickStats *stats, double now, double seconds) {
    double busy_ms[TICK_STATS_KEPT], span = MIN(now - stats->started_at, seconds);
    size_t count = 0;
    for (; count < MIN(stats->count, TICK_STATS_KEPT); count++) {
        size_t slot = (stats->count - 1 - count) % TICK_STATS_KEPT;
        if (now - stats->ticks[slot].at > seconds) break;
        busy_ms[count] = stats->ticks[slot].busy_ms;
    }
    return (TickSummary){span > 0 ? (double)count / span : 0, samples_percentile(busy_ms, count, 0.5),
                         samples_percentile(busy_ms, count, 0.99), samples_percentile(busy_ms, count, 1)};
}
