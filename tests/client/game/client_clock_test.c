#include "client/game/client_clock.h"
#include "common/base/random.h"
#include "support/test.h"

TEST(the_clients_clock_runs_evenly_through_late_messages_and_leaps_when_it_is_set) {
    Random random = {4};
    ClientClock clock = {0};
    double rate = day_time_rate(20), step = rate / 60, truth = 2.9;
    for (int frame = 0; frame < 60 * 600; frame++) {
        double before = clock.days;
        truth += step * 1.002;
        client_clock_advance(&clock, 1.0 / 60);
        if (frame % 600 == 0)
            client_clock_receive(&clock, &(ClockMessage){.days = truth - random_unit(&random) * 0.4 * rate,
                                                         .day_minutes = 20});
        REQUIRE(!frame || (clock.days - before > step * 0.7 && clock.days - before < step * 1.3));
        REQUIRE(fabs(clock.days - truth) < 0.5 * rate);
    }
    client_clock_receive(&clock, &(ClockMessage){.days = truth + rate, .day_minutes = 20, .leaps = 1});
    REQUIRE(clock.days == truth + rate);
}
