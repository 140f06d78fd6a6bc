/* `aftershock motion`: its output and its exit status. */
#include "files.h"
#include "motion_command.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int redirect(int descriptor, const char *path)
{
    const int saved = dup(descriptor);
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(file, descriptor);
    close(file);
    return saved;
}

static void restore(int descriptor, int saved)
{
    dup2(saved, descriptor);
    close(saved);
}

/* Leaves what was printed in the files "out" and "err". */
static int run(const char *command)
{
    write_text("pulse.csv", "time,west\n0,0\n1,2\n2,0\n");
    char *words = strdup(command);
    char *argv[16] = {0};
    int argc = 0;
    for (char *rest = words; rest;)
        argv[argc++] = strsep(&rest, " ");
    fflush(stdout);
    const int out = redirect(STDOUT_FILENO, "out");
    const int err = redirect(STDERR_FILENO, "err");
    const int status = aft_cli_motion(argc, argv);
    fflush(stdout);
    restore(STDOUT_FILENO, out);
    restore(STDERR_FILENO, err);
    free(words);
    return status;
}

static void assert_printed(const char *path, const char *part)
{
    char *text = read_text(path);
    assert_contains(text, part);
    free(text);
}

static void json_has_the_fixed_keys(void **state)
{
    (void)state;
    assert_int_equal(run("motion info pulse.csv --units m/s2 --json"), 0);
    json_t *document = json_load_file("out", 0, NULL);
    double dt = 0, pga = 0, pga_signed = 0, pgv = 0, arias = 0, recorded = 0;
    int npts = 0;
    assert_int_equal(json_unpack(document, "{s{s{sf si sf sf sf sf}!} s{s{sf}!} s[!]!}",
                                 "components", "east", "dt", &dt, "npts", &npts, "pga", &pga,
                                 "pga_signed", &pga_signed, "pgv", &pgv, "arias", &arias,
                                 "channels", "west", "pga_signed", &recorded, "warnings"),
                     0);
    assert_true(dt == 1 && npts == 3 && pga == 2 && pga_signed == -2 && recorded == 2 && pgv == 2);
    assert_within(arias, 2 * AFT_PI / G, 1e-9);
    json_decref(document);
}

static void the_table_and_the_help_are_for_people(void **state)
{
    (void)state;
    assert_int_equal(run("motion info --units=g --dt 0.5 pulse.csv"), 0);
    assert_printed("out", "-19.61");
    assert_printed("err", "warning: pulse.csv");
    assert_int_equal(run("motion info --help"), 0);
    assert_printed("out", "Examples:");
}

static void bad_input_exits_with_2(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"motion", "'info'"},
        {"motion describe pulse.csv", "'describe'"},
        {"motion info", "files must follow"},
        {"motion info pulse.csv --json", "pulse.csv:1: the units are not stated"},
        {"motion info pulse.csv --units furlongs", "'furlongs'"},
        {"motion info pulse.csv --units", "a value must follow '--units'"},
        {"motion info pulse.csv --dt 0,01", "'0,01'"},
        {"motion info pulse.csv --jsno", "'--jsno'"},
    };
    for (size_t i = 0; i < AFT_COUNT_OF(cases); i++) {
        assert_int_equal(run(cases[i][0]), 2);
        assert_printed("err", cases[i][1]);
        char *out = read_text("out");
        assert_string_equal(out, "");
        free(out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_fixed_keys),
        cmocka_unit_test(the_table_and_the_help_are_for_people),
        cmocka_unit_test(bad_input_exits_with_2),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
