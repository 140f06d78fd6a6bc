/* From channels that point anywhere to east, north and up. */
#include "files.h"

static aft_status open_pair(const char *first, const char *second, double second_dt_s,
                            aft_record **record, aft_error *error)
{
    static const char *const paths[] = {"first", "second"};
    char *texts[] = {at2_text(first, 0, 0.01), at2_text(second, 1, second_dt_s)};
    for (int i = 0; i < 2; i++) {
        write_text(paths[i], texts[i]);
        free(texts[i]);
    }
    return aft_record_open(&WITH(.paths = paths, .path_count = 2), record, error);
}

/* What an instrument at that azimuth would read, in g. */
static double reading(const aft_record *record, double azimuth_degrees, int index)
{
    const double azimuth = azimuth_degrees * AFT_PI / 180;
    return (record->components[AFT_AXIS_EAST].values_m_s2[index] * sin(azimuth) +
            record->components[AFT_AXIS_NORTH].values_m_s2[index] * cos(azimuth)) /
           G;
}

static void any_pair_gives_back_its_channels(void **state)
{
    (void)state;
    static const struct {
        const char *names[2];
        double azimuths[2];
        bool skewed;
    } pairs[] = {
        {{"180", "270"}, {180, 270}, false},   {{"140", "050"}, {140, 50}, false},
        {{"N76W", "S14W"}, {284, 194}, false}, {{"HNN", "HNE"}, {0, 90}, false},
        {{"10", "80"}, {10, 80}, true},
    };
    for (size_t i = 0; i < AFT_COUNT_OF(pairs); i++) {
        aft_error error;
        aft_record *record;
        assert_ok(open_pair(pairs[i].names[0], pairs[i].names[1], 0.01, &record, &error));
        for (int channel = 0; channel < 2; channel++)
            for (int k = 0; k < SAMPLE_COUNT; k++)
                assert_near(reading(record, pairs[i].azimuths[channel], k),
                            sample_value(channel, k), 1e-12);
        assert_int_equal(warns_of(record, "off a right angle"), pairs[i].skewed);
        aft_record_close(record);
    }
}

static void a_lone_horizontal_moves_along_its_azimuth(void **state)
{
    (void)state;
    aft_error error;
    aft_record *record;
    assert_ok(open_pair("30", "UP", 0.01, &record, &error));
    assert_near(reading(record, 30, 4), sample_value(0, 4), 1e-12);
    assert_near(reading(record, 120, 4), 0, 1e-12);
    assert_true(warns_of(record, "only horizontal"));
    aft_record_close(record);
}

static void unlike_channels_meet_on_the_finer_step(void **state)
{
    (void)state;
    aft_error error;
    aft_record *record;
    assert_ok(open_pair("45", "135", 0.02, &record, &error));
    assert_int_equal(record->components[AFT_AXIS_EAST].count, 2 * SAMPLE_COUNT - 1);
    assert_near(reading(record, 45, 7), sample_value(0, 7), 1e-12);
    assert_near(reading(record, 135, 7), (sample_value(1, 3) + sample_value(1, 4)) / 2, 1e-12);
    assert_near(reading(record, 45, 30), 0, 1e-12);
    assert_true(warns_of(record, "step of 0.02 s"));
    assert_true(warns_of(record, "zero after its end"));
    aft_record_close(record);
}

static void an_unnamed_channel_takes_a_free_axis(void **state)
{
    (void)state;
    aft_error error;
    aft_record *record;
    assert_ok(open_pair("H1", "90", 0.01, &record, &error));
    assert_near(reading(record, 0, 4), sample_value(0, 4), 1e-12);
    assert_true(warns_of(record, "taken as north"));
    aft_record_close(record);
}

static void channels_that_do_not_fit_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"90", "90", "same axis"},
                                           {"0", "180", "same axis"},
                                           {"10", "25", "same axis"},
                                           {"UP", "DWN", "same axis"},
                                           {"45", "T", "direction of 'T' is unknown"}};
    for (size_t i = 0; i < AFT_COUNT_OF(cases); i++) {
        aft_error error;
        aft_record *record;
        assert_int_equal(open_pair(cases[i][0], cases[i][1], 0.01, &record, &error),
                         AFT_ERROR_INPUT);
        assert_contains(error.message, "second:2: ");
        assert_contains(error.message, cases[i][2]);
    }
    assert_refused("time,east,north,N45E\n0,1,1,1\n1,1,1,1\n", WITH(.units = "g"), 1, "third");
}

static void files_must_start_together(void **state)
{
    (void)state;
    static const char *const paths[] = {"first", "second"};
    write_text(paths[0], "time,east\n0,1\n1,2\n");
    write_text(paths[1], "time,north\n3,1\n4,2\n");
    aft_error error;
    aft_record *record;
    assert_int_equal(
        aft_record_open(&WITH(.paths = paths, .path_count = 2, .units = "g"), &record, &error),
        AFT_ERROR_INPUT);
    assert_contains(error.message, "common start");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_pair_gives_back_its_channels),
        cmocka_unit_test(a_lone_horizontal_moves_along_its_azimuth),
        cmocka_unit_test(unlike_channels_meet_on_the_finer_step),
        cmocka_unit_test(an_unnamed_channel_takes_a_free_axis),
        cmocka_unit_test(channels_that_do_not_fit_are_refused),
        cmocka_unit_test(files_must_start_together),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
