#include "common/net/pacer.h"

#include "common/base/memory.h"

#include <math.h>

enum {
    BUDGET_START = 16 << 10,
    BUDGET_MIN = 4 << 10,
    BUDGET_MAX = 48 << 10,
    BUDGET_STEP = 4 << 10,
    QUEUE_TOLERANCE_MS = 30,
    PERIOD_SECONDS = 15,
};

Pacer pacer_start(double now) { return (Pacer){BUDGET_START, now, {INFINITY, INFINITY}, now}; }

void pacer_update(Pacer *pacer, double now, double round_trip_ms) {
    if (now - pacer->period_started_at > PERIOD_SECONDS) {
        pacer->lowest_ms[1] = pacer->lowest_ms[0];
        pacer->lowest_ms[0] = INFINITY;
        pacer->period_started_at = now;
    }
    pacer->lowest_ms[0] = MIN(pacer->lowest_ms[0], round_trip_ms);
    if (now - pacer->adjusted_at < MAX(round_trip_ms / 1000, 0.1)) return;
    pacer->adjusted_at = now;
    bool queueing = round_trip_ms > MIN(pacer->lowest_ms[0], pacer->lowest_ms[1]) + QUEUE_TOLERANCE_MS;
    size_t wanted = queueing ? pacer->budget * 3 / 4 : pacer->budget + BUDGET_STEP;
    pacer->budget = CLAMP(wanted, BUDGET_MIN, BUDGET_MAX);
}
