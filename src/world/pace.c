#include "world/pace.h"

#include <math.h>

void aft_pace_spend(aft_pace *pace, double simulated_s, double wall_s)
{
    if (simulated_s > pace->strong_start_s && pace->simulated_s < pace->strong_end_s) {
        pace->strong_simulated_s += simulated_s - pace->simulated_s;
        pace->strong_wall_s += wall_s;
    }
    pace->simulated_s = simulated_s;
    pace->wall_s += wall_s;
}

void aft_pace_tick(aft_pace *pace)
{
    double *a_second_ago = &pace->tick_wall_s[++pace->tick_count % AFT_TICKS_PER_S];
    if (pace->tick_count >= AFT_TICKS_PER_S)
        pace->slowest_second_wall_s =
            fmax(pace->slowest_second_wall_s, pace->wall_s - *a_second_ago);
    *a_second_ago = pace->wall_s;
}

static double factor(double simulated_s, double wall_s)
{
    return wall_s > 0 ? simulated_s / wall_s : 0;
}

double aft_pace_overall(const aft_pace *pace)
{
    return factor(pace->simulated_s, pace->wall_s);
}

double aft_pace_worst_second(const aft_pace *pace)
{
    if (pace->slowest_second_wall_s == 0)
        return aft_pace_overall(pace);

    /* The whole is the slower of the two when a run is slow at both ends. */
    return fmin(1 / pace->slowest_second_wall_s, aft_pace_overall(pace));
}

double aft_pace_strong_part(const aft_pace *pace)
{
    return factor(pace->strong_simulated_s, pace->strong_wall_s);
}
