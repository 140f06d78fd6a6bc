/* The rows of probes.csv. */
#ifndef AFT_WORLD_PROBE_TABLE_H
#define AFT_WORLD_PROBE_TABLE_H

#include "world/bytes.h"
#include "world/simulation.h"

/* Each adds one line to `text`. */
void aft_probe_table_header(const aft_scenario *scenario, aft_bytes *text);
void aft_probe_table_row(const aft_simulation *simulation, double time_s, aft_bytes *text);

#endif
