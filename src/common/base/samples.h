/** @file
 *  Percentiles of measurements.
 */
#pragma once

#include <stddef.h>

/** For qsort(): orders doubles, or structs whose first member is one. */
int samples_ascending(const void *left, const void *right);

/** Sorts `samples` and returns the one at `fraction` (0 to 1) by nearest rank, or 0 if there are none. */
double samples_percentile(double *samples, size_t count, double fraction);
