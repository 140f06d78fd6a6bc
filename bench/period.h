/* A house's first period, from the free vibration of its eaves after a small pulse. */
#ifndef BENCH_PERIOD_H
#define BENCH_PERIOD_H

#include "engine.h"
#include "house_scene.h"

typedef struct bench_period {
    double east_s, north_s; /* NAN where the spectrum has no peak */
} bench_period;

/* In a process of its own, with joints that cannot break. */
aft_status bench_measure_period(const bench_engine *engine, const bench_house_scene *scene,
                                bench_period *period, aft_error *error);

#endif
