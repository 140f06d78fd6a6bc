/* What the vector kernels and a second thread are worth. */
#include "house_scene.h"
#include "recorded_run.h"
#include "report.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const vector_kernels[] = {"avx2", "avx512"};

/* `portable` is the run to compare with, and may be `run` itself. */
static aft_status add_row(const aft_scenario *scenario, const char *kernel, int thread_count,
                          const bench_run *portable, bench_run *run, aft_error *error)
{
    aft_simulation_def def = AFT_SIMULATION_DEF_INIT;
    def.kernel = kernel;
    def.thread_count = thread_count;
    AFT_TRY(bench_record_run(scenario, &def, run, error));
    const aft_summary *summary = &run->summary;
    printf("| %s | %d | %.2f | %.2f | %.2f | %s | `%016" PRIx64 "` |\n", kernel, thread_count,
           summary->realtime_factor, summary->worst_second_realtime_factor,
           summary->realtime_factor / portable->summary.realtime_factor,
           aft_damage_state_name(run->damage.state), summary->state_hash);
    return AFT_OK;
}

static void print_threads(const char *kernel, const aft_summary *alone, const aft_summary *shared)
{
    bench_print_columns("| Kernel | Threads | Speed over one thread, × | Target | Result |");
    printf("| %s | %d | %.2f | the same state hash | %s |\n", kernel, shared->thread_count,
           shared->realtime_factor / alone->realtime_factor,
           bench_verdict(false, alone->state_hash == shared->state_hash));
}

static aft_status compare(const aft_scenario *scenario, int thread_count, aft_error *error)
{
    bench_print_columns("| Kernel | Threads | Overall, × | Worst second, × "
                        "| Speed over portable, × | Damage | State hash |");
    const char *widest_name = "portable";
    bench_run portable, run;
    AFT_TRY(add_row(scenario, widest_name, 1, &portable, &portable, error));
    bench_run widest = portable;
    for (size_t i = 0; i < AFT_COUNT_OF(vector_kernels); i++) {
        /* The scenario has just run, so the only input left to refuse is the kernel. */
        const aft_status status = add_row(scenario, vector_kernels[i], 1, &portable, &run, error);
        if (status == AFT_ERROR_INPUT) {
            printf("| %s | | not on this processor | | | | |\n", vector_kernels[i]);
            continue;
        }
        AFT_TRY(status);
        widest_name = vector_kernels[i];
        widest = run;
    }
    if (thread_count > 1) {
        AFT_TRY(add_row(scenario, widest_name, thread_count, &portable, &run, error));
        print_threads(widest_name, &widest.summary, &run.summary);
    }
    return AFT_OK;
}

aft_status bench_kernels(const bench_options *options, aft_error *error)
{
    aft_scenario *scenario;
    AFT_TRY(bench_load_house(options, &scenario, error));
    scenario->duration_s = bench_collapse_window_s(scenario);
    bench_print_heading("Kernels and threads");
    bench_print_house(scenario);
    printf("Each row runs and records the first %g s.\n", scenario->duration_s);
    const aft_status status = compare(scenario, bench_thread_count(options), error);
    aft_scenario_destroy(scenario);
    return status;
}
