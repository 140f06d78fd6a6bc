#include "recorded_run.h"

#include <aftershock/run.h>

#include "child.h"
#include "world/simulation.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

typedef struct run_case {
    const aft_scenario *scenario;
    const aft_simulation_def *def;
    char folder[PATH_MAX];
} run_case;

static aft_status run_to_end(aft_simulation *simulation, const char *folder, bench_run *run,
                             aft_error *error)
{
    aft_run_def def = AFT_RUN_DEF_INIT;
    def.folder = folder;
    AFT_TRY(aft_run(simulation, &def, error));

    run->summary = AFT_SUMMARY_INIT;
    AFT_TRY(aft_simulation_summary(simulation, &run->summary, error));
    run->summary.kernel = NULL;
    run->summary.warnings = run->summary.record_files = NULL;
    run->damage = aft_simulation_damage(simulation, 0);
    run->created_energy_fraction =
        aft_solver_summarize(simulation->solver).energy.peak_created_fraction;
    return aft_solver_overlap_m(simulation->solver, 0.99, &run->overlap_p99_m, error);
}

static aft_status measure(const void *input, void *result, aft_error *error)
{
    const run_case *wanted = input;
    aft_simulation *simulation;
    AFT_TRY(aft_simulation_create(wanted->scenario, wanted->def, &simulation, error));
    const aft_status status = run_to_end(simulation, wanted->folder, result, error);
    aft_simulation_destroy(simulation);
    return status;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

aft_status bench_record_run(const aft_scenario *scenario, const aft_simulation_def *def,
                            bench_run *run, aft_error *error)
{
    run_case wanted = {.scenario = scenario, .def = def};
    const char *chosen = getenv("TMPDIR"), *parent = chosen && *chosen ? chosen : P_tmpdir;
    snprintf(wanted.folder, sizeof wanted.folder, "%s/aftershock-bench-XXXXXX", parent);
    if (!mkdtemp(wanted.folder))
        return aft_fail(error, AFT_ERROR_SYSTEM, "cannot make a folder in %s: %s; set TMPDIR",
                        parent, strerror(errno));
    const aft_status status =
        bench_in_child(measure, &wanted, run, sizeof *run, &run->peak_memory_mb, error);
    nftw(wanted.folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    return status;
}
