/* The example's house, which all sections but the pile share. */
#ifndef BENCH_HOUSE_SCENE_H
#define BENCH_HOUSE_SCENE_H

#include "bench.h"
#include "building/structure.h"
#include "world/scenario.h"

/* With the options' duration and fragments in place of the file's own. */
aft_status bench_load_house(const bench_options *options, aft_scenario **scenario,
                            aft_error *error);

/* Names the file and its record. */
void bench_print_house(const aft_scenario *scenario);

/* For cases too slow to run to the end: from time 0 until the strong shaking is over and what it
 * brought down has landed. A scenario's own duration comes first. */
double bench_collapse_window_s(const aft_scenario *scenario);

/* The house fractured and bonded, in the form that every engine takes. */
typedef struct bench_house_scene {
    const aft_scenario *scenario;
    aft_structure structure;
    aft_body_def *bodies;
    aft_model_def def;
    double period_s; /* as Aftershock's model computes it */
} bench_house_scene;

/* Free the scene whether or not this succeeds. */
aft_status bench_house_scene_create(const aft_scenario *scenario, bench_house_scene *scene,
                                    aft_error *error);
void bench_house_scene_free(bench_house_scene *scene);

#endif
