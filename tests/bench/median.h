// Apart from the harness, for the benchmarks that draw nothing.
#ifndef TUKOR_BENCH_MEDIAN_H
#define TUKOR_BENCH_MEDIAN_H

#include <stdlib.h>

static inline int compare_times(const void *a, const void *b) {
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

// Leaves them sorted.
static inline double median_of(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

#endif
