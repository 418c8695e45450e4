#include "server/connection/stream_budget.h"
#include "support/test.h"

/* A second of ticks with two passes each, and more to send than fits. Returns a tick's streaming time. */
static double streamed_beside(double other_work, bool is_thronged) {
    StreamBudget budget = {0};
    double streamed = 0;
    for (int pass = 0; pass < 40; pass++) {
        double seconds = stream_budget_start(&budget, is_thronged, (pass + 1) * 0.025);
        stream_budget_spend(&budget, seconds);
        streamed = pass % 2 ? streamed + seconds : seconds;
        if (pass % 2) stream_budget_note_tick(&budget, other_work + streamed);
    }
    return streamed;
}

TEST(downloads_on_a_busy_server_get_what_a_tick_leaves_and_never_nothing) {
    ck_assert_double_eq_tol(streamed_beside(0.005, true), 0.02, 1e-9);
    ck_assert_double_eq_tol(streamed_beside(0.025, true), 0.015, 1e-9);
    ck_assert_double_eq_tol(streamed_beside(0.045, true), 0.006, 1e-9);
    ck_assert_double_eq_tol(streamed_beside(0.045, false), 0.02, 1e-9);
}
