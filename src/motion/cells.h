/* A line of a table, split into cells as spreadsheets and scripts write them. */
#ifndef AFT_MOTION_CELLS_H
#define AFT_MOTION_CELLS_H

#include "motion/text.h"

#define AFT_MAX_COLUMNS 64

typedef struct aft_cells {
    aft_span items[AFT_MAX_COLUMNS]; /* without quotes or padding; empty from `count` on */
    int count;                       /* leaves out empty cells at the end */
    bool overflowed;
} aft_cells;

/* ';', '\t', ',' or, for runs of blanks, ' '. */
char aft_separator_of(aft_span line);

void aft_cells_split(aft_span line, char separator, aft_cells *cells);

/* Whether the line has nothing but separators, blanks and quotes. */
bool aft_row_is_empty(aft_span line);

/* Whether the line starts with '#' or '%'. */
bool aft_row_is_comment(aft_span line);

#endif
