/* One leapfrog step of every body. */
#include "physics/kernels/wide_vector.h"

typedef struct wide_totals {
    wide3 momentum;
    wide kinetic_j, speed_squared; /* the energy twice over */
} wide_totals;

WIDE wide_quat rotation_of(aft_body_batch *bodies, int lane)
{
    return (wide_quat){load3(bodies->rotation, lane), AT(bodies->rotation[3])};
}

WIDE wide3 spin_of(aft_body_batch *bodies, int lane)
{
    const wide3 angular_momentum = load3(bodies->angular_momentum, lane);
    aft_lanes *inverse = bodies->inverse_inertia;
    const wide_axes axes = axes_of(rotation_of(bodies, lane));
    const wide_axes inverse_inertia = {{AT(inverse[0]), AT(inverse[3]), AT(inverse[4])},
                                       {AT(inverse[3]), AT(inverse[1]), AT(inverse[5])},
                                       {AT(inverse[4]), AT(inverse[5]), AT(inverse[2])}};
    return to_world(&axes, to_world(&inverse_inertia, to_local(&axes, angular_momentum)));
}

/* Kahan's summation, so that a slow drift is not lost beside a large displacement. */
WIDE wide3 displace(aft_body_batch *bodies, int lane, wide3 step_m)
{
    const wide3 before_m = load3(bodies->displacement_m, lane);
    const wide3 owed_m = add3(step_m, load3(bodies->rounding_m, lane));
    const wide3 after_m = add3(before_m, owed_m);
    store3(bodies->rounding_m, lane, sub3(owed_m, sub3(after_m, before_m)));
    store3(bodies->displacement_m, lane, after_m);
    return add3(load3(bodies->rest_m, lane), after_m);
}

WIDE wide_quat rotate(aft_body_batch *bodies, int lane, wide3 angle)
{
    const wide_quat rotation = rotation_of(bodies, lane);
    const wide3 half = scale3(angle, splat(0.5F));
    wide_quat turned = {
        add3(rotation.axis, add_cross3(scale3(half, rotation.w), half, rotation.axis)),
        rotation.w - dot3(half, rotation.axis)};

    /* It is so near unit length that one Newton step normalises it. */
    const wide factor =
        nmadd(splat(0.5F), madd(turned.w, turned.w, dot3(turned.axis, turned.axis)), splat(1.5F));
    turned = (wide_quat){scale3(turned.axis, factor), turned.w * factor};
    store3(bodies->rotation, lane, turned.axis);
    AT(bodies->rotation[3]) = turned.w;
    return turned;
}

WIDE void store_rows(aft_row *to, wide_screw screw, wide last)
{
    whole_row rows[AFT_WIDTH];
    rows_of_screw(screw, last, rows);
    for (int i = 0; i < AFT_WIDTH; i++)
        ROW(to[i]) = rows[i];
}

WIDE void accelerate(aft_body_batch *bodies, int lane, const aft_row *loads,
                     const aft_body_step *step, wide3 *old_momentum, wide_totals *totals)
{
    const wide dt_s = AT(bodies->awake) * step->kick_s;
    const wide_screw load = screw_of_rows((const whole_row *)loads);
    const wide3 centre_m = add3(load3(bodies->rest_m, lane), load3(bodies->displacement_m, lane));
    const wide3 field = {splat(step->acceleration_m_s2[0]), splat(step->acceleration_m_s2[1]),
                         splat(step->acceleration_m_s2[2])};
    const wide3 old_velocity = load3(bodies->velocity_m_s, lane);
    const wide3 velocity =
        add_scaled3(old_velocity, add_scaled3(field, load.linear, AT(bodies->inverse_mass)), dt_s);
    *old_momentum = load3(bodies->angular_momentum, lane);
    store3(bodies->velocity_m_s, lane, velocity);
    store3(bodies->angular_momentum, lane,
           add_scaled3(*old_momentum, add_cross3(load.angular, load.linear, centre_m), dt_s));

    /* The product of the velocities on either side of a step is what leapfrog conserves. */
    totals->kinetic_j = madd(AT(bodies->mass_kg), dot3(old_velocity, velocity), totals->kinetic_j);
    totals->momentum = add_scaled3(totals->momentum, old_velocity, AT(bodies->mass_kg));
    totals->speed_squared = wide_max(totals->speed_squared, dot3(velocity, velocity));
}

WIDE void move(aft_body_batch *bodies, int lane, aft_row *motions, aft_row *poses, wide3 spin,
               float dt_s)
{
    const wide3 step_m = scale3(load3(bodies->velocity_m_s, lane), splat(dt_s));
    const wide3 angle = scale3(spin, splat(dt_s));
    const wide3 position_m = displace(bodies, lane, step_m);
    const wide_quat turned = rotate(bodies, lane, angle);
    store_rows(motions, (wide_screw){add_cross3(step_m, position_m, angle), angle}, splat(0));
    store_rows(poses, (wide_screw){position_m, turned.axis}, turned.w);
}

void AFT_KERNEL(aft_move_bodies)(aft_body_batch *batches, int count, const aft_body_arrays *arrays,
                                 const aft_body_step *step, aft_body_totals *totals)
{
    wide_totals sums = {0};
    wide3 old_momenta[PASS_VECTORS], spins[PASS_VECTORS];
    for (int first = 0; first < count; first += PASS_BATCHES) {
        aft_body_batch *bodies = batches + first;
        const int vectors = pass_vectors(count - first), row = first * AFT_LANES;
        for (int i = 0; i < vectors; i++)
            accelerate(VECTOR(bodies, i), &arrays->loads[row + i * AFT_WIDTH], step,
                       &old_momenta[i], &sums);
        for (int i = 0; i < vectors; i++) {
            spins[i] = spin_of(VECTOR(bodies, i));
            sums.kinetic_j += dot3(old_momenta[i], spins[i]);
        }
        for (int i = 0; i < vectors; i++)
            move(VECTOR(bodies, i), &arrays->motions[row + i * AFT_WIDTH],
                 &arrays->poses[row + i * AFT_WIDTH], spins[i], step->time_step_s);
    }
    totals->momentum[0] += wide_sum(sums.momentum.x);
    totals->momentum[1] += wide_sum(sums.momentum.y);
    totals->momentum[2] += wide_sum(sums.momentum.z);
    totals->kinetic_j += wide_sum(sums.kinetic_j) / 2;
    for (int i = 0; i < AFT_WIDTH; i++)
        if (sums.speed_squared[i] > totals->peak_speed_squared)
            totals->peak_speed_squared = sums.speed_squared[i];
}
