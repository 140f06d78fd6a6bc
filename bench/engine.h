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
    bool never_sleep, never_break;
} bench_world_def;

typedef struct bench_engine {
    const char *name;

    /* At time 0, whatever is bonded rests under gravity. */
    aft_status (*create)(const bench_world_def *def, void **world, aft_error *error);
    void (*destroy)(void *world);

    aft_status (*advance_frame)(void *world, aft_error *error);
    void (*poses)(const void *world, aft_pose *poses);

    /* Bonds that had strength and have lost it. NULL for an engine that is given no bonds. */
    int (*broken_count)(const void *world);
} bench_engine;

static inline bool bench_has_strength(const aft_bond_law *law)
{
    return law->tensile_strength_pa > 0 || law->cohesion_pa > 0;
}

extern const bench_engine bench_aftershock;

/* Its bodies never sleep, because a sleeping one would not feel the ground. */
extern const bench_engine bench_bullet;
enum { BENCH_BULLET_STEPS_PER_S = 200, BENCH_BULLET_ITERATIONS = 100 };

/* Loose bodies on still ground only. The second has 2 mm of slop and sharp corners. */
extern const bench_engine bench_jolt, bench_tight_jolt;

#endif
