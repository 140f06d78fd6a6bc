/* What a finished run leaves, and what that may depend on. */
#include "program.h"

#include <aftershock/run_file.h>

#define RUN "run scene.yaml -o out --no-pictures --overwrite"

/* A wall that the record cracks. */
#define WALL                                                                                       \
    "ground: {files: sine.csv, units: m/s2, scale: 2}\n"                                           \
    "buildings: [{name: wall, fragments: 40, boxes: [{min: [0, 0, 0], max: [0.4, 2, 2]}]}]\n"      \
    "probes: [{name: top, at: [0.2, 1, 2]}]\n"

#define FALL                                                                                       \
    "buildings: [{fragments: 1, boxes: [{min: [0, 0, 900], max: [1, 1, 901]}]}]\n"                 \
    "probes: [{name: p, at: [0, 0, 900]}]\n"

static json_t *run_wall(const char *settings, const char *arguments)
{
    write_sine_record("sine.csv", 3, 1);
    write_text("scene.yaml", "%s\n" WALL, settings);
    expect_exit(0, arguments);
    return load_summary("out");
}

static const json_t *first_building(const json_t *summary)
{
    return json_array_get(json_object_get(summary, "buildings"), 0);
}

static void the_summary_has_every_key(void **state)
{
    (void)state;
    json_t *summary = run_wall("duration: 1.5", RUN " --seed 5 --threads 2 --kernel portable");
    assert_true(number_at(summary, "format") == 1 && number_at(summary, "simulated_s") == 1.5);
    assert_true(number_at(summary, "seed") == 5 && number_at(summary, "threads") == 2);
    assert_string_equal(text_at(summary, "kernel"), "portable");
    assert_int_equal(strlen(text_at(summary, "state_hash")), 16);
    assert_within(number_at(summary, "fragments"), 40, 0.3);
    assert_between(number_at(summary, "cracked_bonds") + number_at(summary, "parted_bonds"), 1,
                   2 * number_at(summary, "bonds"));
    assert_between(number_at(summary, "worst_second_realtime_factor"), 1e-9,
                   number_at(summary, "realtime_factor"));
    const char *const positive[] = {"strong_part_realtime_factor", "time_step_s", "preparation_s",
                                    "peak_memory_mb", "peak_speed_m_s"};
    for (size_t i = 0; i < sizeof positive / sizeof positive[0]; i++)
        assert_true(number_at(summary, positive[i]) > 0);
    assert_between(number_at(summary, "penetration_p99_m"), 0, 0.01);
    assert_true(json_is_array(json_object_get(summary, "victims")));
    assert_true(json_is_boolean(json_object_get(summary, "at_rest")));
    assert_within(number_at(json_object_get(summary, "ground"), "pga_g"), 6 / 9.80665, 1e-6);
    assert_true(number_at(json_object_get(summary, "energy"), "ground_work_j") > 0);

    const json_t *wall = first_building(summary);
    assert_string_equal(text_at(wall, "name"), "wall");
    assert_within(number_at(wall, "mass_kg"), 0.4 * 2 * 2 * 1800, 1e-6);
    assert_between(number_at(wall, "period_s"), 0.03, 0.12); /* a cantilever's is 0.068 s */
    assert_true(number_at(wall, "peak_drift") > 0 && strlen(text_at(wall, "damage_state")) > 0);
    json_decref(summary);
}

static void messages_and_json_keep_to_their_streams(void **state)
{
    (void)state;
    write_sine_record("sine.csv", 3, 1);
    write_text("scene.yaml", "duration: 0.3\n" WALL);
    const outcome result = expect_exit(0, RUN " --json");
    char *summary = read_bytes("out/summary.json", NULL);
    assert_string_equal(result.output, summary);
    free(summary);
    const char *const told[] = {"sine.csv", "scaled by 2", "first period",     "kernel",
                                "100%",     "wall: ",      "real-time factor", "summary.json"};
    for (size_t i = 0; i < sizeof told / sizeof told[0]; i++)
        assert_contains(result.messages, told[i]);
    assert_null(strpbrk(result.messages, "\r\033"));
    assert_false(exists("out/after.png"));
    const outcome quiet = expect_exit(0, RUN);
    assert_string_equal(quiet.output, "");
}

static void expect_same_result(const json_t *expected, json_t *found)
{
    assert_string_equal(text_at(found, "state_hash"), text_at(expected, "state_hash"));
    assert_true(number_at(found, "simulated_s") == number_at(expected, "simulated_s"));
    assert_true(json_equal(first_building(found), first_building(expected)));
    json_decref(found);
}

static void threads_change_nothing_and_seeds_do(void **state)
{
    (void)state;
    json_t *expected = run_wall("duration: 1", RUN " --threads 1");
    expect_same_result(expected, run_wall("duration: 1", RUN " --threads 2"));
    expect_same_result(expected, run_wall("duration: 1", RUN " --threads 8"));
    expect_same_result(expected, run_wall("duration: 1\nseed: 2", RUN " --seed 1"));
    json_t *other = run_wall("duration: 1\nseed: 2", RUN);
    assert_string_not_equal(text_at(other, "state_hash"), text_at(expected, "state_hash"));
    json_decref(other);
    json_decref(expected);
}

static void the_frame_rate_changes_nothing(void **state)
{
    (void)state;
    json_t *expected = run_wall("fps: 40", RUN);
    assert_true(json_is_true(json_object_get(expected, "at_rest")));
    assert_between(number_at(expected, "simulated_s"), 1, 60);
    expect_same_result(expected, run_wall("fps: 240", RUN));
    expect_same_result(expected, run_wall("fps: 29.97", RUN));
    expect_same_result(expected, run_wall("fps: 0.3", RUN));
    json_decref(expected);

    expected = run_wall("duration: 0.777\nfps: 90", RUN);
    expect_same_result(expected, run_wall("duration: 0.777\nfps: 7", RUN));
    json_decref(expected);
}

static void check_fall(double fps, double duration_s, int frame_count)
{
    write_text("scene.yaml", "fps: %g\nduration: %g\n" FALL, fps, duration_s);
    expect_exit(0, RUN);
    char *table = read_bytes("out/probes.csv", NULL);
    assert_int_equal(count_lines(table), 1 + frame_count);
    assert_contains(table, "time,p.x,p.y,p.z\n0,0,0,0\n");
    char *next = strchr(table, '\n');
    for (int frame = 0; frame < frame_count; frame++) {
        double row[4];
        for (int column = 0; column < 4; column++)
            row[column] = strtod(next + 1, &next);
        assert_within(row[0], frame / fps, 1e-14);
        assert_near(row[3], -0.5 * 9.80665 * row[0] * row[0], 1e-6 + 1e-3 * row[0] * row[0]);
    }
    free(table);

    aft_run_file *file;
    assert_int_equal(aft_run_file_open("out/run.aft", &file, NULL), AFT_OK);
    assert_true(aft_run_file_is_finished(file) && aft_run_file_fps(file) == fps);
    assert_int_equal(aft_run_file_frame_count(file), frame_count);
    aft_run_file_close(file);
}

static void each_frame_has_a_row_at_its_exact_time(void **state)
{
    (void)state;
    check_fall(240, 0.5, 121);
    check_fall(29.97, 1, 30);
    check_fall(0.7, 10, 8);
    check_fall(2.8, 7.5, 22); /* 21 / 2.8 rounds to just over 7.5 */
    check_fall(40, 0.004, 1);
}

static void names_stay_text_in_a_spreadsheet(void **state)
{
    (void)state;
    write_text("scene.yaml", "duration: 0.01\n"
                             "buildings: [{boxes: [{min: [0, 0, 0], max: [1, 1, 1]}]}]\n"
                             "probes: [{name: '=1+1', at: &o [0, 0, 0]}, {name: 'a,\"b', at: *o}]");
    expect_exit(0, RUN);
    char *table = read_bytes("out/probes.csv", NULL);
    assert_contains(table, "time,'=1+1.x,'=1+1.y,'=1+1.z,\"a,\"\"b.x\",\"a,\"\"b.y\",");
    free(table);
}

static void still_ground_runs_until_rest(void **state)
{
    (void)state;
    write_text("scene.yaml",
               "buildings: [{fragments: 1, boxes: [{min: [0, 0, 1], max: [1, 1, 2]}]}]");
    expect_exit(0, RUN);
    json_t *summary = load_summary("out");
    assert_true(json_is_true(json_object_get(summary, "at_rest")));
    assert_between(number_at(summary, "simulated_s"), 0.45 + 0.5, 10); /* it falls, then waits */
    assert_true(json_is_null(json_object_get(summary, "strong_part_realtime_factor")));
    json_decref(summary);
}

static void a_run_that_never_rests_ends_a_minute_after_the_record(void **state)
{
    (void)state;
    write_text("push.csv", "time,east,north,up\n0,1,0,0\n0.5,1,0,0\n1,1,0,0\n");
    write_text("scene.yaml", "fps: 1\nground: {files: push.csv, units: m/s2, friction: 0}\n"
                             "materials: {ice: {base: brick, friction: 0}}\n"
                             "buildings: [{material: ice, foundation: none, fragments: 1,\n"
                             "             boxes: [{min: [0, 0, 0], max: [1, 1, 1]}]}]\n");
    expect_exit(0, RUN);
    json_t *summary = load_summary("out");
    assert_true(json_is_false(json_object_get(summary, "at_rest")));
    assert_near(number_at(summary, "simulated_s"), 61, 1e-9);
    json_decref(summary);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_summary_has_every_key),
        scratch_test(messages_and_json_keep_to_their_streams),
        scratch_test(threads_change_nothing_and_seeds_do),
        scratch_test(the_frame_rate_changes_nothing),
        scratch_test(each_frame_has_a_row_at_its_exact_time),
        scratch_test(names_stay_text_in_a_spreadsheet),
        scratch_test(still_ground_runs_until_rest),
        scratch_test(a_run_that_never_rests_ends_a_minute_after_the_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
