/* Seeded random hulls, hanging in a grid above the ground. */
#ifndef BENCH_PILE_SCENE_H
#define BENCH_PILE_SCENE_H

#include "physics/model.h"

enum { BENCH_PILE_HULL_COUNT = 5000 };

typedef struct bench_pile_scene {
    aft_model_def def;
    aft_polyhedron *shapes;
    aft_body_def *bodies;
} bench_pile_scene;

/* Any other count than the standard keeps the ten layers, so that the hulls still pile up.
 * Free the scene whether or not this succeeds. */
aft_status bench_pile_scene_create(int hull_count, bench_pile_scene *scene, aft_error *error);
void bench_pile_scene_free(bench_pile_scene *scene);

#endif
