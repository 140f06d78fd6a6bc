#include "child.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct reply {
    aft_status status;
    aft_error error;
    max_align_t result[];
} reply;

static aft_status fork_and_wait(bench_measurement *measure, const void *input, reply *shared,
                                struct rusage *usage, aft_error *error)
{
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM); /* an orphan would spoil the next run's timings */
        shared->status = measure(input, shared->result, &shared->error);
        _exit(0);
    }
    int ending;
    if (child < 0 || wait4(child, &ending, 0, usage) < 0)
        return aft_fail(error, AFT_ERROR_SYSTEM, "cannot run a measurement: %s", strerror(errno));
    if (ending != 0)
        return aft_fail(error, AFT_ERROR_SYSTEM, "a measurement ended early: %s",
                        WIFSIGNALED(ending) ? strsignal(WTERMSIG(ending)) : "it exited");
    if (shared->status != AFT_OK)
        return aft_fail(error, shared->status, "%s", shared->error.message);
    return AFT_OK;
}

aft_status bench_in_child(bench_measurement *measure, const void *input, void *result,
                          size_t result_size, double *peak_memory_mb, aft_error *error)
{
    const size_t size = sizeof(reply) + result_size;
    reply *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return aft_fail_memory(error);
    struct rusage usage = {0};
    const aft_status status = fork_and_wait(measure, input, shared, &usage, error);
    memcpy(result, shared->result, result_size);
    munmap(shared, size);
    if (peak_memory_mb)
        *peak_memory_mb = (double)usage.ru_maxrss * 1024 / 1e6;
    return status;
}
