#include "relay/shaper.h"
#include "support/test.h"

TEST(the_relay_delays_jitters_and_drops_as_asked) {
    Shaper shaper = {.quality = {.delay_seconds = 0.075, .jitter_seconds = 0.03, .loss = 0.05},
                     .random = {1}};
    double earliest = 1, latest = 0, arrival;
    int lost = 0;
    for (int i = 0; i < 20000; i++) {
        if (!shaper_schedule(&shaper, 100, i, &arrival)) {
            lost++;
            continue;
        }
        earliest = MIN(earliest, arrival - i);
        latest = MAX(latest, arrival - i);
    }
    REQUIRE(lost > 900 && lost < 1100);
    ck_assert_double_eq_tol(earliest, 0.045, 1e-3);
    ck_assert_double_eq_tol(latest, 0.105, 1e-3);
}

TEST(the_relay_queues_one_second_of_its_bandwidth) {
    Shaper shaper = {.quality.bytes_per_second = 250000};
    double arrival = 0;
    int passed = 0;
    for (int i = 0; i < 1000; i++) passed += shaper_schedule(&shaper, 972, 0, &arrival);
    REQUIRE(passed == 250 || passed == 251);
    ck_assert_double_eq_tol(arrival, 1, 0.005);
}
