#include "engine.h"

#include "base/memory.h"

/* On every strength. Stiffness, and so the period, is left alone. */
#define UNBREAKABLE_GAIN 1000.0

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

static aft_bond_def strengthened(aft_bond_def bond)
{
    bond.law.tensile_strength_pa *= UNBREAKABLE_GAIN;
    bond.law.compressive_strength_pa *= UNBREAKABLE_GAIN;
    bond.law.cohesion_pa *= UNBREAKABLE_GAIN;
    bond.law.fracture_energy_n_m *= UNBREAKABLE_GAIN * UNBREAKABLE_GAIN;
    bond.law.shear_fracture_energy_n_m *= UNBREAKABLE_GAIN * UNBREAKABLE_GAIN;
    return bond;
}

static aft_status create_unbreakable_model(aftershock_world *world, aft_model_def scene,
                                           aft_error *error)
{
    aft_bond_def *bonds = AFT_NEW(aft_bond_def, (size_t)scene.bond_count);
    if (!bonds)
        return aft_fail_memory(error);
    for (int i = 0; i < scene.bond_count; i++)
        bonds[i] = strengthened(scene.bonds[i]);
    scene.bonds = bonds;
    const aft_status status = aft_model_create(&scene, world->tasks, &world->model, error);
    free(bonds);
    return status;
}

static aft_status prepare(aftershock_world *world, const bench_world_def *def, aft_error *error)
{
    world->frame_s = def->frame_s;
    AFT_TRY(aft_tasks_create(def->thread_count, &world->tasks, error));
    AFT_TRY(def->never_break ? create_unbreakable_model(world, def->scene, error)
                             : aft_model_create(&def->scene, world->tasks, &world->model, error));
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

static int broken_count(const void *handle)
{
    const aftershock_world *world = handle;
    const aft_solver_report report = aft_solver_summarize(world->solver);
    return report.cracked_count + report.parted_count;
}

const bench_engine bench_aftershock = {"Aftershock",  create,     destroy,
                                       advance_frame, read_poses, broken_count};
