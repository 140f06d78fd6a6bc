/* CSMIP Volume 1: uncorrected accelerograms, one block for each channel.
 *
 * A block has 13 lines of text, 7 of integers and 7 of reals; then its data, in fields of fixed
 * width that may touch; then a line that starts with "/&". Digital records put a line such as
 * "35430 Accelerogram points at 100 pts/sec in units of g. Format: (8f9.6)" before even samples.
 * Digitised film has none, and holds pairs of time and acceleration. */
#include "motion/direction.h"
#include "motion/reader.h"
#include "motion/units.h"

#include <stdio.h>

enum {
    TEXT_LINES = 13,
    HEADER_LINES = 27,
    INTEGER_WIDTH = 5,
    PAIR_FIELD_WIDTH = 7,
    EVEN_FIELD_WIDTH = 9,
};

/* Lines of the header, from 0. */
enum { TIME_LINE = 3, STATION_LINE = 4, NAME_LINE = 6, COUNT_LINE = 10, UNITS_LINE = 11 };

typedef struct block {
    aft_span header[HEADER_LINES];
    int first_line;
    double count, unit_m_s2;
    double dt_s; /* 0 for pairs */
    size_t field_width;
} block;

static bool starts_block(aft_span line)
{
    return aft_span_starts_with(aft_span_trim(line), "uncorrected accelerogram");
}

bool aft_is_csmip_v1(aft_span bytes)
{
    return starts_block(aft_line_at(bytes, 1));
}

static bool number_after(aft_span line, const char *key, double *value)
{
    aft_span rest;
    aft_number number;
    if (!aft_span_after(line, key, &rest) || !aft_take_number(&rest, ".", &number))
        return false;
    *value = number.value;
    return true;
}

/* As in "... sec and g/10.   Max = ...". */
static double unit_after(aft_span line, const char *key)
{
    aft_span name;
    if (!aft_span_after(line, key, &name))
        return 0;
    name = aft_span_first_word(name);
    return aft_acceleration_unit_m_s2(aft_span_first(name, aft_span_find_any(name, ".,")));
}

static aft_status refuse_line(const aft_reader *reader, int number, aft_span line,
                              const char *expected)
{
    return aft_refuse(reader, number,
                      "expected a line like '%s' but found '%s', so the file is damaged or cut "
                      "short; download or copy it again",
                      expected, aft_excerpt_of(line).text);
}

static aft_status read_even_layout(const aft_reader *reader, int number, aft_span line, block *head)
{
    double count;
    double rate_hz;
    double width = EVEN_FIELD_WIDTH;
    aft_span format;
    head->unit_m_s2 = unit_after(line, "units of");
    if (!number_after(line, "", &count) || count != head->count ||
        !number_after(line, "points at", &rate_hz) || rate_hz <= 0 || head->unit_m_s2 == 0 ||
        (aft_span_after(line, "format", &format) && !number_after(format, "f", &width)) ||
        width < 2 || width > 40)
        return refuse_line(reader, number, line,
                           "<No. of Points> Accelerogram points at 100 pts/sec in units of g");
    head->dt_s = 1 / rate_hz;
    head->field_width = (size_t)width;
    return AFT_OK;
}

static aft_status read_header(const aft_reader *reader, aft_lines *lines, block *head)
{
    *head = (block){.first_line = lines->number + 1, .field_width = PAIR_FIELD_WIDTH};
    for (int i = 0; i < HEADER_LINES; i++)
        if (!aft_lines_next(lines, &head->header[i]))
            return aft_refuse(reader, lines->number, "the file ends in a header, " AFT_CUT_SHORT);
    if (!starts_block(head->header[0]))
        return refuse_line(reader, head->first_line, head->header[0],
                           "Uncorrected Accelerogram Data");
    if (!aft_span_contains(head->header[COUNT_LINE], "points") ||
        !number_after(head->header[COUNT_LINE], "=", &head->count))
        return refuse_line(reader, head->first_line + COUNT_LINE, head->header[COUNT_LINE],
                           "No. of Points = 12000");
    aft_lines ahead = *lines;
    aft_span line;
    if (aft_lines_next(&ahead, &line) && aft_span_contains(line, "points")) {
        *lines = ahead;
        return read_even_layout(reader, lines->number, line, head);
    }
    head->unit_m_s2 = unit_after(head->header[UNITS_LINE], "sec and");
    if (head->unit_m_s2 == 0)
        return refuse_line(reader, head->first_line + UNITS_LINE, head->header[UNITS_LINE],
                           "Units of uncor accel are sec and g/10");
    return AFT_OK;
}

/* `position` counts from 1, within the first line of integers. 0 when it holds no small count. */
static int header_integer(const block *head, size_t position)
{
    const aft_span field = aft_span_skip(head->header[TEXT_LINES], (position - 1) * INTEGER_WIDTH);
    aft_number number;
    if (!aft_parse_number(aft_span_first(field, INTEGER_WIDTH), "", &number))
        return 0;
    return number.value > 0 && number.value < 1000 ? (int)number.value : 0;
}

static aft_status read_name(const aft_reader *reader, const block *head, aft_channel *channel)
{
    const aft_span line = head->header[NAME_LINE];
    channel->line = head->first_line + NAME_LINE;
    aft_span name;
    if (!aft_span_contains(line, "chan") || !aft_span_after(line, ":", &name))
        return refuse_line(reader, channel->line, line, "Chan 1: 90 Deg");
    name = aft_span_first_word(name);
    channel->name = aft_excerpt_of(name);
    channel->direction = aft_direction_named(name);
    channel->number = header_integer(head, 1);
    channel->siblings = header_integer(head, 4);

    aft_span start = aft_span_of("");
    aft_span_after(head->header[TIME_LINE], "time:", &start);
    snprintf(channel->station.text, sizeof channel->station.text, "%.20s %.40s",
             aft_excerpt_of(aft_span_first(head->header[STATION_LINE], 18)).text,
             aft_excerpt_of(start).text);
    return AFT_OK;
}

static aft_status store_field(const aft_reader *reader, int line, size_t index, double value,
                              aft_series *series)
{
    if (!series->times_s) {
        series->values_m_s2[index] = value;
    } else if (index % 2 == 1) {
        series->values_m_s2[index / 2] = value;
    } else {
        const size_t pair = index / 2;
        if (pair > 0 && value < series->times_s[pair - 1])
            return aft_refuse(reader, line,
                              "time goes back from %g to %g s, so the file is damaged; download "
                              "or copy it again",
                              series->times_s[pair - 1], value);
        series->times_s[pair] = value;
    }
    return AFT_OK;
}

static aft_status read_fields(const aft_reader *reader, aft_lines *lines, size_t width,
                              aft_series *series)
{
    const size_t per_sample = series->times_s ? 2 : 1;
    for (size_t index = 0; index < per_sample * series->count;) {
        aft_span line;
        if (!aft_lines_next(lines, &line) || aft_span_starts_with(line, "/&") || !lines->ended)
            return aft_refuse(reader, lines->number,
                              "the channel breaks off after %zu of its %zu points, %s",
                              index / per_sample, series->count, AFT_CUT_SHORT);
        for (line = aft_span_trim_end(line); line.length > 0; line = aft_span_skip(line, width)) {
            const aft_span field = aft_span_first(line, width);
            aft_number number;
            if (field.length < width || aft_is_blank(field.start[width - 1]) ||
                !aft_parse_number(field, ".", &number) || !number.mark)
                return aft_refuse(reader, lines->number,
                                  "'%s' is not a number of %zu characters, so the file is damaged; "
                                  "download or copy it again",
                                  aft_excerpt_of(field).text, width);
            if (index < per_sample * series->count)
                AFT_TRY(store_field(reader, lines->number, index++, number.value, series));
            else if (number.value != 0) /* zeros may fill the last line */
                return refuse_line(reader, lines->number, line, "/& End of Data");
        }
    }
    return AFT_OK;
}

static void skip_blank_lines(aft_lines *lines)
{
    aft_span line;
    for (aft_lines ahead = *lines; aft_lines_next(&ahead, &line) && !aft_span_trim(line).length;)
        *lines = ahead;
}

static aft_status read_end(const aft_reader *reader, aft_lines *lines, aft_channel *channel)
{
    aft_span line = aft_span_of("");
    skip_blank_lines(lines);
    if (!aft_lines_next(lines, &line) || !aft_span_starts_with(line, "/&"))
        return refuse_line(reader, lines->number, line, "/& End of Data");
    channel->last_line = lines->number;
    skip_blank_lines(lines);
    return AFT_OK;
}

/* The header's peak is in g whatever the data's units, so it would expose a wrong reading. */
static aft_status compare_peak(const aft_reader *reader, const block *head,
                               const aft_channel *channel)
{
    double stated_g;
    if (!number_after(head->header[UNITS_LINE], "=", &stated_g))
        return AFT_OK;
    double peak_g = 0;
    for (size_t i = 0; i < channel->series.count; i++)
        peak_g = aft_max(peak_g, fabs(channel->series.values_m_s2[i]) / AFT_GRAVITY_M_S2);
    if (fabs(peak_g - fabs(stated_g)) <= 0.001 + 0.05 * peak_g)
        return AFT_OK;
    return aft_reader_warn(reader, "'%s' peaks at %.3g g, but line %d states %.3g g",
                           channel->name.text, peak_g, head->first_line + UNITS_LINE, stated_g);
}

/* The unevenness is only the digitiser's, so the pairs are put on their median step. */
static aft_status resample_pairs(const aft_reader *reader, aft_channel *channel)
{
    aft_series *pairs = &channel->series;
    if (pairs->times_s[0] == pairs->times_s[pairs->count - 1])
        return aft_refuse(reader, channel->line,
                          "time never advances, so the file is damaged; download it again");
    AFT_TRY(aft_series_settle_times(pairs, reader->error));
    if (!pairs->times_s)
        return AFT_OK;
    aft_series even;
    const aft_status status =
        aft_series_create(pairs->dt_s, aft_series_duration_s(pairs), &even, reader->error);
    if (status != AFT_OK) {
        aft_error_prefix(reader->error, "%s:%d: ", reader->path, channel->line);
        return status;
    }
    aft_series_accumulate(&even, pairs, 1);
    aft_series_free(pairs);
    *pairs = even;
    return AFT_OK;
}

static aft_status read_block(const aft_reader *reader, aft_lines *lines)
{
    block head;
    aft_channel *channel;
    AFT_TRY(read_header(reader, lines, &head));
    AFT_TRY(aft_reader_add_channel(reader, head.first_line + COUNT_LINE, head.count, &channel));
    AFT_TRY(read_name(reader, &head, channel));
    aft_series *series = &channel->series;
    series->dt_s = head.dt_s;
    if (head.dt_s == 0) {
        series->times_s = AFT_NEW(double, series->count);
        if (!series->times_s)
            return aft_fail_memory(reader->error);
    }
    AFT_TRY(read_fields(reader, lines, head.field_width, series));
    AFT_TRY(read_end(reader, lines, channel));
    for (size_t i = 0; i < series->count; i++)
        series->values_m_s2[i] *= head.unit_m_s2;
    AFT_TRY(compare_peak(reader, &head, channel));
    if (series->times_s)
        AFT_TRY(resample_pairs(reader, channel));
    return aft_reader_compare_options(reader, channel, head.unit_m_s2);
}

aft_status aft_read_csmip_v1(const aft_reader *reader)
{
    for (aft_lines lines = aft_lines_of(reader->bytes); lines.rest.length > 0;)
        AFT_TRY(read_block(reader, &lines));
    return aft_reader_warn(reader, "%s is uncorrected and is used as given, so PGV includes drift",
                           reader->format);
}
