#include "base/tasks.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdint.h>
#include <unistd.h>

/* A job is finished when its indices are done, not when every thread has reported. So a thread
 * that the system has descheduled holds nobody up, unless it was in the middle of an index. */

/* Waiting spins first: waking a sleeping thread takes longer than a time step. */
enum { SPINS_BEFORE_YIELD = 2000, SPINS_BEFORE_SLEEP = 20000 };

typedef struct worker {
    /* The indices still to do, first << 32 | end. The owner takes from the front, others from
     * the back. */
    alignas(AFT_CACHE_LINE) _Atomic uint64_t range;
    aft_tasks *tasks;
    pthread_t thread;
    int number;
} worker;

struct aft_tasks {
    alignas(AFT_CACHE_LINE) _Atomic unsigned job_number;
    aft_task_function *function; /* read only while holding an index, when it cannot change */
    void *context;
    alignas(AFT_CACHE_LINE) _Atomic int unfinished;
    alignas(AFT_CACHE_LINE) _Atomic int sleepers;
    _Atomic bool closing;
    int thread_count, started_count;
    int spinner_count; /* threads beyond the processor count would only take time from others */
    pthread_mutex_t lock;
    pthread_cond_t wake;
    worker *workers;
};

int aft_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

static void relax(int spins)
{
    if (spins > SPINS_BEFORE_YIELD && spins % 64 == 0)
        sched_yield();
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

static bool take_index(worker *owner, bool from_front, int *index)
{
    uint64_t range = atomic_load(&owner->range);
    while ((range >> 32) < (range & UINT32_MAX)) {
        const uint64_t rest = from_front ? range + ((uint64_t)1 << 32) : range - 1;
        if (atomic_compare_exchange_weak(&owner->range, &range, rest)) {
            *index = (int)(from_front ? range >> 32 : rest & UINT32_MAX);
            return true;
        }
    }
    return false;
}

static void work(aft_tasks *tasks, int number)
{
    for (int offset = 0; offset < tasks->thread_count; offset++) {
        worker *owner = &tasks->workers[(number + offset) % tasks->thread_count];
        int done = 0;
        for (int index; take_index(owner, offset == 0, &index); done++)
            tasks->function(tasks->context, index);
        if (done)
            atomic_fetch_sub(&tasks->unfinished, done);
    }
}

static unsigned wait_for_job(const worker *self, unsigned last_job)
{
    aft_tasks *tasks = self->tasks;
    const int first_spin = self->number < tasks->spinner_count ? 0 : SPINS_BEFORE_SLEEP - 1000;
    for (int spins = first_spin; spins < SPINS_BEFORE_SLEEP; spins++) {
        const unsigned job = atomic_load(&tasks->job_number);
        if (job != last_job)
            return job;
        relax(spins);
    }
    pthread_mutex_lock(&tasks->lock);
    atomic_fetch_add(&tasks->sleepers, 1);
    while (atomic_load(&tasks->job_number) == last_job)
        pthread_cond_wait(&tasks->wake, &tasks->lock);
    atomic_fetch_sub(&tasks->sleepers, 1);
    pthread_mutex_unlock(&tasks->lock);
    return atomic_load(&tasks->job_number);
}

static void *run_worker(void *argument)
{
    const worker *self = argument;
    for (unsigned job = 0; !atomic_load(&self->tasks->closing);) {
        job = wait_for_job(self, job);
        work(self->tasks, self->number);
    }
    return NULL;
}

static void announce_job(aft_tasks *tasks)
{
    atomic_fetch_add(&tasks->job_number, 1);
    if (atomic_load(&tasks->sleepers) > 0) {
        pthread_mutex_lock(&tasks->lock);
        pthread_cond_broadcast(&tasks->wake);
        pthread_mutex_unlock(&tasks->lock);
    }
}

void aft_tasks_run(aft_tasks *tasks, int count, aft_task_function *function, void *context)
{
    if (!tasks || tasks->thread_count == 1 || count <= 1) {
        for (int index = 0; index < count; index++)
            function(context, index);
        return;
    }
    tasks->function = function;
    tasks->context = context;
    atomic_store_explicit(&tasks->unfinished, count, memory_order_relaxed);
    const uint64_t threads = (uint64_t)tasks->thread_count;
    for (uint64_t i = 0; i < threads; i++) {
        const uint64_t first = (i * (uint64_t)count + threads - 1) / threads;
        const uint64_t end = ((i + 1) * (uint64_t)count + threads - 1) / threads;
        atomic_store_explicit(&tasks->workers[i].range, first << 32 | end, memory_order_release);
    }
    announce_job(tasks);
    work(tasks, 0);
    for (int spins = 0; atomic_load(&tasks->unfinished) > 0; spins = (spins + 1) & 0xfffffff)
        relax(spins);
}

aft_status aft_tasks_create(int thread_count, aft_tasks **tasks, aft_error *error)
{
    if (thread_count < 0 || thread_count > AFT_MAX_THREADS)
        return aft_fail(error, AFT_ERROR_INPUT, "%d threads were asked for; use 1 to %d",
                        thread_count, AFT_MAX_THREADS);
    const int processors = aft_processor_count();
    if (thread_count == 0)
        thread_count = processors < AFT_MAX_THREADS ? processors : AFT_MAX_THREADS;
    aft_tasks *pool = AFT_NEW(aft_tasks, 1);
    worker *workers = AFT_NEW(worker, (size_t)thread_count);
    if (!pool || !workers) {
        free(pool);
        free(workers);
        return aft_fail_memory(error);
    }
    pool->workers = workers;
    pool->thread_count = thread_count;
    pool->spinner_count = processors;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    for (pool->started_count = 1; pool->started_count < thread_count; pool->started_count++) {
        worker *next = &workers[pool->started_count];
        next->tasks = pool;
        next->number = pool->started_count;
        if (pthread_create(&next->thread, NULL, run_worker, next) != 0) {
            aft_tasks_destroy(pool);
            return aft_fail(error, AFT_ERROR_SYSTEM, "cannot start %d threads", thread_count);
        }
    }
    *tasks = pool;
    return AFT_OK;
}

void aft_tasks_destroy(aft_tasks *tasks)
{
    if (!tasks)
        return;
    atomic_store(&tasks->closing, true);
    announce_job(tasks);
    for (int i = 1; i < tasks->started_count; i++)
        pthread_join(tasks->workers[i].thread, NULL);
    pthread_cond_destroy(&tasks->wake);
    pthread_mutex_destroy(&tasks->lock);
    free(tasks->workers);
    free(tasks);
}

int aft_tasks_thread_count(const aft_tasks *tasks)
{
    return tasks ? tasks->thread_count : 1;
}
