/* Each measurement gets a process of its own, so that none inherits another's heap or its peak. */
#ifndef BENCH_CHILD_H
#define BENCH_CHILD_H

#include "base/error.h"

#include <stddef.h>

/* `result` starts zeroed, and must not come to hold pointers into the child's heap. */
typedef aft_status bench_measurement(const void *input, void *result, aft_error *error);

/* `peak_memory_mb`, the child's largest resident size, may be NULL. */
aft_status bench_in_child(bench_measurement *measure, const void *input, void *result,
                          size_t result_size, double *peak_memory_mb, aft_error *error);

#endif
