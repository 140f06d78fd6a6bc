/* Lines, words and numbers in a file's bytes. Nothing here depends on the process's locale. */
#ifndef AFT_MOTION_TEXT_H
#define AFT_MOTION_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Borrowed bytes, not terminated. */
typedef struct aft_span {
    const char *start;
    size_t length;
} aft_span;

aft_span aft_span_of(const char *text);

/* Both stop at the span's end. */
aft_span aft_span_first(aft_span span, size_t count);
aft_span aft_span_skip(aft_span span, size_t count);

aft_span aft_span_trim(aft_span span);
aft_span aft_span_trim_end(aft_span span);

/* The position of the first of `characters`, or the span's length. */
size_t aft_span_find_any(aft_span span, const char *characters);
bool aft_span_has_any(aft_span span, const char *characters);
aft_span aft_span_first_word(aft_span span);

/* These ignore the letter case of the span; give the other text in lower case. */
bool aft_span_equals(aft_span span, const char *text);
bool aft_span_starts_with(aft_span span, const char *text);
bool aft_span_contains(aft_span span, const char *text);
bool aft_span_after(aft_span span, const char *text, aft_span *rest);
bool aft_span_is_one_of(aft_span span, const char *spaced_words);

/* A short printable copy, safe in a message or in JSON. */
typedef struct aft_excerpt {
    char text[96];
} aft_excerpt;

aft_excerpt aft_excerpt_of(aft_span span);

static inline bool aft_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool aft_is_blank(char character)
{
    return character == ' ' || character == '\t';
}

/* A cursor over lines that end in LF, CRLF or CR. Copy it to look ahead. */
typedef struct aft_lines {
    aft_span rest;
    int number; /* of the line last returned, from 1 */
    bool ended; /* whether that line had a line end */
} aft_lines;

/* Leaves out a byte-order mark, and the Ctrl-Z padding of files from DOS. */
aft_lines aft_lines_of(aft_span bytes);
bool aft_lines_next(aft_lines *lines, aft_span *line);

/* Line `number`, from 1; empty where there is none. */
aft_span aft_line_at(aft_span bytes, int number);

typedef struct aft_number {
    double value;
    char mark; /* the decimal mark: '.', ',' or 0 */
    int decimals, exponent_digits;
} aft_number;

/* Takes a finite decimal number off the front of `text`, after any blanks. `marks` lists the
 * characters that may be its decimal mark. */
bool aft_take_number(aft_span *text, const char *marks, aft_number *number);

/* Likewise, but the number must be all of `text`. */
bool aft_parse_number(aft_span text, const char *marks, aft_number *number);

/* How a run of numbers has been written. A file that is cut inside its last number still holds
 * the right count of them, and only the break in style gives it away. */
typedef struct aft_number_style {
    size_t count;
    bool varies;
    int decimals, exponent_digits; /* the most seen */
    double peak;
} aft_number_style;

void aft_number_style_add(aft_number_style *style, aft_number number);
bool aft_number_looks_cut(const aft_number_style *earlier, aft_number last);

#endif
