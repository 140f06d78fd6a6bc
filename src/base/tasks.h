/* One parallel-for, cheap enough to call twice in a time step of twenty microseconds. */
#ifndef AFT_BASE_TASKS_H
#define AFT_BASE_TASKS_H

#include "base/error.h"

#define AFT_MAX_THREADS 256

typedef struct aft_tasks aft_tasks;
typedef void aft_task_function(void *context, int index);

/* The processors that this process may use. */
int aft_processor_count(void);

/* `thread_count` includes the caller; 0 means one for each processor. */
aft_status aft_tasks_create(int thread_count, aft_tasks **tasks, aft_error *error);
void aft_tasks_destroy(aft_tasks *tasks);
int aft_tasks_thread_count(const aft_tasks *tasks);

/* Calls `function` once for each index below `count`, and returns when all are done. A thread
 * gets the same indices each time unless it falls behind, which keeps their data in its cache.
 * With NULL for `tasks` the caller does them all. Not reentrant. */
void aft_tasks_run(aft_tasks *tasks, int count, aft_task_function *function, void *context);

#endif
