/* One face for Aftershock and its peers. All are given the same scene, and are then timed and
 * measured by the same code. */
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include "physics/solver.h"

/* Everything here outlives the world that is made from it. */
typedef struct bench_world_def {
    aft_model_def scene;
    aft_ground_function *ground_acceleration_m_s2; /* NULL for still ground */
    const void *ground_context;
    double frame_s;   /* the peers' time step; Aftershock chooses its own */
    int thread_count; /* Aftershock's; the peers have one */
    bool never_sleep;
} bench_world_def;

typedef struct bench_engine {
    const char *name;

    /* At time 0, whatever is bonded rests under gravity. */
    aft_status (*create)(const bench_world_def *def, void **world, aft_error *error);
    void (*destroy)(void *world);

    aft_status (*advance_frame)(void *world, aft_error *error);
    void (*poses)(const void *world, aft_pose *poses);
} bench_engine;

extern const bench_engine bench_aftershock;

/* Loose bodies on still ground only. The second has 2 mm of slop and sharp corners. */
extern const bench_engine bench_jolt, bench_tight_jolt;

#endif
