#include "engine.h"

#include "base/memory.h"

typedef struct aftershock_world {
    aft_tasks *tasks;
    aft_model *model;
    aft_solver *solver;
    double frame_s;
    int frame_count;
} aftershock_world;

static void destroy(void *handle)
{
    aftershock_world *world = handle;
    if (world->solver)
        aft_solver_destroy(world->solver);
    aft_model_destroy(world->model);
    aft_tasks_destroy(world->tasks);
    free(world);
}

static aft_status prepare(aftershock_world *world, const bench_world_def *def, aft_error *error)
{
    world->frame_s = def->frame_s;
    AFT_TRY(aft_tasks_create(def->thread_count, &world->tasks, error));
    AFT_TRY(aft_model_create(&def->scene, world->tasks, &world->model, error));
    const aft_solver_def solver_def = {.model = world->model,
                                       .tasks = world->tasks,
                                       .ground_acceleration_m_s2 = def->ground_acceleration_m_s2,
                                       .ground_context = def->ground_context,
                                       .never_sleep = def->never_sleep};
    return aft_solver_create(&solver_def, &world->solver, error);
}

static aft_status create(const bench_world_def *def, void **handle, aft_error *error)
{
    aftershock_world *world = AFT_NEW(aftershock_world, 1);
    if (!world)
        return aft_fail_memory(error);
    const aft_status status = prepare(world, def, error);
    if (status == AFT_OK)
        *handle = world;
    else
        destroy(world);
    return status;
}

static aft_status advance_frame(void *handle, aft_error *error)
{
    aftershock_world *world = handle;
    return aft_solver_advance(world->solver, ++world->frame_count * world->frame_s, error);
}

static void read_poses(const void *handle, aft_pose *poses)
{
    const aftershock_world *world = handle;
    aft_solver_poses(world->solver, poses);
}

const bench_engine bench_aftershock = {"Aftershock", create, destroy, advance_frame, read_poses};
