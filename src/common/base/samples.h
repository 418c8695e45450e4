/** @file
 *  Percentiles of measurements.
 */
#pragma once

#include <stddef.h>

/** Sorts `samples` and returns the one at `fraction` (0 to 1) by nearest rank, or 0 if there are none. */
double samples_percentile(double *samples, size_t count, double fraction);
