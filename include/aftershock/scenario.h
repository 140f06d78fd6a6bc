/* A scenario: the ground's motion and the buildings on it. docs/scenario.md describes the file. */
#ifndef AFTERSHOCK_SCENARIO_H
#define AFTERSHOCK_SCENARIO_H

#include <aftershock/error.h>

/* Read-only once loaded, so any number of simulations and threads may share one. */
typedef struct aft_scenario aft_scenario;

/* Reads and checks a YAML or JSON file, and loads the records that it names. A fault in either is
 * an input error of the form "file:line: cause; cure". */
AFT_API aft_status aft_scenario_load(const char *path, aft_scenario **scenario, aft_error *error);
AFT_API void aft_scenario_destroy(aft_scenario *scenario); /* accepts NULL */

AFT_API int aft_scenario_probe_count(const aft_scenario *scenario);

/* Belongs to the scenario; NULL when there is no such probe. */
AFT_API const char *aft_scenario_probe_name(const aft_scenario *scenario, int probe);

#endif
