#include "base/tasks.h"
#include "check.h"

enum { MOST_INDICES = 1000 };

/* Plain integers, so that the thread sanitizer sees any job that is not ordered after the last. */
static void visit(void *visits, int index)
{
    ((int *)visits)[index]++;
}

static void check_jobs(aft_tasks *tasks)
{
    static const int counts[] = {0, 1, 2, 3, 7, 8, 9, 64, MOST_INDICES};
    for (int job = 0; job < 180; job++) {
        const int count = counts[job % 9];
        int visits[MOST_INDICES + 1] = {0};
        aft_tasks_run(tasks, count, visit, visits);
        for (int i = 0; i <= MOST_INDICES; i++)
            assert_int_equal(visits[i], i < count);
    }
}

static void each_index_runs_once_on_any_number_of_threads(void **state)
{
    (void)state;
    static const int thread_counts[] = {1, 2, 8};
    for (int i = 0; i < 3; i++) {
        aft_error error;
        aft_tasks *tasks = NULL;
        assert_ok(aft_tasks_create(thread_counts[i], &tasks, &error));
        assert_int_equal(aft_tasks_thread_count(tasks), thread_counts[i]);
        check_jobs(tasks);
        aft_tasks_destroy(tasks);
    }
}

static void without_a_pool_the_caller_does_the_work(void **state)
{
    (void)state;
    assert_int_equal(aft_tasks_thread_count(NULL), 1);
    check_jobs(NULL);
}

static void impossible_thread_counts_are_refused(void **state)
{
    (void)state;
    aft_tasks *tasks = NULL;
    assert_int_equal(aft_tasks_create(-1, &tasks, NULL), AFT_ERROR_INPUT);
    assert_int_equal(aft_tasks_create(AFT_MAX_THREADS + 1, &tasks, NULL), AFT_ERROR_INPUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_index_runs_once_on_any_number_of_threads),
        cmocka_unit_test(without_a_pool_the_caller_does_the_work),
        cmocka_unit_test(impossible_thread_counts_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
