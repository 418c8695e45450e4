/** @file
 *  How long a pass may serve downloads, when more is wanted than fits. Neither ticks nor downloads can starve
 *  the other, but on a busy server those who play come first: downloads get what the last tick left over.
 */
#pragma once

#include <stdbool.h>

/** Times are in seconds. All zero is ready. */
typedef struct StreamBudget {
    double started_at; /**< The last pass. */
    double spent;      /**< Since the last tick. */
    double spare;      /**< What that tick left for the time until the next. */
} StreamBudget;

/** Starts a pass, and returns how long it may take. */
double stream_budget_start(StreamBudget *budget, bool is_thronged, double now);

void stream_budget_spend(StreamBudget *budget, double seconds);

/** Takes all the time that the server has worked since the tick before. */
void stream_budget_note_tick(StreamBudget *budget, double busy_seconds);
