#include "rig.h"

aft_material with_tensile_strength(aft_material_base base, double strength_pa)
{
    aft_material material = aft_material_builtin(base), changes = aft_material_no_changes();
    changes.tensile_strength_pa = strength_pa;
    aft_material_override(&material, &changes);
    return material;
}

aft_material unbreakable(aft_material_base base, double young_modulus_pa, double density_kg_m3,
                         double friction)
{
    aft_material material = with_tensile_strength(base, 1e9), changes = aft_material_no_changes();
    changes.young_modulus_pa = young_modulus_pa;
    changes.density_kg_m3 = density_kg_m3;
    changes.friction = friction;
    aft_material_override(&material, &changes);
    return material;
}

aft_building_def box_building(const aft_box *box, aft_material material, int fragments,
                              aft_foundation foundation)
{
    aft_building_def def = aft_building_default();
    def.kind = AFT_BUILDING_BOXES;
    def.boxes_m = box;
    def.box_count = 1;
    def.material = material;
    def.fragment_count = fragments;
    def.foundation = foundation;
    return def;
}

aft_building_def house_building(int fragments)
{
    static const aft_vec2 footprint_m[] = {{0, 0}, {10, 0}, {10, 8}, {0, 8}};
    aft_building_def def = aft_building_default();
    def.footprint_m = footprint_m;
    def.corner_count = 4;
    def.fragment_count = fragments;
    return def;
}

static aft_vec3 follow_knots(const void *context, double time_s)
{
    const rig_def *def = context;
    for (size_t i = 1; i < AFT_COUNT_OF(def->knots); i++) {
        const knot from = def->knots[i - 1], to = def->knots[i];
        if (time_s >= from.time_s && time_s < to.time_s) {
            const double along = (time_s - from.time_s) / (to.time_s - from.time_s);
            return (aft_vec3){G * ((1 - along) * from.acceleration_g + along * to.acceleration_g),
                              0, 0};
        }
    }
    return (aft_vec3){0};
}

rig *rig_create(rig_def def)
{
    aft_error error;
    int culprit;
    rig *table = AFT_NEW(rig, 1);
    table->def = def;
    for (int i = 0; i < def.building_count; i++)
        assert_ok(aft_structure_add(&table->structure, &def.buildings[i], def.seed, &error));
    assert_ok(
        aft_structure_bond(&table->structure, def.ground_friction, def.seed, &culprit, &error));
    assert_ok(aft_tasks_create(def.threads ? def.threads : 1, &table->tasks, &error));
    assert_ok(aft_structure_create_model(&table->structure, def.ground_friction, table->tasks,
                                         &table->model, &error));
    const aft_solver_def solver = {table->model,
                                   table->tasks,
                                   def.ground ? def.ground : follow_knots,
                                   def.ground ? def.ground_context : &table->def,
                                   def.kernel,
                                   def.never_sleep};
    assert_ok(aft_solver_create(&solver, &table->solver, &error));
    table->poses = AFT_NEW(aft_pose, table->structure.fragments.count);
    rig_advance(table, 0);
    return table;
}

void rig_destroy(rig *table)
{
    aft_solver_destroy(table->solver);
    aft_model_destroy(table->model);
    aft_tasks_destroy(table->tasks);
    aft_structure_free(&table->structure);
    free(table->poses);
    free(table);
}

void rig_advance(rig *table, double time_s)
{
    aft_error error;
    assert_ok(aft_solver_advance(table->solver, time_s, &error));
    aft_solver_poses(table->solver, table->poses);
    aft_damage_update(&table->damage, &table->structure, 0, table->poses);
}

aft_vec3 rig_probe(const rig *table, aft_vec3 point_m)
{
    double distance_m;
    const int nearest = aft_structure_nearest(&table->structure, point_m, &distance_m);
    return aft_pose_displacement(
        table->poses[nearest],
        aft_sub(point_m, table->structure.fragments.items[nearest].centroid_m));
}

aft_solver_report rig_report(const rig *table)
{
    return aft_solver_summarize(table->solver);
}
