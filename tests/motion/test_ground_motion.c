/* The acceleration that a simulation is given. */
#include "files.h"
#include "motion/ground_motion.h"

#include <stdio.h>

#define AS_GIVEN ((aft_ground_motion_def){.scale = 1})

static aft_status try_load(aft_ground_motion_def def, aft_ground_motion *motion, aft_error *error)
{
    static const char *const paths[] = {"ground.csv"};
    def.paths = paths;
    def.path_count = 1;
    def.units = "m/s2";
    return aft_ground_motion_load(&def, motion, error);
}

static aft_ground_motion load(aft_ground_motion_def def)
{
    aft_error error;
    aft_ground_motion motion;
    assert_ok(try_load(def, &motion, &error));
    return motion;
}

static double east_at(const aft_ground_motion *motion, double time_s)
{
    return aft_ground_motion_at(motion, time_s).x;
}

static double wave(int index)
{
    return 2 * cos(0.02 * AFT_PI * index);
}

/* 20 s of a 1 Hz wave, at 0.01 s. */
static void write_wave(void)
{
    FILE *file = fopen("ground.csv", "w");
    assert_non_null(file);
    fputs("time,east,north,up\n", file);
    for (int i = 0; i <= 2000; i++)
        fprintf(file, "%.2f,%.17g,%.17g,%.17g\n", 0.01 * i, wave(i), -wave(i) / 2, 4 * wave(i));
    fclose(file);
}

static void even_rows_are_reproduced_to_the_bit(void **state)
{
    (void)state;
    write_wave();
    aft_ground_motion motion = load(AS_GIVEN);
    for (int i = 0; i <= 2000; i++) {
        const aft_vec3 found = aft_ground_motion_at(&motion, 0.01 * i);
        assert_true(found.x == wave(i) && found.y == -wave(i) / 2 && found.z == 4 * wave(i));
    }
    assert_near(east_at(&motion, 0.2025), 0.75 * wave(20) + 0.25 * wave(21), 1e-12);
    assert_true(east_at(&motion, -0.001) == 0 && east_at(&motion, 20.001) == 0);
    assert_near(aft_ground_motion_duration_s(&motion), 20, 1e-12);
    assert_near(motion.strong_start_s, 1, 0.01);
    assert_near(motion.strong_end_s, 19, 0.01);
    assert_int_equal(motion.warning_count, 0);
    aft_ground_motion_free(&motion);
}

static void a_ramp_needs_two_rows(void **state)
{
    (void)state;
    write_text("ground.csv", "time,east\n0,0\n10,5\n");
    aft_ground_motion motion = load(AS_GIVEN);
    const aft_vec3 found = aft_ground_motion_at(&motion, 3.3);
    assert_near(found.x, 1.65, 1e-12);
    assert_true(found.y == 0 && found.z == 0);
    assert_near(east_at(&motion, 10), 5, 0);
    aft_ground_motion_free(&motion);

    motion = load((aft_ground_motion_def){.scale = 1, .start_s = 2, .end_s = 6});
    assert_near(aft_ground_motion_duration_s(&motion), 4, 1e-12);
    assert_near(east_at(&motion, 1), 1.5, 1e-12);
    aft_ground_motion_free(&motion);
}

static void pulses_keep_their_edges(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "time,east\n0,0\n1.0012,0\n1.0012,3\n1.0031,3\n1.0031,0\n9,0\n",
        "time,east\n0,0\n1.0012,0\n1.00120001,3\n1.0031,3\n1.00310001,0\n9,0\n"};
    for (size_t i = 0; i < AFT_COUNT_OF(texts); i++) {
        write_text("ground.csv", texts[i]);
        aft_ground_motion motion = load((aft_ground_motion_def){.scale = 2});
        assert_true(east_at(&motion, 1.0011999) == 0 && east_at(&motion, 1.0012001) == 6);
        assert_true(east_at(&motion, 1.0030999) == 6 && east_at(&motion, 1.0031001) == 0);
        assert_near(motion.pga_m_s2, 6, 0);
        assert_near(aft_ground_motion_duration_s(&motion), 9, 1e-12);
        aft_ground_motion_free(&motion);
    }
}

static void pga_scales_by_the_larger_horizontal(void **state)
{
    (void)state;
    write_wave();
    aft_ground_motion motion = load((aft_ground_motion_def){.scale = 7, .pga_g = 0.5});
    assert_within(motion.scale, 0.25 * G, 1e-12);
    assert_within(motion.pga_m_s2, 0.5 * G, 1e-12);
    assert_within(aft_ground_motion_at(&motion, 0).z, 2 * G, 1e-12);
    aft_ground_motion_free(&motion);
}

static void only_cut_ends_are_tapered(void **state)
{
    (void)state;
    write_wave();
    aft_ground_motion motion =
        load((aft_ground_motion_def){.scale = 1, .start_s = 3.002, .end_s = 13});
    assert_near(aft_ground_motion_duration_s(&motion), 10, 1e-12);
    assert_near(east_at(&motion, 0), 0, 1e-12);
    assert_near(east_at(&motion, 10), 0, 1e-12);
    assert_near(east_at(&motion, 0.1), wave(310) * (1 - cos(0.2 * AFT_PI)) / 2, 1e-12);
    for (int i = 50; i <= 950; i++)
        assert_near(east_at(&motion, 0.01 * i), wave(300 + i), 1e-12);
    assert_int_equal(motion.warning_count, 1);
    assert_contains(motion.warnings[0], "only 47%");
    aft_ground_motion_free(&motion);

    motion = load((aft_ground_motion_def){.scale = 1, .start_s = 1, .end_s = 99});
    assert_near(east_at(&motion, 19), 2, 1e-12);
    aft_ground_motion_free(&motion);
}

static void impossible_requests_are_refused(void **state)
{
    (void)state;
    write_text("ground.csv", "time,up\n0,0\n10,5\n");
    const aft_ground_motion_def defs[] = {
        {.start_s = 10}, {.start_s = -1}, {.start_s = 5, .end_s = 4}, {.pga_g = 1}, {.scale = NAN}};
    for (size_t i = 0; i < AFT_COUNT_OF(defs); i++) {
        aft_ground_motion motion;
        assert_int_equal(try_load(defs[i], &motion, NULL), AFT_ERROR_INPUT);
        assert_null(motion.acceleration_m_s2);
    }
}

static void without_files_the_ground_is_still(void **state)
{
    (void)state;
    aft_error error;
    aft_ground_motion motion;
    assert_ok(aft_ground_motion_load(&AS_GIVEN, &motion, &error));
    assert_true(aft_length(aft_ground_motion_at(&motion, 0)) == 0);
    assert_true(aft_ground_motion_duration_s(&motion) == 0);
    aft_ground_motion_free(&motion);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_rows_are_reproduced_to_the_bit),
        cmocka_unit_test(a_ramp_needs_two_rows),
        cmocka_unit_test(pulses_keep_their_edges),
        cmocka_unit_test(pga_scales_by_the_larger_horizontal),
        cmocka_unit_test(only_cut_ends_are_tapered),
        cmocka_unit_test(impossible_requests_are_refused),
        cmocka_unit_test(without_files_the_ground_is_still),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
