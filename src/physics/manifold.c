#include "physics/manifold.h"

#define LOOK_AHEAD 1.25F

/* Points are found afresh after this much relative motion. */
#define STALE_M (0.5F * AFT_CONTACT_MARGIN_M)

/* A point is stepped if it may come this near before the next refresh. */
#define LIVE_GAP_M (0.5F * AFT_CONTACT_MARGIN_M)

/* A spring takes this share of what would be stable on a body with the usual number of points.
 * The rest goes to dashpots, which need more of it. */
#define USUAL_POINTS 10.0F
#define SPRING_SHARE 0.2F

/* New points may find more overlap than the springs felt. Charging them with it at once would
 * throw fragments, so it is hidden, and shown to them by this share of a weight each refresh. */
#define RECOVERY_WEIGHT 0.25F

/* On a stiff contact that would take minutes, so a deep overlap closes at least this fast. */
#define DEEP_RECOVERY_M_S 0.005F
#define DEEP_M 0.002F

/* The last of it stays hidden, or a jammed heap would creep for ever. */
#define TOLERATED_OVERLAP_PER_RADIUS 0.008F

/* Dashpots damp impacts, but hardly the slow sway of a dry stack. A contact that creeps by this
 * share of its depth in this time gives that about 5% of critical damping. */
#define CREEP_SHARE 0.25F
#define CREEP_S 0.06F

aft_meeting aft_meet(const aft_solver *solver, const aft_pair *pair)
{
    const int first = aft_first_body(solver, pair), second = aft_second_body(solver, pair);
    const aft_tracked *a = &solver->tracked[first], *b = &solver->tracked[second];
    const quatf rotation = relative_rotation(a->rotation, b->rotation);
    const vec3f apart_m = subf(b->frame.origin, a->frame.origin);
    const vec3f closing_m_s =
        subf(subf(b->velocity_m_s, a->velocity_m_s), crossf(a->spin_rad_s, apart_m));
    const float speed_m_s = lengthf(closing_m_s) + solver->model->bodies[second].hull.radius_m *
                                                       lengthf(subf(b->spin_rad_s, a->spin_rad_s));
    return (aft_meeting){
        first, second, make_transform(rotation, turn_back(&a->frame, apart_m)), rotation,
        LOOK_AHEAD * solver->refresh_s * minf(speed_m_s, a->speed_m_s + b->speed_m_s)};
}

void aft_collide(const aft_solver *solver, const aft_meeting *meeting, float reach_m,
                 aft_feature *feature, aft_touch *touch)
{
    const aft_body *bodies = solver->model->bodies;
    if (meeting->first == solver->model->ground) {
        aft_collide_ground(&bodies[meeting->second].hull, &meeting->second_in_first, reach_m,
                           touch);
        return;
    }
    const aft_encounter pair = aft_encounter_make(
        &bodies[meeting->first].hull, &bodies[meeting->second].hull, &meeting->second_in_first);
    aft_collide_hulls(&pair, reach_m, feature, touch);
}

/* Each body is shared out among its points, which then cannot be unstable together unless one is
 * alone (the mass splitting of Tonge, Benevolenski and Voroshilov 2012). */
float aft_contact_budget_n_m(const aft_solver *solver, int a, float points_a, int b, float points_b)
{
    const float dt_s = (float)solver->model->time_step_s;
    return 4 / (dt_s * dt_s *
                (points_a * solver->tracked[a].mobility + points_b * solver->tracked[b].mobility));
}

static float recovery_m(const aft_solver *solver, const aft_manifold *manifold,
                        const aft_meeting *meeting)
{
    const double second_kg = solver->model->bodies[meeting->second].mass_kg;
    const double first_kg = solver->model->bodies[meeting->first].mass_kg;
    const double mass_kg = first_kg > 0 ? aft_min(first_kg, second_kg) : second_kg;
    return RECOVERY_WEIGHT * (float)(AFT_GRAVITY_M_S2 * mass_kg) / manifold->stiffness_n_m;
}

static float tolerated_overlap_m(const aft_solver *solver, const aft_meeting *meeting)
{
    const aft_body *bodies = solver->model->bodies;
    if (meeting->first == solver->model->ground)
        return 0;
    return minf(AFT_CONTACT_MARGIN_M,
                TOLERATED_OVERLAP_PER_RADIUS * minf(bodies[meeting->first].hull.radius_m,
                                                    bodies[meeting->second].hull.radius_m));
}

/* Moves the points that are near enough to the front. */
static void choose_live_points(const aft_solver *solver, aft_manifold *manifold,
                               const aft_meeting *meeting)
{
    const aft_tracked *a = &solver->tracked[meeting->first], *b = &solver->tracked[meeting->second];
    manifold->live_count = 0;
    for (int i = 0; i < manifold->count; i++) {
        aft_contact_point point = manifold->points[i];
        if (point.gap_m > LIVE_GAP_M + meeting->travel_m)
            continue;
        if (point.gap_m > LIVE_GAP_M) {
            const vec3f arm_m = turn(&b->frame, point.anchor_m);
            const vec3f from_a_m = addf(arm_m, subf(b->frame.origin, a->frame.origin));
            const vec3f velocity_m_s = subf(addf(b->velocity_m_s, crossf(b->spin_rad_s, arm_m)),
                                            addf(a->velocity_m_s, crossf(a->spin_rad_s, from_a_m)));
            const float opening_m =
                solver->refresh_s * dotf(velocity_m_s, turn(&a->frame, manifold->normal));
            if (point.gap_m + opening_m > LIVE_GAP_M + 0.5F * meeting->travel_m)
                continue;
        }
        manifold->points[i] = manifold->points[manifold->live_count];
        manifold->points[manifold->live_count++] = point;
    }
}

float aft_manifold_slack_m(const aft_solver *solver, const aft_manifold *manifold,
                           const aft_meeting *meeting)
{
    if (meeting->travel_m > STALE_M)
        return 0;
    const float moved_m = lengthf(subf(meeting->second_in_first.origin, manifold->offset_m)) +
                          solver->model->bodies[meeting->second].hull.radius_m *
                              angle_between(manifold->rotation, meeting->rotation);
    return STALE_M - moved_m - meeting->travel_m;
}

/* Live points keep the gap that they have added up, which is finer than positions could give. */
bool aft_manifold_keep(const aft_solver *solver, aft_manifold *manifold, const aft_meeting *meeting)
{
    bool recovering = false;
    for (int i = 0; i < manifold->live_count; i++) {
        aft_contact_point *point = &manifold->points[i];
        const float excess_m =
            point->hidden_m > 0 ? point->hidden_m - tolerated_overlap_m(solver, meeting) : 0;
        if (excess_m > 0) {
            const float least_m = excess_m > DEEP_M ? DEEP_RECOVERY_M_S * solver->refresh_s : 0;
            const float shown_m =
                minf(excess_m, maxf(least_m, recovery_m(solver, manifold, meeting)));
            point->hidden_m -= shown_m;
            point->gap_m -= shown_m;
            recovering = true;
        }
    }
    if (manifold->live_count == manifold->count)
        return recovering;
    const transform found = make_transform(manifold->rotation, manifold->offset_m);
    for (int i = manifold->live_count; i < manifold->count; i++) {
        aft_contact_point *point = &manifold->points[i];
        const vec3f moved_m =
            subf(place(&meeting->second_in_first, point->anchor_m), place(&found, point->anchor_m));
        point->gap_m =
            maxf(point->found_gap_m + dotf(moved_m, manifold->normal) + point->hidden_m, 0);
    }
    const int were_live = manifold->live_count;
    choose_live_points(solver, manifold, meeting);
    for (int i = manifold->live_count; i < manifold->count && manifold->live_count < were_live; i++)
        manifold->points[i].spring_n = manifold->points[i].traction_n = (vec3f){0};
    return recovering;
}

float aft_manifold_creep(const aft_solver *solver, aft_manifold *manifold)
{
    const float rate = solver->refresh_s * (1 / CREEP_S);
    float lost_m2 = 0;
    for (int i = 0; i < manifold->live_count; i++) {
        aft_contact_point *point = &manifold->points[i];
        const float depth_m = maxf(-point->gap_m, 0);
        const float crept_m = rate * (CREEP_SHARE * depth_m - point->creep_m);
        point->creep_m += crept_m;
        point->gap_m += crept_m;
        const float after_m = maxf(-point->gap_m, 0);
        lost_m2 += (depth_m - after_m) * (depth_m + after_m);
    }
    return manifold->stiffness_n_m * lost_m2 / 2;
}

/* The least overlap to hide so that the depths' root sum of squares is within `allowed_m`. Newton's
 * method nears it from below, so the last step is to the safe side. */
static float overlap_to_hide_m(const aft_manifold *manifold, float allowed_m)
{
    float hidden_m = 0;
    for (int round = 0; round < 4; round++) {
        float sum_m = 0, squares_m2 = 0;
        for (int i = 0; i < manifold->count; i++) {
            const float depth_m = maxf(-manifold->points[i].gap_m - hidden_m, 0);
            sum_m += depth_m;
            squares_m2 += depth_m * depth_m;
        }
        if (squares_m2 <= 1.001F * allowed_m * allowed_m)
            break;
        const float size_m = sqrtf(squares_m2);
        hidden_m += (size_m - allowed_m) * (round < 3 ? size_m / sum_m : 1);
    }
    return hidden_m;
}

/* Each old point hands its friction to the nearest new one that presses and has none yet. */
static void inherit_friction(aft_manifold *manifold, const aft_contact_point *old, vec3f normal,
                             unsigned *taken)
{
    int nearest = -1;
    float nearest_m2 = INFINITY;
    for (int i = 0; i < manifold->count; i++) {
        const vec3f offset_m = subf(manifold->points[i].anchor_m, old->anchor_m);
        if (!(*taken >> i & 1) && manifold->points[i].gap_m < 0 &&
            dotf(offset_m, offset_m) < nearest_m2) {
            nearest_m2 = dotf(offset_m, offset_m);
            nearest = i;
        }
    }
    if (nearest < 0)
        return;
    *taken |= 1U << nearest;
    aft_contact_point *point = &manifold->points[nearest];
    point->spring_n = add_scaledf(old->spring_n, normal, -dotf(old->spring_n, normal));
    point->traction_n = old->traction_n;
    point->push_n = old->push_n;
}

static float fresh_stiffness_n_m(const aft_solver *solver, const aft_meeting *meeting)
{
    const aft_body *bodies = solver->model->bodies;
    return minf(SPRING_SHARE * aft_contact_budget_n_m(solver, meeting->first, USUAL_POINTS,
                                                      meeting->second, USUAL_POINTS),
                minf(bodies[meeting->first].stiffest_n_m, bodies[meeting->second].stiffest_n_m));
}

/* New points start with the old ones' creep, and their springs with little more than `felt_m`. */
static void take_points(const aft_solver *solver, aft_manifold *manifold,
                        const aft_meeting *meeting, const aft_touch *touch, float felt_m,
                        float creep_share)
{
    manifold->normal = touch->normal;
    manifold->offset_m = meeting->second_in_first.origin;
    manifold->rotation = meeting->rotation;
    manifold->count = (uint8_t)touch->count;
    for (int i = 0; i < touch->count; i++) {
        const float gap_m = touch->points[i].gap_m, creep_m = creep_share * maxf(-gap_m, 0);
        manifold->points[i] = (aft_contact_point){
            .anchor_m = place_back(&meeting->second_in_first, touch->points[i].point_m),
            .found_gap_m = gap_m,
            .creep_m = creep_m,
            .gap_m = gap_m + creep_m};
    }
    if (touch->separation_m >= 0)
        return;
    const float hidden_m =
        overlap_to_hide_m(manifold, felt_m + recovery_m(solver, manifold, meeting));
    for (aft_contact_point *point = manifold->points; point < manifold->points + touch->count;
         point++) {
        const float depth_m = maxf(-point->gap_m - hidden_m, 0);
        point->creep_m = minf(point->creep_m, CREEP_SHARE * depth_m);
        point->gap_m = point->gap_m < 0 ? -depth_m : point->gap_m;
        point->hidden_m = point->gap_m - point->found_gap_m - point->creep_m;
    }
}

void aft_manifold_renew(const aft_solver *solver, aft_manifold *manifold,
                        const aft_meeting *meeting, const aft_touch *touch)
{
    aft_contact_point old[AFT_MAX_TOUCH_POINTS];
    int old_count = 0;
    float felt_m2 = 0, creep_m = 0, depth_m = 0;
    for (const aft_contact_point *point = manifold->points;
         point < manifold->points + manifold->live_count; point++)
        if (point->gap_m < 0) {
            felt_m2 += point->gap_m * point->gap_m;
            creep_m += point->creep_m;
            depth_m += point->creep_m - point->gap_m;
            old[old_count++] = *point;
        }
    if (!old_count)
        manifold->stiffness_n_m = fresh_stiffness_n_m(solver, meeting);
    take_points(solver, manifold, meeting, touch, sqrtf(felt_m2),
                old_count ? creep_m / depth_m : 0);

    const vec3f normal = turn(&solver->tracked[meeting->first].frame, touch->normal);
    unsigned taken = 0;
    for (int i = 0; i < old_count; i++)
        inherit_friction(manifold, &old[i], normal, &taken);
    choose_live_points(solver, manifold, meeting);
}

void aft_manifold_account(aft_domain *domain, aft_manifold *manifold)
{
    float depths_m2 = 0, pulls_n2 = 0;
    for (int i = 0; i < manifold->live_count; i++) {
        const float depth_m = minf(manifold->points[i].gap_m, 0);
        depths_m2 += depth_m * depth_m;
        pulls_n2 += dotf(manifold->points[i].spring_n, manifold->points[i].spring_n);
    }
    const float normal_j = manifold->stiffness_n_m * depths_m2 / 2;
    const float tangential_j = pulls_n2 / (2 * manifold->stiffness_n_m);
    domain->contact_strain_j += ((double)normal_j - manifold->normal_energy_j) +
                                ((double)tangential_j - manifold->tangential_energy_j);
    manifold->normal_energy_j = normal_j;
    manifold->tangential_energy_j = tangential_j;
}
