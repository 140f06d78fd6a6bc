/* Agencies' own files, against the figures in records/expected.json. */
#include "files.h"

#include <fnmatch.h>
#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <unistd.h>

enum { STATUS_SKIPPED = 77 };

typedef struct real_record {
    const char *key, *pattern, *units, *columns;
    const char *channels[AFT_AXIS_COUNT]; /* those along east, north and up */
    double horizontal_sign;
} real_record;

static const real_record RECORDS[] = {
    {"elcentro-1940", "elcentro-1940/*", NULL, NULL, {"270", "180", "UP"}, -1},
    {"lomaprieta-1989", "lomaprieta-1989/*", NULL, NULL, {"90", "0", "UP"}, 1},
    {"kobe-1995", "kobe-1995/*", NULL, NULL, {"090"}, 1},
    {"peer-at2-old", "peer-at2-old/*", NULL, NULL, {NULL, "180"}, -1},
    {"ridgecrest-2019/v1", "ridgecrest-2019/*.RAW", NULL, NULL, {"90", "360", "Up"}, 1},
    {"northridge-1994", "northridge-1994/*", NULL, NULL, {"90", "360", "UP"}, 1},
    {"mexicocity-1985", "mexicocity-1985/*", "g", "time,NS,EW,V", {"EW", "NS", "V"}, 1},
    {"plain-columns", "plain-columns/*", NULL, "time,NS", {NULL, "NS"}, 1},
};

static double figure(const json_t *expected, const char *key)
{
    assert_true(json_is_number(json_object_get(expected, key)));
    return json_number_value(json_object_get(expected, key));
}

/* The reference has six digits and follows the same definitions, so only rounding is allowed. */
static void assert_figures(const aft_trace_info *found, const json_t *expected, double sign)
{
    assert_non_null(found);
    assert_within(found->dt_s, figure(expected, "dt"), 1e-9);
    assert_int_equal(found->sample_count, (size_t)figure(expected, "npts"));
    assert_within(found->pga_m_s2, figure(expected, "pga"), 1e-5);
    assert_true(found->pga_signed_m_s2 == sign * figure(expected, "pga_sign") * found->pga_m_s2);
    assert_near(found->pga_time_s, figure(expected, "t_pga"), 1e-6);
    assert_within(found->pgv_m_s, figure(expected, "pgv"), 1e-5);
    assert_within(found->arias_m_s, figure(expected, "arias"), 1e-5);
}

static void assert_record(const real_record *real, const json_t *expected)
{
    glob_t files;
    assert_int_equal(glob(real->pattern, 0, NULL, &files), 0);
    aft_error error;
    aft_record *record;
    assert_ok(aft_record_open(&WITH(.paths = (const char *const *)files.gl_pathv,
                                    .path_count = (int)files.gl_pathc, .units = real->units,
                                    .columns = real->columns),
                              &record, &error));
    assert_int_equal(record->channel_count, json_object_size(expected));
    for (int i = 0; i < record->channel_count; i++) {
        const aft_trace_info *channel = aft_record_channel(record, i);
        assert_figures(channel, json_object_get(expected, channel->name), 1);
    }
    for (aft_axis axis = 0; axis < AFT_AXIS_COUNT; axis++) {
        const aft_trace_info *component = aft_record_component(record, axis);
        if (real->channels[axis])
            assert_figures(component, json_object_get(expected, real->channels[axis]),
                           axis == AFT_AXIS_UP ? 1 : real->horizontal_sign);
        else
            assert_null(component);
    }
    for (int i = 0; aft_record_warning(record, i); i++)
        assert_contains(aft_record_warning(record, i), "uncorrected");
    aft_record_close(record);
    globfree(&files);
}

static void records_match_their_reference(void **state)
{
    (void)state;
    json_t *document = json_load_file("expected.json", 0, NULL);
    const json_t *records = json_object_get(document, "records");
    for (size_t i = 0; i < AFT_COUNT_OF(RECORDS); i++)
        assert_record(&RECORDS[i],
                      json_object_get(json_object_get(records, RECORDS[i].key), "components"));
    json_decref(document);
}

static bool is_readable(const char *path)
{
    for (size_t i = 0; i < AFT_COUNT_OF(RECORDS); i++)
        if (fnmatch(RECORDS[i].pattern, path, 0) == 0)
            return true;
    return false;
}

static void no_option_gets_another_format_misread(void **state)
{
    (void)state;
    static const char *const columns[] = {NULL, "east", "time,east", "north,east,up"};
    glob_t files;
    assert_int_equal(glob("*/*", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i];
        for (size_t k = 0; k < AFT_COUNT_OF(columns) && !is_readable(path); k++) {
            const aft_record_def def = WITH(.paths = &path, .path_count = 1, .units = "gal",
                                            .dt_s = 0.01, .columns = columns[k]);
            aft_error error = {0};
            aft_record *record;
            if (aft_record_open(&def, &record, &error) != AFT_ERROR_INPUT)
                fail_msg("%s was not refused", path);
            assert_contains(error.message, path);
        }
    }
    globfree(&files);
}

int main(void)
{
    const char *data = getenv("AFTERSHOCK_TEST_DATA");
    if (!data)
        data = "../shared/data";
    if (chdir(data) != 0 || chdir("records") != 0) {
        printf("Skipped: there is no %s/records. Set AFTERSHOCK_TEST_DATA.\n", data);
        return getenv("CI") ? EXIT_FAILURE : STATUS_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_match_their_reference),
        cmocka_unit_test(no_option_gets_another_format_misread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
