#include "server/admin/tick_stats.h"

#include "common/base/samples.h"

void tick_stats_add(TickStats *stats, double now, double busy_seconds) {
    size_t slot = stats->count++ % TICK_STATS_KEPT;
    stats->ticks[slot].at = now;
    stats->ticks[slot].busy_ms = busy_seconds * 1000;
}

TickSummary tick_stats_summary(const TickStats *stats, double now) {
    double busy_ms[TICK_STATS_KEPT], span = MIN(now - stats->started_at, TICK_STATS_SECONDS);
    size_t count = 0;
    for (size_t i = 0; i < MIN(stats->count, TICK_STATS_KEPT); i++)
        if (now - stats->ticks[i].at <= TICK_STATS_SECONDS) busy_ms[count++] = stats->ticks[i].busy_ms;
    return (TickSummary){span > 0 ? (double)count / span : 0, samples_percentile(busy_ms, count, 0.5),
                         samples_percentile(busy_ms, count, 0.99)};
}
