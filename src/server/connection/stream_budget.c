#include "server/connection/stream_budget.h"

#include "common/protocol/messages.h"

#define PASS_SECONDS 0.01
/* Shares of the time since the last pass. */
#define SHARE_MAX 0.3
#define SHARE_MIN 0.12
/* Of a tick. The rest is left for the next being slower than the last. */
#define FILLED_SHARE 0.8

double stream_budget_start(StreamBudget *budget, bool is_thronged, double now) {
    double since = now - budget->started_at, most = MAX(PASS_SECONDS, since * SHARE_MAX);
    budget->started_at = now;
    return is_thronged ? CLAMP(budget->spare - budget->spent, since * SHARE_MIN, most) : most;
}

void stream_budget_spend(StreamBudget *budget, double seconds) { budget->spent += seconds; }

void stream_budget_note_tick(StreamBudget *budget, double busy_seconds) {
    budget->spare = FILLED_SHARE / TICKS_PER_SECOND - (busy_seconds - budget->spent);
    budget->spent = 0;
}
