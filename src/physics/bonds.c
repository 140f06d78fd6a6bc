/* Keeps each domain's bonds in the kernel's batches, and hands a cracked bond over to collision
 * detection once its faces have moved too far for it to stand for them. */
#include "physics/solver_data.h"

#include <string.h>

#define CRACKED_STRENGTH 0.5F

/* A bond's face rides on one body, so it misplaces the other's edge by the slip, and tilts its
 * friction cone by the rotation. Ductile joints hold on until their strength is gone. */
#define PARTING_SLIP_PER_RADIUS 0.06F
#define PARTING_ANGLE 0.08F
#define DUCTILE_PARTING_ANGLE 0.4F

/* Masonry's compressive fracture energy is about this length times its strength (Lourenco 1996). */
#define CRUSHING_DUCTILITY_M 1.6e-3

#define LEAST_LENGTH_M 1e-12

/* The quaternion of a frame, from its largest component for the sake of precision. */
static aft_quat frame_rotation(aft_vec3 x, aft_vec3 y, aft_vec3 z)
{
    const double candidates[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                     {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                     {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                     {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = candidates[i][i] > candidates[best][best] ? i : best;
    const double *q = candidates[best], scale = 0.5 / sqrt(q[best]);
    return (aft_quat){q[0] * scale, q[1] * scale, q[2] * scale, q[3] * scale};
}

static void set_face(aft_bond_batch *batch, int lane, const aft_model *model, const aft_bond *bond)
{
    const aft_bond_face *face = &bond->face;
    const aft_vec3 axis_v = aft_cross(face->normal, face->axis_u);
    const aft_vec3 arm_m = aft_sub(face->centre_m, model->bodies[bond->body_a].centroid_m);
    const aft_quat frame = frame_rotation(face->axis_u, axis_v, face->normal);
    batch->row_a[lane] = aft_row_offset(bond->body_a);
    batch->row_b[lane] = aft_row_offset(bond->body_b);
    batch->body_a[lane] = bond->body_a;
    batch->body_b[lane] = bond->body_b;
    batch->frame[0][lane] = (float)frame.x;
    batch->frame[1][lane] = (float)frame.y;
    batch->frame[2][lane] = (float)frame.z;
    batch->frame[3][lane] = (float)frame.w;
    batch->arm_m[0][lane] = (float)aft_dot(arm_m, face->axis_u);
    batch->arm_m[1][lane] = (float)aft_dot(arm_m, axis_v);
    batch->arm_m[2][lane] = (float)aft_dot(arm_m, face->normal);
    batch->half_u_m[lane] = (float)face->half_u_m;
    batch->half_v_m[lane] = (float)face->half_v_m;
    batch->twist_radius_m[lane] = (float)aft_twist_radius_m(bond);
}

/* Softening is linear, and as long as the fracture energy needs, whatever the fragments' size. */
static double softening_length_m(double energy_n_m, double strength_pa)
{
    return aft_max(strength_pa > 0 ? 2 * energy_n_m / strength_pa : 0, LEAST_LENGTH_M);
}

static void set_law(aft_bond_batch *batch, int lane, const aft_model *model, const aft_bond *bond)
{
    const aft_bond_law *law = &bond->law;
    const double normal_pa_m = aft_static_share(law) * law->normal_stiffness_pa_m;
    const double cracking_m = aft_max(law->tensile_strength_pa / normal_pa_m, LEAST_LENGTH_M);
    const double opening_m = softening_length_m(law->fracture_energy_n_m, law->tensile_strength_pa);
    const double softening_m = aft_max(opening_m - cracking_m, 0.05 * cracking_m);
    batch->normal_n_m[lane] = (float)(normal_pa_m * bond->face.area_m2);
    batch->shear_n_m[lane] =
        (float)(aft_static_share(law) * law->shear_stiffness_pa_m * bond->face.area_m2);
    batch->cracking_m[lane] = (float)cracking_m;
    batch->softening_m[lane] = (float)softening_m;
    batch->softening_slope[lane] = (float)(cracking_m / softening_m);
    batch->cohesion_n[lane] = (float)(law->cohesion_pa * bond->face.area_m2);
    batch->friction[lane] = (float)law->friction;
    batch->loss_per_slip[lane] =
        (float)(1 / softening_length_m(law->shear_fracture_energy_n_m, law->cohesion_pa));
    batch->sound_crushing_m[lane] = batch->crushing_m[lane] =
        (float)(law->compressive_strength_pa / normal_pa_m);
    batch->loss_per_crush[lane] = (float)(0.5 / CRUSHING_DUCTILITY_M);

    const double period_s = aft_model_period_s(model, model->bodies[bond->body_a].group);
    const double relaxation_s =
        aft_max(AFT_RELAXATION_RADIANS * period_s / (2 * AFT_PI), 2 * model->time_step_s);
    batch->damping_gain[lane] = (float)aft_damping_gain(law);
    batch->relaxation_rate[lane] = (float)(1 - exp(-model->time_step_s / relaxation_s));
}

static void set_rest(aft_bond_batch *batch, int lane, const aft_bond *bond)
{
    static const float along_u[AFT_BOND_POINTS] = {0, 1, 1, -1, -1};
    static const float along_v[AFT_BOND_POINTS] = {0, 1, -1, 1, -1};
    const double *motion = bond->rest_motion;
    const float strength = aft_is_dry(&bond->law) ? 0 : 1;
    for (int i = 0; i < AFT_BOND_POINTS; i++) {
        batch->gap_m[i][lane] =
            (float)(motion[AFT_ALONG_N] + motion[AFT_ABOUT_U] * along_v[i] * bond->face.half_v_m -
                    motion[AFT_ABOUT_V] * along_u[i] * bond->face.half_u_m);
        batch->strength[i][lane] = batch->secant[i][lane] = strength;
    }
    batch->mean_strength[lane] = strength;
    batch->shear_m[0][lane] = (float)motion[AFT_ALONG_U];
    batch->shear_m[1][lane] = (float)motion[AFT_ALONG_V];
    batch->shear_m[2][lane] = (float)motion[AFT_ABOUT_N] * batch->twist_radius_m[lane];
}

bool aft_start_bonds(aft_solver *solver, aft_domain *domain)
{
    const aft_model *model = solver->model;
    const int first = model->bodies[domain->first_body].first_bond;
    domain->bond_count = model->bodies[domain->end_body].first_bond - first;
    const int batch_count = aft_batch_count(domain->bond_count);
    domain->bonds = AFT_NEW(aft_bond_batch, (size_t)batch_count);
    if (!domain->bonds)
        return false;
    for (int i = 0; i < domain->bond_count; i++) {
        aft_bond_batch *batch = &domain->bonds[i / AFT_LANES];
        const aft_bond *bond = &model->bonds[first + i];
        batch->bond[i % AFT_LANES] = first + i;
        set_face(batch, i % AFT_LANES, model, bond);
        set_law(batch, i % AFT_LANES, model, bond);
        set_rest(batch, i % AFT_LANES, bond);
    }

    /* A step without motion finds the forces at rest, from which damping then starts. */
    aft_bond_totals ignored = {0};
    const aft_body_arrays arrays = {solver->motions, solver->poses, domain->loads};
    solver->kernels.load_bonds(domain->bonds, batch_count, &arrays, true, &ignored);
    for (int i = 0; i < domain->bond_count; i++) {
        aft_bond_batch *batch = &domain->bonds[i / AFT_LANES];
        for (int freedom = 0; freedom < 6; freedom++) {
            batch->smoothed_force[freedom][i % AFT_LANES] /= batch->relaxation_rate[i % AFT_LANES];
            batch->damping_force[freedom][i % AFT_LANES] = 0;
        }
    }
    return true;
}

/* Twice the energy in a bond's springs. */
static inline float lane_strain_j(const aft_bond_batch *batch, int lane)
{
    float squares_m2[AFT_BOND_POINTS], shear_m2 = 0;
    for (int i = 0; i < AFT_BOND_POINTS; i++) {
        const float gap_m = batch->gap_m[i][lane];
        squares_m2[i] = gap_m * minf(gap_m, gap_m * batch->secant[i][lane]);
    }
    for (int i = 0; i < 3; i++)
        shear_m2 += batch->shear_m[i][lane] * batch->shear_m[i][lane];
    const float corners_m2 = squares_m2[1] + squares_m2[2] + squares_m2[3] + squares_m2[4];
    return batch->normal_n_m[lane] *
               (AFT_CENTRE_WEIGHT * squares_m2[0] + AFT_CORNER_WEIGHT * corners_m2) +
           batch->shear_n_m[lane] * shear_m2;
}

double aft_bond_strain_j(const aft_domain *domain)
{
    double sums_j[AFT_LANES] = {0}, total_j = 0;
    for (int batch = 0; batch < aft_batch_count(domain->bond_count); batch++)
        for (int lane = 0; lane < AFT_LANES; lane++)
            sums_j[lane] += lane_strain_j(&domain->bonds[batch], lane);
    for (int lane = 0; lane < AFT_LANES; lane++)
        total_j += sums_j[lane];
    return total_j / 2;
}

/* Every member of a batch is an array of AFT_LANES four-byte values. */
static unsigned char *lane_bytes(aft_domain *domain, int number)
{
    return (unsigned char *)&domain->bonds[number / AFT_LANES] +
           sizeof(float) * (size_t)(number % AFT_LANES);
}

static void swap_bonds(aft_domain *domain, int i, int j)
{
    unsigned char *a = lane_bytes(domain, i), *b = lane_bytes(domain, j);
    for (size_t at = 0; i != j && at < sizeof(aft_bond_batch); at += sizeof(aft_lanes)) {
        unsigned char held[sizeof(float)];
        memcpy(held, a + at, sizeof held);
        memcpy(a + at, b + at, sizeof held);
        memcpy(b + at, held, sizeof held);
    }
}

static void part(aft_solver *solver, aft_domain *domain, int number)
{
    const aft_bond_batch *batch = &domain->bonds[number / AFT_LANES];
    const int lane = number % AFT_LANES;
    solver->bond_states[batch->bond[lane]] = AFT_BOND_PARTED;
    atomic_fetch_sub(&solver->status[batch->body_a[lane]].bond_count, 1);
    atomic_fetch_sub(&solver->status[batch->body_b[lane]].bond_count, 1);
    domain->bond_totals.fracture_j += lane_strain_j(batch, lane) / 2;
    domain->lost_bond = true;

    /* That strain is now spent, so lifting the bodies back out of it would create energy. */
    float sunk_m = 0;
    for (int i = 0; i < AFT_BOND_POINTS; i++)
        sunk_m = maxf(sunk_m, -batch->gap_m[i][lane]);
    solver->bond_sunk_m[batch->bond[lane]] = minf(sunk_m, AFT_CONTACT_MARGIN_M);

    swap_bonds(domain, number, --domain->bond_count);
    unsigned char *emptied = lane_bytes(domain, domain->bond_count);
    for (size_t at = 0; at < sizeof(aft_bond_batch); at += sizeof(aft_lanes))
        memset(emptied + at, 0, sizeof(float));
}

/* How much further the two bodies can move before their bond may have to part. */
static float slack_m(const aft_solver *solver, const aft_bond_batch *batch, int lane)
{
    const aft_model *model = solver->model;
    const aft_bond *bond = &model->bonds[batch->bond[lane]];
    const aft_body *a = &model->bodies[bond->body_a], *b = &model->bodies[bond->body_b];
    const aft_tracked *now_a = &solver->tracked[bond->body_a],
                      *now_b = &solver->tracked[bond->body_b];
    const float radius_m =
        bond->body_b == model->ground ? a->hull.radius_m : minf(a->hull.radius_m, b->hull.radius_m);
    const vec3f on_a = place(&now_a->frame, narrow(aft_sub(bond->face.centre_m, a->centroid_m)));
    const vec3f on_b = place(&now_b->frame, narrow(aft_sub(bond->face.centre_m, b->centroid_m)));

    /* A tall block has a long radius and a narrow foot. */
    const float breadth_m = minf(radius_m, 3 * maxf(batch->half_u_m[lane], 0.2F * radius_m));
    float travel_m = PARTING_SLIP_PER_RADIUS * breadth_m, angle = PARTING_ANGLE;
    if (batch->mean_strength[lane] > 0 && batch->softening_m[lane] > travel_m) {
        travel_m = batch->softening_m[lane];
        angle = DUCTILE_PARTING_ANGLE;
    }
    return minf(travel_m - lengthf(subf(on_b, on_a)),
                radius_m * (angle - angle_between(now_a->rotation, now_b->rotation)));
}

void aft_review_bonds(aft_solver *solver, aft_domain *domain)
{
    for (int number = domain->awake_bond_count; number-- > 0;) {
        const aft_bond_batch *batch = &domain->bonds[number / AFT_LANES];
        const int lane = number % AFT_LANES, bond = batch->bond[lane];
        const int a = batch->body_a[lane], b = batch->body_b[lane];
        if (!solver->ground_shook && !solver->status[a].standing)
            aft_disturb(solver, a, b, true);
        if (batch->mean_strength[lane] >= CRACKED_STRENGTH)
            continue;
        if (batch->cohesion_n[lane] > 0 && solver->bond_states[bond] == AFT_BOND_INTACT)
            solver->bond_states[bond] = AFT_BOND_CRACKED;
        const float odometers_m = solver->tracked[a].odometer_m + solver->tracked[b].odometer_m;
        if (odometers_m < solver->bond_due_m[bond])
            continue;
        const float left_m = slack_m(solver, batch, lane);
        solver->bond_due_m[bond] = odometers_m + minf(left_m, 0.02F);
        if (left_m < 0)
            part(solver, domain, number);
    }
}

void aft_pack_bonds(aft_solver *solver, aft_domain *domain)
{
    domain->awake_bond_count = 0;
    for (int number = 0; number < domain->bond_count; number++) {
        const aft_bond_batch *batch = &domain->bonds[number / AFT_LANES];
        const int a = batch->body_a[number % AFT_LANES], b = batch->body_b[number % AFT_LANES];
        if (!solver->status[a].awake && !solver->status[b].awake)
            continue;
        if (b >= domain->end_body)
            aft_note_guest(domain, b);
        if (number != domain->awake_bond_count)
            swap_bonds(domain, number, domain->awake_bond_count);
        int32_t *brisk = domain->bonds[domain->awake_bond_count / AFT_LANES].brisk;
        const bool first = domain->awake_bond_count++ % AFT_LANES == 0;
        *brisk = (!first && *brisk) || solver->tracked[a].speed_m_s > AFT_BRISK_M_S;
    }
}
