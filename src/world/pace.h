/* Real-time factors: simulated time over the wall time that it took. */
#ifndef AFT_WORLD_PACE_H
#define AFT_WORLD_PACE_H

#include <stdint.h>

/* Ticks are the simulation's own beat, apart from frames, so that fps changes no result. */
enum { AFT_TICKS_PER_S = 100 };

/* Starts zeroed, but for the record's strong part. */
typedef struct aft_pace {
    double strong_start_s, strong_end_s;
    double simulated_s, wall_s;
    double strong_simulated_s, strong_wall_s;
    int64_t tick_count;
    double tick_wall_s[AFT_TICKS_PER_S]; /* `wall_s` at each tick of the last second, as a ring */
    double slowest_second_wall_s;
} aft_pace;

/* Notes work that ended at `simulated_s`. Recording a frame takes no simulated time. */
void aft_pace_spend(aft_pace *pace, double simulated_s, double wall_s);
void aft_pace_tick(aft_pace *pace);

/* Each is 0 until there is something to measure. The worst second may begin at any tick; a run
 * shorter than a second is its own worst. */
double aft_pace_overall(const aft_pace *pace);
double aft_pace_worst_second(const aft_pace *pace);
double aft_pace_strong_part(const aft_pace *pace);

#endif
