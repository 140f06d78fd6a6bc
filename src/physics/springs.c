#include "physics/springs.h"

#include "physics/sets.h"

#include <string.h>

aft_spring aft_spring_of_bond(const aft_model *model, int bond)
{
    const aft_bond *source = &model->bonds[bond];
    const aft_bond_face *face = &source->face;
    const double normal = source->law.normal_stiffness_pa_m * face->area_m2;
    const double shear = source->law.shear_stiffness_pa_m * face->area_m2;
    const double uu_m2 = face->half_u_m * face->half_u_m / 3,
                 vv_m2 = face->half_v_m * face->half_v_m / 3;
    return (aft_spring){
        .node_a = source->body_a,
        .node_b = source->body_b,
        .bond = bond,
        .arm_a_m = aft_sub(face->centre_m, model->bodies[source->body_a].centroid_m),
        .arm_b_m = aft_sub(face->centre_m, model->bodies[source->body_b].centroid_m),
        .axes = {face->normal, face->axis_u, aft_cross(face->normal, face->axis_u)},
        .stiffness = {normal, shear, shear, shear * (uu_m2 + vv_m2), normal * vv_m2,
                      normal * uu_m2},
    };
}

aft_screw aft_spring_row(const aft_spring *spring, int side, int freedom)
{
    const aft_vec3 axis = spring->axes[freedom % 3];
    if (freedom >= AFT_ABOUT_N)
        return (aft_screw){{0, 0, 0}, axis};
    return (aft_screw){axis, aft_cross(side ? spring->arm_b_m : spring->arm_a_m, axis)};
}

static bool carries_load(const aft_bond *bond)
{
    return !aft_is_dry(&bond->law) || fabs(bond->face.normal.z) > 0.3;
}

/* Sets nodes[body], which is 0 for the bodies left out. */
static bool number_nodes(const aft_model *model, int group, aft_springs *system, int *nodes)
{
    aft_sets_reset(nodes, model->ground + 1);
    for (const aft_bond *bond = model->bonds; bond < model->bonds + model->bond_count; bond++)
        if (carries_load(bond))
            aft_sets_join(nodes, bond->body_a, bond->body_b);
    if (!aft_array_push(&system->bodies, model->ground))
        return false;
    for (int body = 0; body < model->ground; body++)
        if (aft_sets_find(nodes, body) == model->ground &&
            (group == AFT_ALL_GROUPS || group == model->bodies[body].group) &&
            !aft_array_push(&system->bodies, body))
            return false;
    memset(nodes, 0, ((size_t)model->ground + 1) * sizeof *nodes);
    for (size_t node = 1; node < system->bodies.count; node++)
        nodes[system->bodies.items[node]] = (int)node;
    return true;
}

bool aft_springs_create(const aft_model *model, int group, aft_springs *system)
{
    *system = (aft_springs){0};
    int *nodes = AFT_NEW(int, (size_t)model->ground + 1);
    bool allocated = nodes && number_nodes(model, group, system, nodes);
    for (int i = 0; i < model->bond_count && allocated; i++) {
        const aft_bond *bond = &model->bonds[i];
        if (!carries_load(bond) || nodes[bond->body_a] == nodes[bond->body_b])
            continue;

        /* Another building holds this one up only from beneath. */
        const bool a_is_above = bond->face.normal.z < 0;
        const bool foreign = !nodes[bond->body_a] || !nodes[bond->body_b];
        if (foreign && bond->body_b != model->ground &&
            !nodes[a_is_above ? bond->body_a : bond->body_b])
            continue;
        aft_spring spring = aft_spring_of_bond(model, i);
        spring.node_a = nodes[bond->body_a];
        spring.node_b = nodes[bond->body_b];
        allocated = aft_array_push(&system->springs, spring);
    }
    free(nodes);
    return allocated;
}

void aft_springs_free(aft_springs *system)
{
    free(system->bodies.items);
    free(system->springs.items);
}

static inline void motion_of(const aft_spring *spring, const aft_screw *motions, double motion[6])
{
    const aft_screw a = motions[spring->node_a], b = motions[spring->node_b];
    const aft_vec3 along = aft_sub(aft_add(b.linear, aft_cross(b.angular, spring->arm_b_m)),
                                   aft_add(a.linear, aft_cross(a.angular, spring->arm_a_m)));
    const aft_vec3 about = aft_sub(b.angular, a.angular);
    for (int i = 0; i < 3; i++) {
        motion[i] = aft_dot(along, spring->axes[i]);
        motion[i + 3] = aft_dot(about, spring->axes[i]);
    }
}

void aft_spring_motion(const aft_spring *spring, const aft_screw *motions, double motion[6])
{
    motion_of(spring, motions, motion);
}

void aft_springs_apply(const aft_springs *system, const aft_screw *motions, aft_screw *loads)
{
    memset(loads, 0, system->bodies.count * sizeof *loads);
    for (size_t s = 0; s < system->springs.count; s++) {
        const aft_spring *spring = &system->springs.items[s];
        double motion[6];
        motion_of(spring, motions, motion);
        aft_vec3 force = {0}, moment = {0};
        for (int i = 0; i < 3; i++) {
            force = aft_add_scaled(force, spring->axes[i], spring->stiffness[i] * motion[i]);
            moment =
                aft_add_scaled(moment, spring->axes[i], spring->stiffness[i + 3] * motion[i + 3]);
        }
        const aft_screw on_a = {force, aft_add(moment, aft_cross(spring->arm_a_m, force))};
        const aft_screw on_b = {force, aft_add(moment, aft_cross(spring->arm_b_m, force))};
        loads[spring->node_a] = aft_screw_add_scaled(loads[spring->node_a], on_a, -1);
        loads[spring->node_b] = aft_screw_add_scaled(loads[spring->node_b], on_b, 1);
    }
    loads[0] = (aft_screw){0};
}
