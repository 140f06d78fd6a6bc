/* Shows progress on standard error, and turns Ctrl-C into a clean stop. */
#ifndef AFT_CLI_PROGRESS_H
#define AFT_CLI_PROGRESS_H

#include <aftershock/simulation.h>

typedef struct aft_cli_progress {
    const char *label;
    const aft_simulation *simulation; /* whose time is shown; may be NULL */
    bool is_terminal;
    double shown_at_s, shown_fraction;
} aft_cli_progress;

/* Until the first call, nothing has been written and a signal may simply end the process. */
aft_cli_progress aft_cli_progress_begin(const char *label, const aft_simulation *simulation);

/* An aft_progress_function, whose context is an aft_cli_progress. */
bool aft_cli_progress_show(void *context, double fraction);

void aft_cli_progress_end(const aft_cli_progress *progress);

#endif
