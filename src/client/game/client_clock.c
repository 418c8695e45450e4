#include "client/game/client_clock.h"

#define SMOOTHED_SECONDS 5.0
#define CATCH_UP_SHARE 0.25

void client_clock_receive(ClientClock *clock, const ClockMessage *message) {
    double rate = message->paused ? 0 : day_time_rate(message->day_minutes),
           owed = message->days - clock->days;
    bool smooth = clock->rate > 0 && message->leaps == clock->leaps && fabs(owed) < rate * SMOOTHED_SECONDS;
    *clock = (ClientClock){smooth ? clock->days : message->days, rate, smooth ? owed : 0, message->leaps,
                           message->paused};
}

void client_clock_advance(ClientClock *clock, double seconds) {
    double passed = clock->rate * MAX(seconds, 0);
    double caught_up = CLAMP(clock->owed, -passed * CATCH_UP_SHARE, passed * CATCH_UP_SHARE);
    clock->owed -= caught_up;
    clock->days += passed + caught_up;
}
