/* Follows the bodies from refresh to refresh. */
#include "physics/solver_data.h"

/* A box is padded so that it lasts a few refreshes. */
#define BOX_MARGIN_M 0.03F
#define BOX_REFRESHES 4.0F

/* Allows for a body speeding up between refreshes. */
#define LOOK_AHEAD 1.25F

static const int inertia_rows[6] = {0, 1, 2, 0, 0, 1}, inertia_columns[6] = {0, 1, 2, 1, 2, 2};

static void set_inertia(aft_body_batch *batch, int lane, const aft_body *body, float inflation)
{
    for (int i = 0; i < 6; i++)
        batch->inverse_inertia[i][lane] =
            (float)body->inverse_inertia[inertia_rows[i]][inertia_columns[i]] / inflation;
}

void aft_start_bodies(aft_solver *solver)
{
    const aft_model *model = solver->model;
    for (int i = 0; i <= model->ground; i++) {
        const aft_body *body = &model->bodies[i];
        const vec3f rest_m = narrow(body->centroid_m);
        const quatf unturned = {0, 0, 0, 1};
        solver->poses[i] = (aft_row){{rest_m.x, rest_m.y, rest_m.z, 0, 0, 0, 0, 1}};
        solver->tracked[i] = (aft_tracked){.frame = make_transform(unturned, rest_m),
                                           .rotation = unturned,
                                           .mobility = body->bonded_mobility};
        solver->status[i].bond_count = body->bond_count;
        solver->status[i].awake = body->mass_kg > 0;
        if (i == model->ground)
            break;
        aft_body_batch *batch = &solver->batches[i / AFT_LANES];
        const int lane = i % AFT_LANES;
        for (int axis = 0; axis < 3; axis++)
            batch->rest_m[axis][lane] = solver->poses[i].values[axis];
        batch->rotation[3][lane] = 1;
        batch->mass_kg[lane] = (float)body->mass_kg;
        batch->inverse_mass[lane] = body->mass_kg > 0 ? (float)(1 / body->mass_kg) : 0;
        batch->awake[lane] = solver->status[i].awake;
        set_inertia(batch, lane, body, body->inflation);
    }
}

static inline aft_vec3 lane_vector(const aft_lanes member[3], int lane)
{
    return (aft_vec3){member[0][lane], member[1][lane], member[2][lane]};
}

aft_pose aft_body_pose(const aft_solver *solver, int body, double before_s)
{
    const aft_body_batch *batch = &solver->batches[body / AFT_LANES];
    const int lane = body % AFT_LANES;
    const float *turned = solver->motions[body].values + 4;
    const aft_vec3 half = aft_scale((aft_vec3){turned[0], turned[1], turned[2]},
                                    -before_s / (2 * solver->model->time_step_s));
    const aft_vec3 axis = lane_vector(batch->rotation, lane);
    const double w = batch->rotation[3][lane];
    const aft_vec3 earlier = aft_add(aft_add_scaled(axis, half, w), aft_cross(half, axis));
    const aft_vec3 now_m =
        aft_add(lane_vector(batch->displacement_m, lane), lane_vector(batch->rounding_m, lane));
    return (aft_pose){aft_add_scaled(now_m, lane_vector(batch->velocity_m_s, lane), -before_s),
                      {earlier.x, earlier.y, earlier.z, w - aft_dot(half, axis)}};
}

/* Keeps the spin, so that the fragment gains no speed. */
static void restore_inertia(aft_solver *solver, aft_domain *domain, int number)
{
    const aft_body *body = &solver->model->bodies[number];
    aft_body_batch *batch = &solver->batches[number / AFT_LANES];
    const int lane = number % AFT_LANES;
    const aft_vec3 momentum = lane_vector((const aft_lanes *)batch->angular_momentum, lane);
    domain->bond_totals.fracture_j += aft_dot(momentum, widen(solver->tracked[number].spin_rad_s)) *
                                      (1 - 1 / body->inflation) / 2;
    for (int axis = 0; axis < 3; axis++)
        batch->angular_momentum[axis][lane] /= body->inflation;
    set_inertia(batch, lane, body, 1);
    solver->tracked[number].mobility = body->free_mobility;
}

/* The box that the body stays in for some refreshes, if it moves as it does now. */
static aft_float_box swept_box(const aft_solver *solver, int body, float refreshes, float margin_m)
{
    const aft_hull *hull = &solver->model->bodies[body].hull;
    const aft_tracked *tracked = &solver->tracked[body];
    const transform *frame = &tracked->frame;
    const float ahead_s = refreshes * solver->refresh_s;
    const float turning_m = lengthf(tracked->spin_rad_s) * hull->radius_m * ahead_s;
    const float axes[3][3] = {{frame->x.x, frame->y.x, frame->z.x},
                              {frame->x.y, frame->y.y, frame->z.y},
                              {frame->x.z, frame->y.z, frame->z.z}};
    const float origin_m[3] = {frame->origin.x, frame->origin.y, frame->origin.z};
    const vec3f travel = scalef(tracked->velocity_m_s, ahead_s);
    const float travel_m[3] = {travel.x, travel.y, travel.z};
    aft_float_box box;
    for (int i = 0; i < 3; i++) {
        const vec3f row = {axes[i][0], axes[i][1], axes[i][2]};
        const float middle_m = dotf(row, hull->box_centre_m);
        const float half_m =
            dotf((vec3f){fabsf(row.x), fabsf(row.y), fabsf(row.z)}, hull->box_half_m) + turning_m;
        box.min[i] = origin_m[i] + maxf(middle_m - half_m, -hull->radius_m) + minf(travel_m[i], 0) -
                     margin_m;
        box.max[i] =
            origin_m[i] + minf(middle_m + half_m, hull->radius_m) + maxf(travel_m[i], 0) + margin_m;
    }
    return box;
}

/* A box's side can move up to twice as fast as the odometer, when the body turns. */
static bool outgrows_box(aft_solver *solver, int body)
{
    aft_tracked *tracked = &solver->tracked[body];
    if (solver->status[body].horizon_m < tracked->box_due_m)
        return false;
    const aft_float_box needed = swept_box(solver, body, 1, 0), *box = &solver->boxes[body];
    float room_m = INFINITY;
    for (int i = 0; i < 3; i++)
        room_m = minf(room_m, minf(needed.min[i] - box->min[i], box->max[i] - needed.max[i]));
    tracked->box_due_m = tracked->odometer_m + room_m / 2;
    return room_m < 0;
}

/* The pose is that of one step ago, which is where the springs are. */
static void track_body(aft_solver *solver, int body)
{
    const aft_model *model = solver->model;
    const aft_pose pose = aft_body_pose(solver, body, model->time_step_s);
    const vec3f position_m = narrow(aft_add(model->bodies[body].centroid_m, pose.displacement_m));
    const quatf rotation = {(float)pose.rotation.x, (float)pose.rotation.y, (float)pose.rotation.z,
                            (float)pose.rotation.w};
    const float radius_m = model->bodies[body].hull.radius_m;
    const float *turned = solver->motions[body].values + 4;
    const aft_body_batch *batch = &solver->batches[body / AFT_LANES];

    aft_tracked *tracked = &solver->tracked[body];
    tracked->odometer_m += lengthf(subf(position_m, tracked->frame.origin)) +
                           radius_m * angle_between(tracked->rotation, rotation);
    tracked->frame = make_transform(rotation, position_m);
    tracked->rotation = rotation;
    tracked->velocity_m_s = narrow(lane_vector(batch->velocity_m_s, body % AFT_LANES));
    tracked->spin_rad_s =
        scalef((vec3f){turned[0], turned[1], turned[2]}, (float)(1 / model->time_step_s));
    tracked->speed_m_s = lengthf(tracked->velocity_m_s) + radius_m * lengthf(tracked->spin_rad_s);
    solver->status[body].horizon_m =
        tracked->odometer_m + LOOK_AHEAD * solver->refresh_s * tracked->speed_m_s;
}

void aft_track_bodies(aft_solver *solver, aft_domain *domain)
{
    domain->fastest_m_s = 0;
    for (int body = domain->first_body; body < domain->end_body; body++) {
        if (!solver->status[body].awake)
            continue;
        track_body(solver, body);
        const aft_tracked *tracked = &solver->tracked[body];
        if (tracked->mobility != solver->model->bodies[body].free_mobility &&
            solver->status[body].bond_count == 0)
            restore_inertia(solver, domain, body);
        domain->outgrew_box = domain->outgrew_box || outgrows_box(solver, body);
        domain->not_finite |= !(tracked->speed_m_s < 1e5F);
        domain->fastest_m_s = maxf(domain->fastest_m_s, tracked->speed_m_s);
    }
}

void aft_pad_boxes(aft_solver *solver, aft_domain *domain)
{
    for (int body = domain->first_body; body < domain->end_body; body++) {
        const float radius_m = solver->model->bodies[body].hull.radius_m;
        const float margin_m = minf(BOX_MARGIN_M, 0.2F * radius_m) +
                               0.5F * solver->refresh_s * solver->tracked[body].speed_m_s;
        solver->boxes[body] = swept_box(solver, body, BOX_REFRESHES, margin_m);
        solver->tracked[body].box_due_m = solver->tracked[body].odometer_m + margin_m / 2;
    }
}
