/* Solves for the strain that holds the model up, by preconditioned conjugate gradients. The bonds
 * start with that strain and the bodies do not move, so time 0 is both at rest and as drawn. */
#include "physics/springs.h"

#define TOLERANCE 1e-6
#define MOST_ITERATIONS 50000

typedef struct workspace {
    size_t count;
    aft_screw *motions, *residual, *direction, *product, *diagonal;
} workspace;

static aft_vec3 times(aft_vec3 a, aft_vec3 b)
{
    return (aft_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static aft_screw screw_times(aft_screw a, aft_screw b)
{
    return (aft_screw){times(a.linear, b.linear), times(a.angular, b.angular)};
}

static aft_vec3 reciprocal(aft_vec3 a)
{
    return (aft_vec3){1 / a.x, 1 / a.y, 1 / a.z};
}

static void invert_diagonal(const aft_springs *system, aft_screw *diagonal)
{
    for (size_t s = 0; s < system->springs.count; s++) {
        const aft_spring *spring = &system->springs.items[s];
        for (int side = 0; side < 2; side++)
            for (int freedom = 0; freedom < 6; freedom++) {
                aft_screw *sum = &diagonal[side ? spring->node_b : spring->node_a];
                const aft_screw row = aft_spring_row(spring, side, freedom);
                *sum =
                    aft_screw_add_scaled(*sum, screw_times(row, row), spring->stiffness[freedom]);
            }
    }
    diagonal[0] = (aft_screw){0};
    for (size_t i = 1; i < system->bodies.count; i++)
        diagonal[i] = (aft_screw){reciprocal(diagonal[i].linear), reciprocal(diagonal[i].angular)};
}

static void solve(const aft_springs *system, const workspace *work)
{
    double first_size = 0, previous_size = INFINITY;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        double size = 0, curvature = 0;
        for (size_t i = 0; i < work->count; i++)
            size +=
                aft_screw_dot(work->residual[i], screw_times(work->residual[i], work->diagonal[i]));
        first_size = iteration ? first_size : size;
        if (!(size > TOLERANCE * TOLERANCE * first_size))
            return;
        for (size_t i = 0; i < work->count; i++)
            work->direction[i] =
                aft_screw_add_scaled(screw_times(work->residual[i], work->diagonal[i]),
                                     work->direction[i], size / previous_size);
        aft_springs_apply(system, work->direction, work->product);
        for (size_t i = 0; i < work->count; i++)
            curvature += aft_screw_dot(work->direction[i], work->product[i]);
        const double step = size / curvature;
        for (size_t i = 0; i < work->count; i++) {
            work->motions[i] = aft_screw_add_scaled(work->motions[i], work->direction[i], step);
            work->residual[i] = aft_screw_add_scaled(work->residual[i], work->product[i], -step);
        }
        previous_size = size;
    }
}

bool aft_find_rest(aft_model *model)
{
    aft_springs system;
    const bool created = aft_springs_create(model, AFT_ALL_GROUPS, &system);
    const size_t count = system.bodies.count;
    aft_screw *memory = created ? AFT_NEW(aft_screw, 5 * count) : NULL;
    if (!memory) {
        aft_springs_free(&system);
        return false;
    }
    const workspace work = {
        count, memory, memory + count, memory + 2 * count, memory + 3 * count, memory + 4 * count};
    for (size_t s = 0; s < system.springs.count; s++) {
        aft_spring *spring = &system.springs.items[s];
        for (int i = 0; i < 6; i++)
            spring->stiffness[i] *= aft_static_share(&model->bonds[spring->bond].law);
    }
    for (size_t i = 1; i < count; i++)
        work.residual[i].linear.z =
            -AFT_GRAVITY_M_S2 * model->bodies[system.bodies.items[i]].mass_kg;
    invert_diagonal(&system, work.diagonal);
    solve(&system, &work);
    for (size_t s = 0; s < system.springs.count; s++) {
        const aft_spring *spring = &system.springs.items[s];
        aft_spring_motion(spring, work.motions, model->bonds[spring->bond].rest_motion);
    }
    free(memory);
    aft_springs_free(&system);
    return true;
}
