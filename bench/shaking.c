#include "shaking.h"

#include "base/clock.h"
#include "child.h"
#include "world/pace.h"

enum { FRAMES_PER_TICK = BENCH_BULLET_STEPS_PER_S / AFT_TICKS_PER_S };
_Static_assert(BENCH_BULLET_STEPS_PER_S % AFT_TICKS_PER_S == 0, "a tick is whole frames");

typedef struct shaking_case {
    const bench_engine *engine;
    const bench_house_scene *scene;
    int thread_count;
    bench_window window;
} shaking_case;

bench_window bench_shaking_window(const aft_scenario *scenario)
{
    const double start_s = floor(scenario->ground.strong_start_s);
    const double end_s = bench_collapse_window_s(scenario);
    return (bench_window){start_s < end_s ? start_s : 0, end_s};
}

static aft_vec3 ground_acceleration_m_s2(const void *context, double time_s)
{
    const shaking_case *wanted = context;
    return aft_ground_motion_at(&wanted->scene->scenario->ground, wanted->window.start_s + time_s);
}

static int breakable_count(const aft_model_def *scene)
{
    int count = 0;
    for (int i = 0; i < scene->bond_count; i++)
        count += bench_has_strength(&scene->bonds[i].law);
    return count;
}

static void inspect(const shaking_case *wanted, const void *world, double time_s, aft_pose *poses,
                    bench_shaking *shaking)
{
    wanted->engine->poses(world, poses);
    aft_damage_update(&shaking->damage, &wanted->scene->structure, 0, poses);
    if (isnan(shaking->first_break_s) && wanted->engine->broken_count(world) > 0)
        shaking->first_break_s = time_s;
    if (isnan(shaking->collapse_s) && shaking->damage.state == AFT_DAMAGE_COLLAPSED)
        shaking->collapse_s = time_s;
}

static aft_status shake(const shaking_case *wanted, void *world, aft_pose *poses,
                        bench_shaking *shaking, aft_error *error)
{
    const long ticks =
        lround(ceil((wanted->window.end_s - wanted->window.start_s) * AFT_TICKS_PER_S));
    aft_pace pace = {0};
    shaking->first_break_s = shaking->collapse_s = NAN;
    for (long tick = 1; tick <= ticks; tick++) {
        const double time_s = (double)tick / AFT_TICKS_PER_S, start_s = aft_clock_s();
        for (int frame = 0; frame < FRAMES_PER_TICK; frame++)
            AFT_TRY(wanted->engine->advance_frame(world, error));
        aft_pace_spend(&pace, time_s, aft_clock_s() - start_s);
        aft_pace_tick(&pace);
        inspect(wanted, world, wanted->window.start_s + time_s, poses, shaking);
    }
    shaking->cost = 1 / aft_pace_overall(&pace);
    shaking->worst_second_cost = 1 / aft_pace_worst_second(&pace);
    shaking->broken_fraction =
        (double)wanted->engine->broken_count(world) / breakable_count(&wanted->scene->def);
    return AFT_OK;
}

static aft_status measure(const void *input, void *result, aft_error *error)
{
    const shaking_case *wanted = input;
    const bench_world_def def = {.scene = wanted->scene->def,
                                 .ground_acceleration_m_s2 = ground_acceleration_m_s2,
                                 .ground_context = wanted,
                                 .frame_s = 1.0 / BENCH_BULLET_STEPS_PER_S,
                                 .thread_count = wanted->thread_count};
    void *world;
    AFT_TRY(wanted->engine->create(&def, &world, error));
    aft_pose *poses = AFT_NEW(aft_pose, (size_t)def.scene.body_count);
    const aft_status status =
        poses ? shake(wanted, world, poses, result, error) : aft_fail_memory(error);
    free(poses);
    wanted->engine->destroy(world);
    return status;
}

aft_status bench_shake(const bench_engine *engine, const bench_house_scene *scene, int thread_count,
                       bench_shaking *shaking, aft_error *error)
{
    const shaking_case wanted = {engine, scene, thread_count,
                                 bench_shaking_window(scene->scenario)};
    return bench_in_child(measure, &wanted, shaking, sizeof *shaking, NULL, error);
}
