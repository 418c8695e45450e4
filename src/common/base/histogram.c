#include "common/base/histogram.h"

const double HISTOGRAM_BOUNDS[HISTOGRAM_STEPS] = {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                                  0.1,    0.25,  0.5,    1,     2.5,  5};

void histogram_add(Histogram *histogram, double seconds) {
    for (int i = 0; i < HISTOGRAM_STEPS; i++) histogram->within[i] += seconds <= HISTOGRAM_BOUNDS[i];
    histogram->count++;
    histogram->sum_seconds += seconds;
}
