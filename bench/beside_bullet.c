/* The same fragments, bonds and record in Aftershock and in Bullet. */
#include "period.h"
#include "report.h"
#include "shaking.h"

#include <stdio.h>

#define TARGET_SPEED_RATIO 10.0

static void print_seconds(double time_s, int decimals, const char *when_missing)
{
    if (isnan(time_s))
        printf(" %s |", when_missing);
    else
        printf(" %.*f |", decimals, time_s);
}

static aft_status add_shaking_row(const bench_engine *engine, const bench_house_scene *scene,
                                  int thread_count, bench_shaking *shaking, aft_error *error)
{
    AFT_TRY(bench_shake(engine, scene, thread_count, shaking, error));
    printf("| %s | %d | %.3f | %.3f |", engine->name, thread_count, shaking->cost,
           shaking->worst_second_cost);
    print_seconds(shaking->first_break_s, 2, "none");
    print_seconds(shaking->collapse_s, 2, "none");
    printf(" %.0f | %.0f | %s |\n", 100 * shaking->broken_fraction,
           100 * shaking->damage.fallen_fraction, aft_damage_state_name(shaking->damage.state));
    return AFT_OK;
}

static void print_target(int thread_count, const bench_shaking *ours, const bench_shaking *bullet,
                         bool is_trial)
{
    const double ratio = bullet->cost / ours->cost;
    const bool has_collapsed = !isnan(ours->collapse_s);
    printf("| %d | %.1f | at least %g, through a collapse | %s%s |\n", thread_count, ratio,
           TARGET_SPEED_RATIO,
           bench_verdict(is_trial, has_collapsed && ratio >= TARGET_SPEED_RATIO),
           has_collapsed ? "" : "; our house stood");
}

static aft_status compare_speeds(const bench_house_scene *scene, const bench_options *options,
                                 aft_error *error)
{
    const int thread_counts[] = {1, bench_thread_count(options)};
    const int row_count = thread_counts[1] > 1 ? 2 : 1;
    bench_print_columns("| Engine | Threads | Wall s a simulated s | In the worst second "
                        "| First break, s | Collapse, s | Bonds broken, % | Fallen, % | Damage |");
    bench_shaking ours[2], bullet;
    for (int i = 0; i < row_count; i++)
        AFT_TRY(add_shaking_row(&bench_aftershock, scene, thread_counts[i], &ours[i], error));
    if (options->without_peers)
        return AFT_OK;
    AFT_TRY(add_shaking_row(&bench_bullet, scene, 1, &bullet, error));

    bench_print_columns("| Our threads | Speed over Bullet's one, × | Target | Result |");
    for (int i = 0; i < row_count; i++)
        print_target(thread_counts[i], &ours[i], &bullet, bench_is_house_trial(options));
    return AFT_OK;
}

static aft_status add_period_row(const bench_engine *engine, const bench_house_scene *scene,
                                 aft_error *error)
{
    bench_period period;
    AFT_TRY(bench_measure_period(engine, scene, &period, error));
    printf("| %s, measured |", engine->name);
    print_seconds(fmax(period.east_s, period.north_s), 3, "no peak");
    print_seconds(period.east_s, 3, "no peak");
    print_seconds(period.north_s, 3, "no peak");
    putchar('\n');
    return AFT_OK;
}

static aft_status compare_periods(const bench_house_scene *scene, const bench_options *options,
                                  aft_error *error)
{
    puts("\nA measured period is the peak of the eaves' velocity spectrum after a small pulse, "
         "with joints that cannot break.");
    bench_print_columns("| Source | First period, s | East, s | North, s |");
    printf("| Aftershock, computed | %.3f | | |\n", scene->period_s);
    AFT_TRY(add_period_row(&bench_aftershock, scene, error));
    return options->without_peers ? AFT_OK : add_period_row(&bench_bullet, scene, error);
}

static aft_status compare(const bench_house_scene *scene, const bench_options *options,
                          aft_error *error)
{
    const bench_window window = bench_shaking_window(scene->scenario);
    bench_print_heading("The house, beside Bullet");
    bench_print_house(scene->scenario);
    printf("Both engines step %d fragments and %d bonds from %g to %g s, without recording. "
           "Bullet takes %d steps a second, of %d iterations.\n",
           scene->def.body_count, scene->def.bond_count, window.start_s, window.end_s,
           BENCH_BULLET_STEPS_PER_S, BENCH_BULLET_ITERATIONS);
    AFT_TRY(compare_speeds(scene, options, error));
    return compare_periods(scene, options, error);
}

aft_status bench_beside_bullet(const bench_options *options, aft_error *error)
{
    aft_scenario *scenario;
    AFT_TRY(bench_load_house(options, &scenario, error));
    bench_house_scene scene;
    aft_status status = bench_house_scene_create(scenario, &scene, error);
    if (status == AFT_OK)
        status = compare(&scene, options, error);
    bench_house_scene_free(&scene);
    aft_scenario_destroy(scenario);
    return status;
}
