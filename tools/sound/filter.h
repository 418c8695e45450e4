/** @file
 *  A two-pole state-variable filter, which stays stable while its frequency sweeps.
 */
#pragma once

#include <math.h>

enum { SAMPLE_RATE = 22050 };

/** All zero is at rest. */
typedef struct Filter {
    double band, low;
} Filter;

typedef struct Filtered {
    double low, band, high;
} Filtered;

/** Passes one sample. The band is about `hz / q` wide. */
static inline Filtered filter_pass(Filter *filter, double sample, double hz, double q) {
    double g = tan(M_PI * fmin(hz / SAMPLE_RATE, 0.45));
    double band = (filter->band + g * (sample - filter->low)) / (1 + g * (g + 1 / q));
    double low = filter->low + g * band;
    *filter = (Filter){2 * band - filter->band, 2 * low - filter->low};
    return (Filtered){low, band, sample - band / q - low};
}
