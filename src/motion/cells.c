#include "motion/cells.h"

char aft_separator_of(aft_span line)
{
    bool quoted = false;
    bool tab = false;
    bool comma = false;
    bool comma_between_cells = false; /* one that cannot be a decimal mark */
    bool blank_between_numbers = false;
    line = aft_span_trim_end(line);
    for (size_t i = 0; i < line.length; i++) {
        const char here = line.start[i];
        quoted ^= here == '"';
        if (quoted)
            continue;
        if (here == ';')
            return ';';
        const bool after_digit = i > 0 && aft_is_digit(line.start[i - 1]);
        const bool before_digit = i + 1 < line.length && aft_is_digit(line.start[i + 1]);
        tab |= here == '\t' && !(i > 0 && line.start[i - 1] == ',');
        comma |= here == ',';
        comma_between_cells |= here == ',' && !(after_digit && before_digit);
        blank_between_numbers |= here == ' ' && after_digit;
    }
    if (tab)
        return '\t';
    return comma_between_cells || (comma && !blank_between_numbers) ? ',' : ' ';
}

/* Blanks do not part a name from its bracketed unit, as in "time (s) east (m s-2)". */
static size_t length_of_word(aft_span rest)
{
    size_t length = aft_span_first_word(rest).length;
    const aft_span word = aft_span_first(rest, length);
    const aft_span next = aft_span_first(aft_span_trim(aft_span_skip(rest, length)), 1);
    if (aft_span_has_any(word, ")]") ||
        !(aft_span_has_any(word, "([") || aft_span_has_any(next, "([")))
        return length;
    length = aft_span_find_any(rest, ")]");
    return length < rest.length ? length + 1 : length;
}

static size_t length_of_cell(aft_span rest, char separator)
{
    if (separator == ' ' && rest.start[0] != '"')
        return length_of_word(rest);
    bool quoted = false;
    size_t length = 0;
    for (; length < rest.length; length++) {
        const char here = rest.start[length];
        quoted ^= here == '"';
        if (!quoted && (here == separator || (separator == ' ' && here == '\t')))
            break;
    }
    return length;
}

static aft_span unquote(aft_span cell)
{
    cell = aft_span_trim(cell);
    if (cell.length >= 2 && cell.start[0] == '"' && cell.start[cell.length - 1] == '"')
        return aft_span_trim((aft_span){cell.start + 1, cell.length - 2});
    return cell;
}

void aft_cells_split(aft_span line, char separator, aft_cells *cells)
{
    cells->count = 0;
    cells->overflowed = false;
    for (int i = 0; i < AFT_MAX_COLUMNS; i++)
        cells->items[i] = (aft_span){line.start, 0};
    for (int index = 0;; index++) {
        if (separator == ' ')
            line = aft_span_trim(line);
        if (line.length == 0)
            return;
        if (index == AFT_MAX_COLUMNS) {
            cells->overflowed = !aft_row_is_empty(line);
            return;
        }
        const size_t length = length_of_cell(line, separator);
        cells->items[index] = unquote(aft_span_first(line, length));
        if (cells->items[index].length > 0)
            cells->count = index + 1;
        line = aft_span_skip(line, separator == ' ' ? length : length + 1);
    }
}

bool aft_row_is_empty(aft_span line)
{
    for (; line.length > 0; line = aft_span_skip(line, 1))
        if (!aft_span_has_any(aft_span_first(line, 1), " \t,;\""))
            return false;
    return true;
}

bool aft_row_is_comment(aft_span line)
{
    /* A spreadsheet's error values start with '#' too, and must not hide their row. */
    line = aft_span_trim(line);
    const aft_span first = aft_span_first(line, aft_span_find_any(line, " \t,;"));
    return aft_span_has_any(aft_span_first(line, 1), "#%") && !aft_span_has_any(first, "!?/") &&
           !(aft_span_starts_with(first, "###") && aft_span_has_any(line, ",;\t")) &&
           !aft_span_is_one_of(first, "#nv #n/a");
}
