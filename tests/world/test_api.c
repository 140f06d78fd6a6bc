/* The public calls, used as another program would use them. */
#include "scratch.h"

#include <aftershock/aftershock.h>

#include <jansson.h>
#include <locale.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* A block that falls freely for the whole run. */
#define FALL                                                                                       \
    "fps: 12.5\nduration: 0.5\n"                                                                   \
    "buildings: [{name: block, fragments: 1, boxes: [{min: [0, 0, 9], max: [1, 1, 9.5]}]}]\n"      \
    "probes: [{name: top, at: [0.5, 0.5, 9.5]}, {name: near, at: [0.5, 0.5, 11]}]\n"

typedef struct world {
    aft_scenario *scenario;
    aft_simulation *simulation;
} world;

static world create_fall(void)
{
    aft_error error;
    world fall;
    write_text("scene.yaml", FALL);
    assert_ok(aft_scenario_load("scene.yaml", &fall.scenario, &error));
    assert_ok(aft_simulation_create(fall.scenario, NULL, &fall.simulation, &error));
    return fall;
}

static void destroy(world fall)
{
    aft_simulation_destroy(fall.simulation);
    aft_scenario_destroy(fall.scenario);
}

static aft_run_def run_into(const char *folder)
{
    aft_run_def def = AFT_RUN_DEF_INIT;
    def.folder = folder;
    return def;
}

static void a_simulation_advances_and_reports(void **state)
{
    (void)state;
    aft_error error;
    const world fall = create_fall();
    assert_ok(aft_simulation_advance(fall.simulation, 0.777, &error));
    const double drop_m = 0.5 * 9.80665 * 0.777 * 0.777;
    double moved_m[3];
    aft_placement placement;
    assert_ok(aft_simulation_probe(fall.simulation, 0, moved_m, &error));
    assert_int_equal(aft_simulation_fragment_count(fall.simulation), 1);
    aft_simulation_placements(fall.simulation, &placement);
    assert_within(moved_m[2], -drop_m, 0.01);
    assert_near(placement.centroid_m[2], 9.25 + moved_m[2], 1e-6);

    aft_summary summary = AFT_SUMMARY_INIT;
    aft_building_summary building = AFT_BUILDING_SUMMARY_INIT;
    assert_ok(aft_simulation_summary(fall.simulation, &summary, &error));
    assert_ok(aft_simulation_building(fall.simulation, 0, &building, &error));
    assert_true(summary.simulated_s == 0.777 && !summary.at_rest);
    assert_int_equal(summary.warning_count, 1);
    assert_contains(summary.warnings[0], "scene.yaml:4: probe 'near' is 1.50 m from");
    assert_string_equal(building.damage_state, "collapsed");
    assert_within(building.mass_kg, 900, 1e-9);
    destroy(fall);
}

static void misuse_is_an_input_error(void **state)
{
    (void)state;
    const world fall = create_fall();
    aft_simulation *simulation = fall.simulation;
    aft_building_summary building = AFT_BUILDING_SUMMARY_INIT;
    const aft_run_def def = run_into("out");
    double moved_m[3];
    assert_int_equal(aft_simulation_advance(simulation, 0.1, NULL), AFT_OK);
    assert_int_equal(aft_simulation_advance(simulation, 0.05, NULL), AFT_ERROR_INPUT);
    assert_int_equal(aft_simulation_advance(simulation, NAN, NULL), AFT_ERROR_INPUT);
    assert_int_equal(aft_simulation_probe(simulation, 2, moved_m, NULL), AFT_ERROR_INPUT);
    assert_int_equal(aft_simulation_building(simulation, 1, &building, NULL), AFT_ERROR_INPUT);
    assert_int_equal(aft_simulation_summary(simulation, &(aft_summary){0}, NULL), AFT_ERROR_INPUT);
    assert_int_equal(aft_run(simulation, &def, NULL), AFT_ERROR_INPUT);
    assert_int_equal(aft_run_check(&AFT_RUN_DEF_INIT, NULL), AFT_ERROR_INPUT);
    assert_false(exists("out"));
    destroy(fall);
}

static void an_older_callers_struct_is_not_overrun(void **state)
{
    (void)state;
    const world fall = create_fall();
    aft_summary summary = {.size = offsetof(aft_summary, bond_count), .bond_count = -7};
    assert_int_equal(aft_simulation_summary(fall.simulation, &summary, NULL), AFT_OK);
    assert_true(summary.fragment_count == 1 && summary.bond_count == -7);
    assert_int_equal(summary.size, offsetof(aft_summary, bond_count));
    destroy(fall);
}

static bool stop_half_way(void *context, double fraction)
{
    double *last_fraction = context;
    assert_between(fraction, *last_fraction, 1);
    *last_fraction = fraction;
    return fraction < 0.5;
}

static void a_cancelled_run_keeps_its_frames(void **state)
{
    (void)state;
    aft_error error;
    const world fall = create_fall();
    double last_fraction = 0;
    aft_run_def def = run_into("out");
    def.progress = stop_half_way;
    def.progress_context = &last_fraction;
    assert_int_equal(aft_run(fall.simulation, &def, &error), AFT_ERROR_CANCELLED);
    assert_near(aft_simulation_time_s(fall.simulation), 0.25, 1e-12);
    assert_false(exists("out/summary.json"));

    aft_run_file *file;
    aft_placement placement;
    assert_ok(aft_run_file_open("out/" AFT_RUN_FILE_NAME, &file, &error));
    assert_true(aft_run_file_frame_count(file) == 4 && !aft_run_file_is_finished(file));
    assert_ok(aft_run_file_read(file, 3, &placement, &error));
    assert_within(9.25 - placement.centroid_m[2], 0.5 * 9.80665 * 0.24 * 0.24, 0.02);
    aft_run_file_close(file);
    destroy(fall);
}

/* Compiles a locale with a decimal comma, since few machines have one installed. */
static bool use_decimal_commas(void)
{
    char *const command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./commas", NULL};
    pid_t child;
    char folder[4096];
    if (posix_spawnp(&child, command[0], NULL, NULL, command, environ) != 0)
        return false;
    waitpid(child, NULL, 0);
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("LOCPATH", folder, 1);
    const bool is_set = setlocale(LC_NUMERIC, "commas") != NULL;
    unsetenv("LOCPATH");
    return is_set;
}

static void the_hosts_locale_changes_nothing(void **state)
{
    (void)state;
    if (!use_decimal_commas()) {
        print_message("needs the sources of the de_DE locale, from the package 'locales'\n");
        skip();
    }
    aft_error error;
    const world fall = create_fall();
    const aft_run_def def = run_into("out");
    assert_ok(aft_run(fall.simulation, &def, &error));
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");

    char *table = read_bytes("out/probes.csv", NULL);
    assert_contains(table, "\n0.48,");
    json_t *summary = json_load_file("out/summary.json", 0, NULL);
    assert_true(json_number_value(json_object_get(summary, "fps")) == 12.5);
    json_decref(summary);
    free(table);
    destroy(fall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_simulation_advances_and_reports),
        scratch_test(misuse_is_an_input_error),
        scratch_test(an_older_callers_struct_is_not_overrun),
        scratch_test(a_cancelled_run_keeps_its_frames),
        scratch_test(the_hosts_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
