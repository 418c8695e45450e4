/** @file
 *  Counts how long something took, in steps from half a millisecond to five seconds.
 */
#pragma once

#include <stdint.h>

enum { HISTOGRAM_STEPS = 13 };

/** The longest time of each step, in seconds. */
extern const double HISTOGRAM_BOUNDS[HISTOGRAM_STEPS];

/** All zero is empty. */
typedef struct Histogram {
    uint64_t within[HISTOGRAM_STEPS]; /**< Each includes the steps before it. */
    uint64_t count;
    double sum_seconds;
} Histogram;

void histogram_add(Histogram *histogram, double seconds);
