/** @file
 *  How many bytes of chunks one link may have in flight. The budget grows while the round trip stays
 *  near its lowest, and shrinks once a queue builds, so chat and snapshots never wait behind a download.
 */
#pragma once

#include <stddef.h>

typedef struct Pacer {
    size_t budget;
    double adjusted_at;
    /** The lowest round trips of this period and the one before, so that a changed route is forgotten. */
    double lowest_ms[2];
    double period_started_at;
} Pacer;

Pacer pacer_start(double now);

void pacer_update(Pacer *pacer, double now, double round_trip_ms);
