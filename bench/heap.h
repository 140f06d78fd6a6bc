/* Measures a heap of bodies from their true shapes and poses, whichever engine placed them. */
#ifndef BENCH_HEAP_H
#define BENCH_HEAP_H

#include "physics/model.h"

typedef struct bench_heap {
    int overlap_count; /* between two bodies, or one and the ground */
    double overlap_p99_m, deepest_overlap_m;
    double top_m, mean_centroid_height_m;
} bench_heap;

aft_status bench_measure_heap(const aft_model_def *scene, const aft_pose *poses, bench_heap *heap,
                              aft_error *error);

#endif
