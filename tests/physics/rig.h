/* A shake table for tests: buildings, a ground motion made of straight pieces, and probes. */
#ifndef AFT_TESTS_PHYSICS_RIG_H
#define AFT_TESTS_PHYSICS_RIG_H

#include "building/damage.h"
#include "check.h"
#include "physics/solver.h"

#define G AFT_GRAVITY_M_S2

/* The ground's acceleration east, linear between knots and zero outside them. */
typedef struct knot {
    double time_s, acceleration_g;
} knot;

typedef struct rig_def {
    const aft_building_def *buildings;
    int building_count;
    double ground_friction;
    uint64_t seed;
    knot knots[8];
    aft_ground_function *ground; /* in place of the knots */
    const void *ground_context;
    int threads; /* 0 for one */
    aft_kernel kernel;
    bool never_sleep;
} rig_def;

typedef struct rig {
    rig_def def;
    aft_structure structure;
    aft_tasks *tasks;
    aft_model *model;
    aft_solver *solver;
    aft_pose *poses;
    aft_damage damage; /* of the first building */
} rig;

/* A solid that neither cracks nor crushes. */
aft_material unbreakable(aft_material_base base, double young_modulus_pa, double density_kg_m3,
                         double friction);
aft_material with_tensile_strength(aft_material_base base, double strength_pa);

aft_building_def box_building(const aft_box *box, aft_material material, int fragments,
                              aft_foundation foundation);

/* The two-storey house of 10 x 8 m. */
aft_building_def house_building(int fragments);

rig *rig_create(rig_def def);
void rig_destroy(rig *table);
void rig_advance(rig *table, double time_s);
aft_vec3 rig_probe(const rig *table, aft_vec3 point_m);
aft_solver_report rig_report(const rig *table);

#endif
