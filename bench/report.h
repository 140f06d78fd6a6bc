/* The parts of the Markdown that all sections share. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdbool.h>

/* With the processor's name, without which a timing means nothing. */
void bench_print_heading(const char *title);

/* Starts a table, from a first row such as "| Seed | Damage |". */
void bench_print_columns(const char *row);

const char *bench_verdict(bool is_trial, bool is_met);

#endif
