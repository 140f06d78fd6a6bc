/* One step of every contact point: a spring and dashpot that only push, and across them another
 * pair in series with a Coulomb slider (Cundall and Strack 1979). */
#include "physics/kernels/wide_vector.h"

typedef struct wide_totals {
    wide normal_j, tangential_j; /* each twice over */
} wide_totals;

WIDE wide push(aft_contact_batch *contacts, int lane, wide opening_m, wide_totals *totals)
{
    const wide gap_m = AT(contacts->gap_m) + opening_m;
    const wide depth_m = wide_max(-gap_m, splat(0));
    const wide deepened_m = depth_m + wide_min(AT(contacts->gap_m), splat(0));
    const wide push_n =
        wide_max(madd(AT(contacts->stiffness_n_m), depth_m, AT(contacts->dashpot_n_m) * deepened_m),
                 splat(0));
    totals->normal_j = nmadd(push_n + AT(contacts->push_n), opening_m, totals->normal_j);
    AT(contacts->gap_m) = gap_m;
    AT(contacts->push_n) = push_n;
    return push_n;
}

WIDE wide3 rub(aft_contact_batch *contacts, int lane, wide3 slide_m, wide push_n,
               wide_totals *totals)
{
    const wide3 spring_n = load3(contacts->spring_n, lane);
    const wide3 trial_n =
        add_scaled3(spring_n, slide_m, AT(contacts->stiffness_n_m) + AT(contacts->dashpot_n_m));
    const wide held = wide_min(
        AT(contacts->friction) * push_n / wide_sqrt(dot3(trial_n, trial_n) + TINY), splat(1));
    const wide3 traction_n = scale3(trial_n, held);
    totals->tangential_j += dot3(add3(traction_n, load3(contacts->traction_n, lane)), slide_m);
    store3(contacts->spring_n, lane,
           add_scaled3(spring_n, sub3(traction_n, spring_n), AT(contacts->spring_share)));
    store3(contacts->traction_n, lane, traction_n);
    return traction_n;
}

WIDE wide3 roll(aft_contact_batch *contacts, int lane, wide3 angle, wide_totals *totals)
{
    const wide patch_m = AT(contacts->patch_m), arm_m = patch_m * AFT_PATCH_DASHPOT_ARM;
    const wide squared = dot3(angle, angle);
    const wide per_radian_n_m = wide_min(patch_m * AT(contacts->push_n) / wide_sqrt(squared + TINY),
                                         AT(contacts->dashpot_n_m) * arm_m * arm_m);
    totals->tangential_j = madd(per_radian_n_m, squared + squared, totals->tangential_j);
    return scale3(angle, per_radian_n_m);
}

/* The relative motion at the point. */
WIDE wide_screw measure(aft_contact_batch *contacts, int lane, const aft_row *motions)
{
    const wide_screw moved = gather_motion(motions, contacts->row_a + lane, contacts->row_b + lane);
    return (wide_screw){add_cross3(moved.linear, moved.angular, load3(contacts->point_m, lane)),
                        moved.angular};
}

/* The load on body a, about the origin. */
WIDE wide_screw resist(aft_contact_batch *contacts, int lane, const wide_screw *motion,
                       wide_totals *totals)
{
    const wide3 normal = load3(contacts->normal, lane);
    const wide opening_m = dot3(motion->linear, normal);
    const wide push_n = push(contacts, lane, opening_m, totals);
    const wide3 traction_n =
        rub(contacts, lane, add_scaled3(motion->linear, normal, -opening_m), push_n, totals);
    const wide3 force_n = add_scaled3(traction_n, normal, -push_n);
    return (wide_screw){force_n, add_cross3(roll(contacts, lane, motion->angular, totals),
                                            load3(contacts->point_m, lane), force_n)};
}

WIDE void apply(aft_contact_batch *contacts, int lane, aft_row *loads, const wide_screw *load)
{
    scatter_load(loads, contacts->row_a + lane, contacts->row_b + lane, *load);
}

void AFT_KERNEL(aft_load_contacts)(aft_contact_batch *batches, int count,
                                   const aft_body_arrays *arrays, aft_contact_totals *totals)
{
    const aft_body_arrays rows = *arrays;
    wide_totals sums = {0};
    wide_screw motions[PASS_VECTORS], loads[PASS_VECTORS];
    for (int first = 0; first < count; first += PASS_BATCHES) {
        aft_contact_batch *contacts = batches + first;
        const int vectors = pass_vectors(count - first);
        for (int i = 0; i < vectors; i++)
            motions[i] = measure(VECTOR(contacts, i), rows.motions);
        for (int i = 0; i < vectors; i++)
            loads[i] = resist(VECTOR(contacts, i), &motions[i], &sums);
        for (int i = 0; i < vectors; i++)
            apply(VECTOR(contacts, i), rows.loads, &loads[i]);
    }
    totals->normal_work_j += wide_sum(sums.normal_j) / 2;
    totals->tangential_work_j += wide_sum(sums.tangential_j) / 2;
}
