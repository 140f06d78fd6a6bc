#include "period.h"

#include "child.h"

enum { SAMPLES_PER_S = BENCH_BULLET_STEPS_PER_S, SAMPLE_COUNT = 2 * SAMPLES_PER_S };

/* Short enough to excite all periods of interest alike. It leaves the house moving at 1 cm/s. */
#define PULSE_S (2.0 / SAMPLES_PER_S)
#define PULSE_M_S2 1.0

#define SHORTEST_PERIOD_S 0.03
#define LONGEST_PERIOD_S 2.0
#define PERIOD_RATIO 1.001 /* between neighbours in the search */
#define BELOW_EAVES_M 1e-3

typedef struct period_case {
    const bench_engine *engine;
    const bench_house_scene *scene;
} period_case;

static aft_vec3 pulse_m_s2(const void *context, double time_s)
{
    (void)context;
    return time_s < PULSE_S ? (aft_vec3){PULSE_M_S2, PULSE_M_S2, 0} : (aft_vec3){0};
}

/* The mean, by mass, over the masonry at the top of the last storey. */
static aft_vec3 eaves_displacement_m(const aft_structure *structure, const aft_pose *poses)
{
    const aft_building *house = &structure->buildings.items[0];
    const double level_m =
        house->bounds_m.min.z + house->def.storeys * house->def.storey_height_m - BELOW_EAVES_M;
    aft_vec3 moment_kg_m = {0};
    double mass_kg = 0;
    for (size_t i = 0; i < structure->fragments.count; i++) {
        const aft_fragment *fragment = &structure->fragments.items[i];
        const bool is_deck = fragment->part == AFT_PART_FLOOR || fragment->part == AFT_PART_ROOF;
        if (is_deck || level_m < fragment->bottom_m || level_m > fragment->top_m)
            continue;
        moment_kg_m = aft_add_scaled(moment_kg_m, poses[i].displacement_m, fragment->mass_kg);
        mass_kg += fragment->mass_kg;
    }
    return aft_scale(moment_kg_m, 1 / mass_kg);
}

static double fourier_amplitude(const double samples[SAMPLE_COUNT], double period_s)
{
    double real = 0, imaginary = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const double phase = 2 * AFT_PI * i / (SAMPLES_PER_S * period_s);
        real += samples[i] * cos(phase);
        imaginary += samples[i] * sin(phase);
    }
    return hypot(real, imaginary);
}

/* After an impulse an oscillator's velocity spectrum peaks at its natural period, however heavy
 * the damping. Counting zero crossings would fail on joints that stop it within a cycle or two. */
static double strongest_period_s(const double velocities_m_s[SAMPLE_COUNT])
{
    const int last = (int)(log(LONGEST_PERIOD_S / SHORTEST_PERIOD_S) / log(PERIOD_RATIO));
    int best = 0;
    double highest = 0;
    for (int i = 0; i <= last; i++) {
        const double amplitude =
            fourier_amplitude(velocities_m_s, SHORTEST_PERIOD_S * pow(PERIOD_RATIO, i));
        if (amplitude > highest) {
            highest = amplitude;
            best = i;
        }
    }
    return best > 0 && best < last ? SHORTEST_PERIOD_S * pow(PERIOD_RATIO, best) : NAN;
}

static aft_status follow_eaves(const period_case *wanted, void *world, aft_pose *poses,
                               bench_period *period, aft_error *error)
{
    const aft_structure *structure = &wanted->scene->structure;
    double east_m_s[SAMPLE_COUNT], north_m_s[SAMPLE_COUNT];
    wanted->engine->poses(world, poses);
    aft_vec3 before_m = eaves_displacement_m(structure, poses);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        AFT_TRY(wanted->engine->advance_frame(world, error));
        wanted->engine->poses(world, poses);
        const aft_vec3 now_m = eaves_displacement_m(structure, poses);
        east_m_s[i] = (now_m.x - before_m.x) * SAMPLES_PER_S;
        north_m_s[i] = (now_m.y - before_m.y) * SAMPLES_PER_S;
        before_m = now_m;
    }
    period->east_s = strongest_period_s(east_m_s);
    period->north_s = strongest_period_s(north_m_s);
    return AFT_OK;
}

static aft_status measure(const void *input, void *result, aft_error *error)
{
    const period_case *wanted = input;
    const bench_world_def def = {.scene = wanted->scene->def,
                                 .ground_acceleration_m_s2 = pulse_m_s2,
                                 .frame_s = 1.0 / SAMPLES_PER_S,
                                 .thread_count = 1,
                                 .never_sleep = true,
                                 .never_break = true};
    void *world;
    AFT_TRY(wanted->engine->create(&def, &world, error));
    aft_pose *poses = AFT_NEW(aft_pose, (size_t)def.scene.body_count);
    const aft_status status =
        poses ? follow_eaves(wanted, world, poses, result, error) : aft_fail_memory(error);
    free(poses);
    wanted->engine->destroy(world);
    return status;
}

aft_status bench_measure_period(const bench_engine *engine, const bench_house_scene *scene,
                                bench_period *period, aft_error *error)
{
    const period_case wanted = {engine, scene};
    return bench_in_child(measure, &wanted, period, sizeof *period, NULL, error);
}
