#include "motion/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 80, MAX_EXPONENT_DIGITS = 4, CONTROL_Z = 0x1a };

aft_span aft_span_of(const char *text)
{
    return (aft_span){text, strlen(text)};
}

aft_span aft_span_first(aft_span span, size_t count)
{
    return (aft_span){span.start, count < span.length ? count : span.length};
}

aft_span aft_span_skip(aft_span span, size_t count)
{
    const size_t skipped = count < span.length ? count : span.length;
    return (aft_span){span.start + skipped, span.length - skipped};
}

static aft_span trim_start(aft_span span)
{
    while (span.length > 0 && aft_is_blank(span.start[0]))
        span = aft_span_skip(span, 1);
    return span;
}

aft_span aft_span_trim_end(aft_span span)
{
    while (span.length > 0 && aft_is_blank(span.start[span.length - 1]))
        span.length--;
    return span;
}

aft_span aft_span_trim(aft_span span)
{
    return aft_span_trim_end(trim_start(span));
}

static bool is_among(char character, const char *characters)
{
    for (; *characters; characters++)
        if (*characters == character)
            return true;
    return false;
}

size_t aft_span_find_any(aft_span span, const char *characters)
{
    size_t position = 0;
    while (position < span.length && !is_among(span.start[position], characters))
        position++;
    return position;
}

bool aft_span_has_any(aft_span span, const char *characters)
{
    return aft_span_find_any(span, characters) < span.length;
}

aft_span aft_span_first_word(aft_span span)
{
    span = trim_start(span);
    return aft_span_first(span, aft_span_find_any(span, " \t"));
}

static bool starts_with(aft_span span, aft_span lower_case)
{
    if (span.length < lower_case.length)
        return false;
    for (size_t i = 0; i < lower_case.length; i++) {
        const char letter = span.start[i];
        if ((letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != lower_case.start[i])
            return false;
    }
    return true;
}

bool aft_span_starts_with(aft_span span, const char *text)
{
    return starts_with(span, aft_span_of(text));
}

bool aft_span_equals(aft_span span, const char *text)
{
    return span.length == strlen(text) && aft_span_starts_with(span, text);
}

bool aft_span_after(aft_span span, const char *text, aft_span *rest)
{
    const aft_span wanted = aft_span_of(text);
    for (; span.length >= wanted.length && span.length > 0; span = aft_span_skip(span, 1)) {
        if (starts_with(span, wanted)) {
            *rest = aft_span_skip(span, wanted.length);
            return true;
        }
    }
    return false;
}

bool aft_span_contains(aft_span span, const char *text)
{
    aft_span rest;
    return aft_span_after(span, text, &rest);
}

bool aft_span_is_one_of(aft_span span, const char *spaced_words)
{
    for (aft_span rest = aft_span_of(spaced_words); rest.length > 0;) {
        const aft_span word = aft_span_first_word(rest);
        if (word.length == span.length && starts_with(span, word))
            return true;
        rest = aft_span_skip(rest, word.length + 1);
    }
    return false;
}

aft_excerpt aft_excerpt_of(aft_span span)
{
    aft_excerpt excerpt = {{0}};
    span = aft_span_first(aft_span_trim(span), sizeof excerpt.text - 1);
    for (size_t i = 0; i < span.length; i++) {
        excerpt.text[i] = span.start[i];
        if (span.start[i] < ' ' || span.start[i] > '~')
            excerpt.text[i] = span.start[i] == '\t' ? ' ' : '?';
    }
    return excerpt;
}

aft_lines aft_lines_of(aft_span bytes)
{
    if (aft_span_starts_with(bytes, "\xef\xbb\xbf"))
        bytes = aft_span_skip(bytes, 3);
    while (bytes.length > 0 && bytes.start[bytes.length - 1] == CONTROL_Z)
        bytes.length--;
    return (aft_lines){.rest = bytes};
}

bool aft_lines_next(aft_lines *lines, aft_span *line)
{
    if (lines->rest.length == 0)
        return false;
    *line = aft_span_first(lines->rest, aft_span_find_any(lines->rest, "\r\n"));
    const aft_span end = aft_span_skip(lines->rest, line->length);
    lines->rest = aft_span_skip(end, aft_span_starts_with(end, "\r\n") ? 2 : 1);
    lines->ended = end.length > 0;
    lines->number++;
    return true;
}

aft_span aft_line_at(aft_span bytes, int number)
{
    aft_span line;
    for (aft_lines lines = aft_lines_of(bytes); aft_lines_next(&lines, &line);)
        if (lines.number == number)
            return line;
    return aft_span_of("");
}

static char take_one_of(aft_span *text, const char *characters)
{
    if (text->length == 0 || !is_among(text->start[0], characters))
        return 0;
    const char taken = text->start[0];
    *text = aft_span_skip(*text, 1);
    return taken;
}

static aft_span take_digits(aft_span *text)
{
    aft_span digits = {text->start, 0};
    while (digits.length < text->length && aft_is_digit(text->start[digits.length]))
        digits.length++;
    *text = aft_span_skip(*text, digits.length);
    return digits;
}

/* Leaves `text` alone unless a whole exponent follows. */
static int take_exponent(aft_span *text, int *digit_count)
{
    aft_span rest = *text;
    if (!take_one_of(&rest, "eE"))
        return 0;
    const char sign = take_one_of(&rest, "+-");
    const aft_span digits = take_digits(&rest);
    if (digits.length == 0 || digits.length > MAX_EXPONENT_DIGITS)
        return 0;
    int exponent = 0;
    for (size_t i = 0; i < digits.length; i++)
        exponent = 10 * exponent + (digits.start[i] - '0');
    *text = rest;
    *digit_count = (int)digits.length;
    return sign == '-' ? -exponent : exponent;
}

static char take_sign(aft_span *text)
{
    static const char typeset_minus[] = "\u2212";
    if (!aft_span_starts_with(*text, typeset_minus))
        return take_one_of(text, "+-");
    *text = aft_span_skip(*text, sizeof typeset_minus - 1);
    return '-';
}

bool aft_take_number(aft_span *text, const char *marks, aft_number *number)
{
    aft_span rest = trim_start(*text);
    const char sign = take_sign(&rest);
    const aft_span whole = take_digits(&rest);
    *number = (aft_number){.mark = take_one_of(&rest, marks)};
    const aft_span fraction = take_digits(&rest);
    if (whole.length + fraction.length == 0 || whole.length + fraction.length > MAX_DIGITS)
        return false;
    number->decimals = (int)fraction.length;
    const int exponent = take_exponent(&rest, &number->exponent_digits);

    /* Written without its decimal mark, the number means the same to strtod in every locale. */
    char plain[MAX_DIGITS + 16];
    snprintf(plain, sizeof plain, "%.*s%.*se%d", (int)whole.length, whole.start, number->decimals,
             fraction.start, exponent - number->decimals);
    number->value = (sign == '-' ? -1 : 1) * strtod(plain, NULL);
    *text = rest;
    return isfinite(number->value);
}

bool aft_parse_number(aft_span text, const char *marks, aft_number *number)
{
    return aft_take_number(&text, marks, number) && aft_span_trim(text).length == 0;
}

void aft_number_style_add(aft_number_style *style, aft_number number)
{
    if (style->count++ > 0 &&
        (number.decimals != style->decimals || number.exponent_digits != style->exponent_digits))
        style->varies = true;
    if (number.decimals > style->decimals)
        style->decimals = number.decimals;
    if (number.exponent_digits > style->exponent_digits)
        style->exponent_digits = number.exponent_digits;
    style->peak = fmax(style->peak, fabs(number.value));
}

bool aft_number_looks_cut(const aft_number_style *earlier, aft_number last)
{
    /* Fewer numbers than this may have been typed, and set no style. */
    if (earlier->count < 8)
        return false;
    const bool lost_exponent = last.exponent_digits < earlier->exponent_digits;
    if (!earlier->varies)
        return lost_exponent || last.decimals < earlier->decimals;

    /* Spreadsheets give an exponent only to small numbers: 6.3E-05, cut to 6.3, is a spike. */
    return lost_exponent && fabs(last.value) > earlier->peak && fabs(last.value) < 10;
}
