/** @file
 *  One direction of a bad link: decides when a datagram arrives, or that it does not.
 */
#pragma once

#include "common/base/random.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct LinkQuality {
    double delay_seconds;
    double jitter_seconds;   /**< Each datagram is up to this much earlier or later, so some overtake. */
    double loss;             /**< From 0 to 1. */
    double bytes_per_second; /**< 0 is no limit. */
} LinkQuality;

/** Start with `quality` and `random` set. */
typedef struct Shaper {
    LinkQuality quality;
    Random random;
    double busy_until;
} Shaper;

/** Returns false if the datagram is lost. */
bool shaper_schedule(Shaper *shaper, size_t size, double now, double *arrival);
