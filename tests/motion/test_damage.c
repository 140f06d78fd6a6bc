/* Whatever is done to a file, it is refused or read as what it now says. */
#include "base/random.h"
#include "files.h"

#include <stdio.h>
#include <string.h>

enum { AT2, V1_EVEN, V1_PAIRS, CSV, FORMAT_COUNT, MUTATIONS = 3000 };

static char *csv_text(void)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    fputs("time,east (g),up (g)\n", file);
    for (int i = 0; i < SAMPLE_COUNT; i++)
        fprintf(file, "%.2f,%.3f,%.3f\n", 0.01 * i, sample_value(0, i), sample_value(1, i));
    fclose(file);
    return text;
}

static char *text_of(int format)
{
    if (format == CSV)
        return csv_text();
    return format == AT2 ? at2_text("90", 0, 0.01) : v1_text(format == V1_PAIRS);
}

/* NULL when the bytes are refused, which must be with the file and a line. */
static aft_record *open_or_refuse(const char *bytes, size_t length)
{
    aft_error error;
    aft_record *record;
    const aft_status status = open_bytes(bytes, length, NO_OPTIONS, &record, &error);
    if (status != AFT_OK) {
        assert_int_equal(status, AFT_ERROR_INPUT);
        assert_memory_equal(error.message, "record:", 7);
        assert_in_range(error.message[7], '1', '9');
    }
    return record;
}

static size_t count_differences(const aft_series *found, const aft_series *whole)
{
    size_t differences = 0;
    for (size_t i = 0; i < found->count && i < whole->count; i++) {
        assert_true(isfinite(found->values_m_s2[i]));
        differences += found->values_m_s2[i] != whole->values_m_s2[i];
    }
    return differences;
}

/* Columns state no length, so whole rows can go unnoticed; and a few rows set no style by which
 * to judge the last number. */
static void assert_faithful(const aft_record *cut, const aft_record *whole, int format)
{
    assert_int_equal(cut->channel_count, whole->channel_count);
    for (int i = 0; i < cut->channel_count; i++) {
        const aft_series *found = &cut->channels[i].series;
        if (format != CSV)
            assert_int_equal(found->count, whole->channels[i].series.count);
        if (found->count > 8)
            assert_int_equal(count_differences(found, &whole->channels[i].series), 0);
    }
}

static void no_cut_is_misread(void **state)
{
    (void)state;
    for (int format = 0; format < FORMAT_COUNT; format++) {
        char *text = text_of(format);
        aft_record *whole = open_text(text, NO_OPTIONS);
        for (size_t length = 0; length < strlen(text); length++) {
            aft_record *cut = open_or_refuse(text, length);
            if (cut)
                assert_faithful(cut, whole, format);
            aft_record_close(cut);
        }
        aft_record_close(whole);
        free(text);
    }
}

static size_t mutate(char *bytes, size_t first, size_t length, aft_random *random)
{
    static const char alphabet[] = "0123456789.,;-+eE \t\r\n\"#(/&x\0\xff";
    const size_t at = first + aft_random_bits(random) % (length - first);
    if (aft_random_bits(random) % 3 == 0) {
        memmove(bytes + at, bytes + at + 1, length - at - 1);
        return length - 1;
    }
    bytes[at] = alphabet[aft_random_bits(random) % (sizeof alphabet - 1)];
    return length;
}

/* A changed digit cannot be known, but it must not shift or rescale the other samples. */
static void one_bad_byte_spoils_at_most_one_sample(void **state)
{
    (void)state;
    aft_random random = aft_random_stream(1, 0);
    static const int formats[] = {AT2, V1_EVEN, CSV};
    for (size_t f = 0; f < AFT_COUNT_OF(formats); f++) {
        char *text = text_of(formats[f]);
        aft_record *whole = open_text(text, NO_OPTIONS);
        const size_t first_value = (size_t)(strstr(text, "1.262") - text);
        for (int trial = 0; trial < MUTATIONS; trial++) {
            char *bytes = strdup(text);
            const size_t length = mutate(bytes, first_value, strlen(text), &random);
            aft_record *record = open_or_refuse(bytes, length);
            for (int i = 0; record && i < whole->channel_count; i++) {
                const aft_series *found = &record->channels[i].series;
                const aft_series *expected = &whole->channels[i].series;

                /* A row that became a comment leaves a gap, or takes the last row away. */
                if (found->count != expected->count)
                    assert_true(
                        formats[f] == CSV && found->count + 1 == expected->count &&
                        (warns_of(record, "uneven") || !count_differences(found, expected)));
                else if (count_differences(found, expected) > 1)
                    assert_true(warns_of(record, "states"));
            }
            aft_record_close(record);
            free(bytes);
        }
        aft_record_close(whole);
        free(text);
    }
}

static void many_bad_bytes_never_give_nonsense(void **state)
{
    (void)state;
    aft_random random = aft_random_stream(2, 0);
    for (int trial = 0; trial < FORMAT_COUNT * MUTATIONS; trial++) {
        char *bytes = text_of(trial % FORMAT_COUNT);
        size_t length = strlen(bytes);
        for (int i = 0; i <= trial % 7; i++)
            length = mutate(bytes, 0, length, &random);
        aft_record *record = open_or_refuse(bytes, length);
        for (aft_axis axis = 0; record && axis < AFT_AXIS_COUNT; axis++) {
            const aft_trace_info *info = aft_record_component(record, axis);
            assert_true(!info || (info->dt_s > 0 && isfinite(info->arias_m_s)));
        }
        aft_record_close(record);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_cut_is_misread),
        cmocka_unit_test(one_bad_byte_spoils_at_most_one_sample),
        cmocka_unit_test(many_bad_bytes_never_give_nonsense),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
