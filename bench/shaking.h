/* Shakes the house in any engine, timing the stepping alone, and tells what became of it. */
#ifndef BENCH_SHAKING_H
#define BENCH_SHAKING_H

#include "building/damage.h"
#include "engine.h"
#include "house_scene.h"

typedef struct bench_shaking {
    double cost, worst_second_cost;   /* wall seconds for each one simulated */
    double first_break_s, collapse_s; /* in the scenario's time; NAN for never */
    double broken_fraction;           /* of the bonds that had strength */
    aft_damage damage;
} bench_shaking;

typedef struct bench_window {
    double start_s, end_s;
} bench_window;

/* The collapse window without its quiet start, on which Bullet would spend minutes. */
bench_window bench_shaking_window(const aft_scenario *scenario);

/* Through that window, from rest, in a process of its own. */
aft_status bench_shake(const bench_engine *engine, const bench_house_scene *scene, int thread_count,
                       bench_shaking *shaking, aft_error *error);

#endif
