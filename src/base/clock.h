#ifndef AFT_BASE_CLOCK_H
#define AFT_BASE_CLOCK_H

#include <time.h>

/* Wall time since an arbitrary start. For reports only: no result may depend on it. */
static inline double aft_clock_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
