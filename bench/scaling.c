/* Time and memory as the same house is broken ever more finely. */
#include "house_scene.h"
#include "recorded_run.h"
#include "report.h"

#include <stdio.h>

static const int fragment_counts[] = {500, 2000, 8000, 20000};

static aft_status add_row(const bench_options *options, bool is_first, aft_error *error)
{
    aft_scenario *scenario;
    AFT_TRY(bench_load_house(options, &scenario, error));
    scenario->duration_s = bench_collapse_window_s(scenario);
    aft_simulation_def def = AFT_SIMULATION_DEF_INIT;
    def.thread_count = bench_thread_count(options);
    if (is_first) {
        bench_print_heading("Time and memory by fragment count");
        bench_print_house(scenario);
        printf("Every size runs and records the first %g s. Threads: %d.\n", scenario->duration_s,
               def.thread_count);
        bench_print_columns("| Fragments | Bonds | Preparation, s | Time step, µs | Overall, × "
                            "| Worst second, × | Strong part, × | Memory, MB | Damage |");
    }
    bench_run run;
    const aft_status status = bench_record_run(scenario, &def, &run, error);
    aft_scenario_destroy(scenario);
    AFT_TRY(status);

    const aft_summary *summary = &run.summary;
    printf("| %d | %d | %.2f | %.0f | %.3g | %.3g | %.3g | %.0f | %s |\n", summary->fragment_count,
           summary->bond_count, summary->preparation_s, 1e6 * summary->time_step_s,
           summary->realtime_factor, summary->worst_second_realtime_factor,
           summary->strong_part_realtime_factor, run.peak_memory_mb,
           aft_damage_state_name(run.damage.state));
    return AFT_OK;
}

aft_status bench_scaling(const bench_options *options, aft_error *error)
{
    if (options->fragment_count)
        return add_row(options, true, error);
    bench_options sized = *options;
    for (size_t i = 0; i < AFT_COUNT_OF(fragment_counts); i++) {
        sized.fragment_count = fragment_counts[i];
        AFT_TRY(add_row(&sized, i == 0, error));
    }
    return AFT_OK;
}
