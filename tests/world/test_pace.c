/* The wall times here are made up, so nothing is timed. */
#include "check.h"

#include "world/pace.h"

/* Ticks until `end_s`, at the given cost for each simulated second. */
static void step_until(aft_pace *pace, double end_s, double cost)
{
    while (pace->tick_count < lround(end_s * AFT_TICKS_PER_S)) {
        aft_pace_spend(pace, (double)(pace->tick_count + 1) / AFT_TICKS_PER_S,
                       cost / AFT_TICKS_PER_S);
        aft_pace_tick(pace);
    }
}

static void the_worst_second_may_straddle_two_whole_ones(void **state)
{
    (void)state;
    aft_pace pace = {0};
    step_until(&pace, 2.5, 0.1);
    step_until(&pace, 3.5, 0.5);
    step_until(&pace, 6, 0.1);
    assert_near(aft_pace_worst_second(&pace), 2, 1e-9);
    assert_near(aft_pace_overall(&pace), 6, 1e-9);
    assert_true(aft_pace_strong_part(&pace) == 0);
}

static void a_rare_frame_counts_in_its_own_second(void **state)
{
    (void)state;
    aft_pace pace = {0};
    step_until(&pace, 5, 0.1);
    aft_pace_spend(&pace, 5, 0.15);
    step_until(&pace, 10, 0.1);
    assert_near(aft_pace_worst_second(&pace), 4, 1e-9);
}

static void a_short_run_is_its_own_worst_second(void **state)
{
    (void)state;
    aft_pace pace = {0};
    assert_true(aft_pace_overall(&pace) == 0 && aft_pace_worst_second(&pace) == 0);
    step_until(&pace, 0.3, 0.25);
    assert_near(aft_pace_worst_second(&pace), 4, 1e-9);
    assert_near(aft_pace_overall(&pace), 4, 1e-9);
}

static void the_strong_part_counts_as_far_as_the_run_went(void **state)
{
    (void)state;
    aft_pace pace = {.strong_start_s = 2, .strong_end_s = 4};
    step_until(&pace, 2, 0.1);
    step_until(&pace, 3, 0.5);
    assert_near(aft_pace_strong_part(&pace), 2, 1e-9);
    step_until(&pace, 4, 0.3);
    step_until(&pace, 6, 2);
    assert_near(aft_pace_strong_part(&pace), 2.5, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worst_second_may_straddle_two_whole_ones),
        cmocka_unit_test(a_rare_frame_counts_in_its_own_second),
        cmocka_unit_test(a_short_run_is_its_own_worst_second),
        cmocka_unit_test(the_strong_part_counts_as_far_as_the_run_went),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
