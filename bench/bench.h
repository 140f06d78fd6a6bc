/* The benchmark's sections. Each prints Markdown, and fails only when it cannot measure. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "base/error.h"

#include <stdbool.h>

/* Zero leaves a case as its target defines it. Targets are judged only on such cases. */
typedef struct bench_options {
    const char *scenario_path;
    double duration_s;
    int fragment_count, hull_count, seed_count;
    int thread_count; /* in place of two */
    bool without_peers;
} bench_options;

aft_status bench_pile(const bench_options *options, aft_error *error);

#endif
