/* The undamaged model as a linear system, for its rest under gravity and its first period. */
#ifndef AFT_PHYSICS_SPRINGS_H
#define AFT_PHYSICS_SPRINGS_H

#include "base/memory.h"
#include "physics/model_data.h"

/* A body's displacement and rotation, or the force and moment on it. */
typedef struct aft_screw {
    aft_vec3 linear, angular;
} aft_screw;

typedef struct aft_spring {
    int node_a, node_b, bond;
    aft_vec3 arm_a_m, arm_b_m;
    aft_vec3 axes[3];    /* normal, u, v */
    double stiffness[6]; /* in the order of AFT_ALONG_N and the rest */
} aft_spring;

/* Node 0 is fixed: it stands for the ground, and for any body outside the system. */
typedef struct aft_springs {
    AFT_ARRAY(int) bodies; /* of each node */
    AFT_ARRAY(aft_spring) springs;
    size_t *first_node, *first_spring; /* of each group and the end, in the whole model's system */
} aft_springs;

/* Its nodes are its bodies' numbers. */
aft_spring aft_spring_of_bond(const aft_model *model, int bond);

/* Row `freedom` of the matrix that turns the motion of a spring's body a (side 0) or b (side 1)
 * into the spring's own, apart from its sign. */
aft_screw aft_spring_row(const aft_spring *spring, int side, int freedom);

/* The bodies that have a path of bonds to the ground, and their springs. Upright dry joints carry
 * nothing at rest, and are left out. Both return false when out of memory. */
bool aft_springs_create(const aft_model *model, aft_springs *system);

/* Every body and bond, with the stiffness that they have at the highest frequencies. */
bool aft_springs_at_stiffest(const aft_model *model, aft_springs *system);

/* One group alone. Another group holds it up only from beneath. */
bool aft_springs_of_group(const aft_springs *whole, int group, aft_springs *part);
void aft_springs_free(aft_springs *system);

void aft_spring_motion(const aft_spring *spring, const aft_screw *motions, double motion[6]);

/* loads = K motions */
void aft_springs_apply(const aft_springs *system, const aft_screw *motions, aft_screw *loads);

static inline double aft_screw_dot(aft_screw a, aft_screw b)
{
    return aft_dot(a.linear, b.linear) + aft_dot(a.angular, b.angular);
}

static inline aft_screw aft_screw_add_scaled(aft_screw a, aft_screw b, double factor)
{
    return (aft_screw){aft_add_scaled(a.linear, b.linear, factor),
                       aft_add_scaled(a.angular, b.angular, factor)};
}

static inline aft_vec3 aft_multiply(const double matrix[3][3], aft_vec3 v)
{
    return (aft_vec3){matrix[0][0] * v.x + matrix[0][1] * v.y + matrix[0][2] * v.z,
                      matrix[1][0] * v.x + matrix[1][1] * v.y + matrix[1][2] * v.z,
                      matrix[2][0] * v.x + matrix[2][1] * v.y + matrix[2][2] * v.z};
}

/* Both return false when out of memory. The first sets each bond's rest_motion; the second gives
 * the first period of sway in a horizontal direction. */
bool aft_find_rest(aft_model *model);
bool aft_find_period(const aft_model *model, const aft_springs *system, aft_vec3 direction,
                     double *period_s);

/* The square of the highest angular frequency. */
bool aft_find_highest_eigenvalue(const aft_model *model, double *eigenvalue);

#endif
