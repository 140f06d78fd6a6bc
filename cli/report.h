/* What a person reads on standard error before and after a run. */
#ifndef AFT_CLI_REPORT_H
#define AFT_CLI_REPORT_H

#include <aftershock/simulation.h>

void aft_cli_report_setup(const aft_simulation *simulation);
void aft_cli_report_outcome(const aft_simulation *simulation);

/* The outputs that the folder now holds. */
void aft_cli_report_files(const char *folder);

/* What a run that stopped early has left. */
void aft_cli_report_kept(const char *folder);

#endif
