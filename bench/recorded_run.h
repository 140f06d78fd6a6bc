/* A scenario run as the `aftershock run` command runs it, but without the pictures. */
#ifndef BENCH_RECORDED_RUN_H
#define BENCH_RECORDED_RUN_H

#include <aftershock/simulation.h>

#include "building/damage.h"

typedef struct bench_run {
    aft_summary summary; /* without its texts */
    aft_damage damage;
    double peak_memory_mb, overlap_p99_m;
    double created_energy_fraction;
} bench_run;

/* In a process of its own, recording into a temporary folder that is then removed. */
aft_status bench_record_run(const aft_scenario *scenario, const aft_simulation_def *def,
                            bench_run *run, aft_error *error);

#endif
