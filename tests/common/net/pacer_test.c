#include "common/net/pacer.h"
#include "support/test.h"

/* A link that is always full: the round trip is its own, or the time that the budget takes to drain. */
static double round_trip_after(Pacer *pacer, double *now, double seconds, double base_ms,
                               double bytes_per_ms) {
    double round_trip_ms = base_ms;
    for (int i = 0; i < (int)(seconds * 200); i++) {
        pacer_update(pacer, *now += 0.005, round_trip_ms);
        round_trip_ms = MAX(base_ms, (double)pacer->budget / bytes_per_ms);
    }
    return round_trip_ms;
}

TEST(the_budget_fills_a_slow_link_without_a_long_queue) {
    double now = 0;
    Pacer pacer = pacer_start(now);
    double round_trip_ms = round_trip_after(&pacer, &now, 10, 50, 250);
    REQUIRE(round_trip_ms < 110 && pacer.budget >= (size_t)50 * 250);
}

TEST(the_budget_recovers_when_the_route_gets_longer) {
    double now = 0;
    Pacer pacer = pacer_start(now);
    round_trip_after(&pacer, &now, 5, 10, 1e9);
    ck_assert_uint_eq(pacer.budget, 48 << 10);
    round_trip_after(&pacer, &now, 5, 200, 1e9);
    ck_assert_uint_eq(pacer.budget, 4 << 10);
    round_trip_after(&pacer, &now, 30, 200, 1e9);
    ck_assert_uint_eq(pacer.budget, 48 << 10);
}
