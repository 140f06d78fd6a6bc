/* The numbers in a table's rows, with either decimal mark. */
#include "motion/table.h"

/* "1,234" is 1.234 in one country and 1234 in another, so the whole file decides. */
typedef struct decimal_marks {
    char mark; /* the first one seen */
    int line;
    aft_span example;
    bool comma_is_decimal; /* some comma could not be a separator of thousands */
} decimal_marks;

typedef struct row_reader {
    const aft_reader *reader;
    aft_table *table;
    aft_lines lines;
    decimal_marks marks;
    aft_number_style last_column_style;
} row_reader;

static bool may_group_thousands(aft_number number)
{
    return number.decimals == 3 && number.exponent_digits == 0 && fabs(number.value) >= 1 &&
           fabs(number.value) < 1000;
}

static aft_status note_mark(row_reader *rows, aft_span cell, aft_number number)
{
    decimal_marks *marks = &rows->marks;
    if (!number.mark)
        return AFT_OK;
    if (!marks->mark)
        *marks = (decimal_marks){number.mark, rows->lines.number, cell, false};
    if (number.mark != marks->mark)
        return aft_refuse(rows->reader, rows->lines.number,
                          "'%s' and line %d's '%s' have different decimal marks; use one mark, and "
                          "no separators of thousands",
                          aft_excerpt_of(cell).text, marks->line,
                          aft_excerpt_of(marks->example).text);
    marks->comma_is_decimal |= !may_group_thousands(number);
    return AFT_OK;
}

static aft_status read_cell(row_reader *rows, aft_span cell, int column, aft_number *number)
{
    const int line = rows->lines.number;
    if (cell.length == 0 && !rows->lines.ended)
        return aft_refuse(rows->reader, line, "the file ends before column %d of this row, %s",
                          column + 1, AFT_CUT_SHORT);
    if (cell.length == 0)
        return aft_refuse(rows->reader, line,
                          "column %d has no value; fill it in (0 for still ground), or remove the "
                          "row or the column",
                          column + 1);
    if (!aft_parse_number(cell, ".,", number))
        return aft_refuse(rows->reader, line,
                          "'%s' in column %d is not a number; write it like -1.25 or 3e-4, or "
                          "remove the row (if the file is cut short, export it again)",
                          aft_excerpt_of(cell).text, column + 1);
    return note_mark(rows, cell, *number);
}

static aft_status check_shape(const row_reader *rows, const aft_cells *cells)
{
    const aft_table *table = rows->table;
    if (cells->overflowed)
        return aft_refuse(rows->reader, rows->lines.number,
                          "the row is past the limit of %d columns; give each sample a row",
                          AFT_MAX_COLUMNS);

    /* Between blanks a missing value leaves no gap, and shifts the rest. */
    if (cells->count > table->column_count ||
        (table->separator == ' ' && cells->count < table->column_count))
        return aft_refuse(rows->reader, rows->lines.number,
                          "this row has %d values for %d columns; %s", cells->count,
                          table->column_count,
                          cells->count < table->column_count
                              ? "complete it (if the file is cut short, export it again)"
                              : "give every column a heading and a value in each row, and separate "
                                "decimal commas with semicolons");
    for (int i = 0; i < cells->count && !table->header_line; i++)
        if (cells->items[i].length > 0 && table->first_row.items[i].length == 0)
            return aft_refuse(rows->reader, aft_table_line(table, 0),
                              "column %d has no value, though line %d has; fill it in", i + 1,
                              rows->lines.number);
    return AFT_OK;
}

static aft_status read_row(row_reader *rows, aft_span row, size_t index)
{
    aft_table *table = rows->table;
    aft_cells cells;
    aft_cells_split(row, table->separator, &cells);
    AFT_TRY(check_shape(rows, &cells));
    for (int i = 0; i < table->column_count; i++) {
        if (!table->columns[i].wanted)
            continue;
        aft_number number;
        AFT_TRY(read_cell(rows, cells.items[i], i, &number));
        table->columns[i].values[index] = number.value;
        if (i != cells.count - 1)
            continue;
        if (!rows->lines.ended && aft_number_looks_cut(&rows->last_column_style, number))
            return aft_refuse(rows->reader, rows->lines.number,
                              "the file seems cut short inside the number '%s'; export it again, "
                              "or end the line if the number is right",
                              aft_excerpt_of(cells.items[i]).text);
        aft_number_style_add(&rows->last_column_style, number);
    }
    return AFT_OK;
}

aft_status aft_table_read_numbers(const aft_reader *reader, aft_table *table)
{
    for (int i = 0; i < table->column_count; i++) {
        aft_table_column *column = &table->columns[i];
        column->values = column->wanted ? AFT_NEW(double, table->row_count) : NULL;
        if (column->wanted && !column->values)
            return aft_fail_memory(reader->error);
    }
    row_reader rows = {.reader = reader, .table = table, .lines = table->body};
    aft_span row;
    for (size_t index = 0; aft_table_next_row(&rows.lines, &row); index++)
        AFT_TRY(read_row(&rows, row, index));
    if (rows.marks.mark == ',' && !rows.marks.comma_is_decimal)
        return aft_refuse(reader, rows.marks.line,
                          "the comma in '%s' may mark decimals or thousands; write decimal points, "
                          "and no separators of thousands",
                          aft_excerpt_of(rows.marks.example).text);
    return AFT_OK;
}

void aft_table_free(aft_table *table)
{
    for (int i = 0; i < AFT_MAX_COLUMNS; i++)
        free(table->columns[i].values);
}
