#ifndef BENCH_STATISTICS_H
#define BENCH_STATISTICS_H

#include "base/vector.h"

#include <stdlib.h>

static inline int bench_compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The least of the values that `fraction` of them do not exceed; 0 of none. Sorts them. */
static inline double bench_quantile(double *values, size_t count, double fraction)
{
    if (count == 0)
        return 0;
    qsort(values, count, sizeof *values, bench_compare_doubles);
    return values[(size_t)aft_clamp(ceil(fraction * (double)count), 1, (double)count) - 1];
}

#endif
