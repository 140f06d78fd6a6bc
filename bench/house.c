/* The example's house through its collapse. Collapse is chaotic, so several seeds are run. */
#include "house_scene.h"
#include "recorded_run.h"
#include "report.h"
#include "statistics.h"

#include <inttypes.h>
#include <stdio.h>

enum { SEED_COUNT = 5 };

typedef enum figure {
    OVERALL,
    WORST_SECOND,
    STRONG_PART,
    MEMORY,
    SPEED,
    OVERLAP,
    CREATED_ENERGY,
    FIGURE_COUNT,
} figure;

static const struct {
    const char *name;
    bool more_is_better;
    double target; /* 0 for none */
} figures[FIGURE_COUNT] = {
    [OVERALL] = {"Real-time factor, overall", true, 3},
    [WORST_SECOND] = {"Real-time factor, worst second", true, 1.5},
    [STRONG_PART] = {"Real-time factor, strong part", true, 0},
    [MEMORY] = {"Peak memory, MB", false, 200},
    [SPEED] = {"Peak speed, m/s", false, 25},
    [OVERLAP] = {"Overlap p99, mm", false, 10},
    [CREATED_ENERGY] = {"Energy created, % of work", false, 2},
};

static double figure_of(const bench_run *run, figure which)
{
    const double values[FIGURE_COUNT] = {
        [OVERALL] = run->summary.realtime_factor,
        [WORST_SECOND] = run->summary.worst_second_realtime_factor,
        [STRONG_PART] = run->summary.strong_part_realtime_factor,
        [MEMORY] = run->peak_memory_mb,
        [SPEED] = run->summary.peak_speed_m_s,
        [OVERLAP] = 1e3 * run->overlap_p99_m,
        [CREATED_ENERGY] = 100 * run->created_energy_fraction,
    };
    return values[which];
}

static void print_run(const bench_run *run)
{
    printf("| %" PRId64 " | %d | %s | %.0f | %.1f | %s |", run->summary.seed,
           run->summary.fragment_count, aft_damage_state_name(run->damage.state),
           100 * run->damage.fallen_fraction, run->summary.simulated_s,
           run->summary.at_rest ? "yes" : "no");
    for (figure which = 0; which < FIGURE_COUNT; which++)
        printf(" %.2f |", figure_of(run, which));
    putchar('\n');
}

/* Sorts `values`. */
static void print_target(figure which, double *values, size_t count, bool is_trial)
{
    const bool more_is_better = figures[which].more_is_better;
    const double target = figures[which].target;
    const double median = bench_quantile(values, count, 0.5);
    const double worst = bench_quantile(values, count, more_is_better ? 0 : 1);
    printf("| %s | %.2f | %.2f |", figures[which].name, median, worst);
    if (target > 0)
        printf(" %s %g | %s |\n", more_is_better ? "at least" : "under", target,
               bench_verdict(is_trial, more_is_better ? worst >= target : worst < target));
    else
        puts(" none | |");
}

static aft_status print_targets(const bench_run *runs, int count, bool is_trial, aft_error *error)
{
    double *values = AFT_NEW(double, (size_t)count);
    if (!values)
        return aft_fail_memory(error);
    bench_print_columns("| Figure | Median | Worst | Target, for the worst | Result |");
    for (figure which = 0; which < FIGURE_COUNT; which++) {
        for (int i = 0; i < count; i++)
            values[i] = figure_of(&runs[i], which);
        print_target(which, values, (size_t)count, is_trial);
    }
    free(values);

    /* A house that stands is cheap, and would flatter every figure above. */
    int collapsed_count = 0;
    for (int i = 0; i < count; i++)
        collapsed_count += runs[i].damage.state == AFT_DAMAGE_COLLAPSED;
    printf("| Seeds that collapse | | %d of %d | all | %s |\n", collapsed_count, count,
           bench_verdict(is_trial, collapsed_count == count));
    return AFT_OK;
}

static aft_status run_seeds(const aft_scenario *scenario, const bench_options *options,
                            bench_run *runs, int count, aft_error *error)
{
    aft_simulation_def def = AFT_SIMULATION_DEF_INIT;
    def.thread_count = bench_thread_count(options);
    bench_print_heading("A house through its collapse");
    bench_print_house(scenario);
    printf("Threads: %d. Real-time factors count stepping and recording.\n", def.thread_count);
    bench_print_columns("| Seed | Fragments | Damage | Fallen, % | Simulated, s | At rest "
                        "| Overall, × | Worst second, × | Strong part, × | Memory, MB "
                        "| Peak speed, m/s | Overlap p99, mm | Energy created, % |");
    for (int i = 0; i < count; i++) {
        def.seed = (int64_t)scenario->seed + i;
        AFT_TRY(bench_record_run(scenario, &def, &runs[i], error));
        print_run(&runs[i]);
    }
    return print_targets(runs, count, bench_is_house_trial(options), error);
}

aft_status bench_house(const bench_options *options, aft_error *error)
{
    aft_scenario *scenario;
    AFT_TRY(bench_load_house(options, &scenario, error));
    const int count = options->seed_count ? options->seed_count : SEED_COUNT;
    bench_run *runs = AFT_NEW(bench_run, (size_t)count);
    const aft_status status =
        runs ? run_seeds(scenario, options, runs, count, error) : aft_fail_memory(error);
    free(runs);
    aft_scenario_destroy(scenario);
    return status;
}
