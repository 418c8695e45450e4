#include "common/base/samples.h"

#include "common/base/memory.h"

#include <math.h>

int samples_ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double samples_percentile(double *samples, size_t count, double fraction) {
    if (!count) return 0;
    qsort(samples, count, sizeof *samples, samples_ascending);
    size_t rank = (size_t)ceil(fraction * (double)count);
    return samples[CLAMP(rank, 1, count) - 1];
}
