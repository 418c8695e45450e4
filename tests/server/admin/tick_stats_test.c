#include "server/admin/tick_stats.h"
#include "support/test.h"

static TickStats stats;

/* Returns the time half a tick after the last. */
static double add_ticks(int seconds, double busy_ms) {
    for (int i = 0; i < seconds * TICKS_PER_SECOND; i++)
        tick_stats_add(&stats, (double)(stats.count + 1) / TICKS_PER_SECOND, busy_ms / 1000);
    return ((double)stats.count + 0.5) / TICKS_PER_SECOND;
}

TEST(a_summary_covers_the_seconds_that_it_is_asked_for) {
    stats = (TickStats){0};
    add_ticks(400, 1000);
    add_ticks(1, 500);
    add_ticks(4, 250);
    double now = add_ticks(295, 125);

    TickSummary calm = tick_stats_summary(&stats, now, 295);
    REQUIRE(calm.per_second == TICKS_PER_SECOND && calm.ms_max == 125);
    TickSummary all = tick_stats_summary(&stats, now, TICK_STATS_SECONDS_MAX);
    REQUIRE(all.per_second == TICKS_PER_SECOND && all.ms_p50 == 125 && all.ms_p99 == 250 &&
            all.ms_max == 500);
}

TEST(a_stall_lowers_the_rate_of_ticks_and_a_young_server_does_not) {
    stats = (TickStats){0};
    add_ticks(2, 125);
    REQUIRE(tick_stats_summary(&stats, 2, 10).per_second == TICKS_PER_SECOND);
    REQUIRE(tick_stats_summary(&stats, 4, 10).per_second == TICKS_PER_SECOND / 2.0);
    REQUIRE(tick_stats_summary(&stats, 20, 10).per_second == 0);
}
