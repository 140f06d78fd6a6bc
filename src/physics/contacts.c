/* Moves contact points between their manifolds and the kernel's batches. */
#include "physics/manifold.h"

#include <string.h>

/* Of critical, for a lone point on a corner. Falling masonry hardly bounces. */
#define DAMPING_RATIO 0.6F

/* A crowded body's springs are softened until they take only this share of what is stable. */
#define MOST_SPRING_SHARE 0.6F

static vec3f read_vector(const aft_lanes member[3], int lane)
{
    return (vec3f){member[0][lane], member[1][lane], member[2][lane]};
}

static void write_vector(aft_lanes member[3], int lane, vec3f value)
{
    member[0][lane] = value.x;
    member[1][lane] = value.y;
    member[2][lane] = value.z;
}

static void unpack(const aft_domain *domain, aft_manifold *manifold)
{
    for (int i = 0; i < manifold->live_count; i++) {
        const unsigned number = (unsigned)(manifold->first_lane + i), lane = number % AFT_LANES;
        const aft_contact_batch *batch = &domain->contacts.items[number / AFT_LANES];
        aft_contact_point *point = &manifold->points[i];
        point->gap_m = batch->gap_m[lane];
        point->push_n = batch->push_n[lane];
        point->spring_n = read_vector(batch->spring_n, (int)lane);
        point->traction_n = read_vector(batch->traction_n, (int)lane);
    }
    manifold->first_lane = -1;
}

/* The work that the springs did not store was dissipated. It is never credited as negative, so
 * that contacts which gave out more than they took would show in the ledger's imbalance. */
void aft_unpack_contacts(aft_domain *domain)
{
    aft_contact_totals lost = domain->contact_totals;
    for (size_t i = 0; i < domain->active_pairs.count; i++) {
        const aft_pair *pair = &domain->pairs.items[domain->active_pairs.items[i]];
        aft_manifold *manifold = &domain->manifolds.items[pair->manifold];
        if (manifold->first_lane < 0)
            continue;
        unpack(domain, manifold);
        const double normal_j = manifold->normal_energy_j,
                     tangential_j = manifold->tangential_energy_j;
        aft_manifold_account(domain, manifold);
        lost.normal_work_j -= manifold->normal_energy_j - normal_j;
        lost.tangential_work_j -= manifold->tangential_energy_j - tangential_j;
    }
    domain->contact_damping_j += aft_max(lost.normal_work_j, 0);
    domain->contact_friction_j += aft_max(lost.tangential_work_j, 0);
    domain->contact_totals = (aft_contact_totals){0};
}

/* Returns the dashpot. A spring that is softened keeps its stretch, and so loses energy. */
static float fit_to_step(const aft_solver *solver, const aft_pair *pair, aft_manifold *manifold)
{
    const float points_a =
        (float)atomic_load_explicit(&solver->status[pair->a].point_count, memory_order_relaxed);
    const float points_b =
        (float)atomic_load_explicit(&solver->status[pair->b].point_count, memory_order_relaxed);
    const float budget_n_m = aft_contact_budget_n_m(solver, pair->a, points_a, pair->b, points_b);
    if (manifold->stiffness_n_m > MOST_SPRING_SHARE * budget_n_m) {
        const float ratio = MOST_SPRING_SHARE * budget_n_m / manifold->stiffness_n_m;
        manifold->stiffness_n_m *= ratio;
        for (int i = 0; i < manifold->live_count; i++)
            manifold->points[i].spring_n = scalef(manifold->points[i].spring_n, ratio);
    }
    const float mobility = solver->tracked[pair->a].mobility + solver->tracked[pair->b].mobility;
    const float wanted_n_m = 2 * DAMPING_RATIO * sqrtf(manifold->stiffness_n_m / mobility) /
                             (float)solver->model->time_step_s;
    return minf(wanted_n_m, (budget_n_m - manifold->stiffness_n_m) / 2);
}

static void pack(const aft_solver *solver, aft_domain *domain, const aft_pair *pair,
                 aft_manifold *manifold)
{
    const int first = aft_first_body(solver, pair), second = aft_second_body(solver, pair);
    const float dashpot_n_m = fit_to_step(solver, pair, manifold);
    const float friction =
        minf(solver->model->bodies[first].friction, solver->model->bodies[second].friction);
    const float spring_share = manifold->stiffness_n_m / (manifold->stiffness_n_m + dashpot_n_m);
    const float patch_m =
        minf(solver->model->bodies[first].patch_m, solver->model->bodies[second].patch_m);
    const vec3f normal = turn(&solver->tracked[first].frame, manifold->normal);
    manifold->first_lane = domain->contact_count;
    for (int i = 0; i < manifold->live_count; i++) {
        const unsigned number = (unsigned)domain->contact_count++;
        aft_contact_batch *batch = &domain->contacts.items[number / AFT_LANES];
        const int lane = (int)(number % AFT_LANES);
        const aft_contact_point *point = &manifold->points[i];
        batch->row_a[lane] = aft_row_offset(first);
        batch->row_b[lane] = aft_row_offset(second);
        write_vector(batch->point_m, lane, place(&solver->tracked[second].frame, point->anchor_m));
        write_vector(batch->normal, lane, normal);
        batch->stiffness_n_m[lane] = manifold->stiffness_n_m;
        batch->dashpot_n_m[lane] = dashpot_n_m;
        batch->spring_share[lane] = spring_share;
        batch->friction[lane] = friction;
        batch->patch_m[lane] = patch_m;
        batch->gap_m[lane] = point->gap_m;
        batch->push_n[lane] = point->push_n;
        write_vector(batch->spring_n, lane, point->spring_n);
        write_vector(batch->traction_n, lane, point->traction_n);
    }
    if (pair->b >= domain->end_body)
        aft_note_guest(domain, pair->b);
}

static void clear_spare_lanes(aft_domain *domain)
{
    const size_t used = (size_t)domain->contact_count % AFT_LANES;
    if (!used)
        return;
    unsigned char *batch =
        (unsigned char *)&domain->contacts.items[domain->contact_count / AFT_LANES];
    for (size_t at = 0; at < sizeof(aft_contact_batch); at += sizeof(aft_lanes))
        memset(batch + at + used * sizeof(float), 0, (AFT_LANES - used) * sizeof(float));
}

void aft_pack_contacts(aft_solver *solver, aft_domain *domain)
{
    domain->contact_count = 0;
    const size_t most = domain->active_pairs.count * AFT_MAX_TOUCH_POINTS / AFT_LANES + 1;
    if (!aft_array_reserve(&domain->contacts, most)) {
        domain->out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < domain->active_pairs.count; i++) {
        const aft_pair *pair = &domain->pairs.items[domain->active_pairs.items[i]];
        aft_manifold *manifold = &domain->manifolds.items[pair->manifold];
        if (!solver->status[pair->a].awake && !solver->status[pair->b].awake)
            continue;
        if (manifold->live_count)
            pack(solver, domain, pair, manifold);
        aft_manifold_account(domain, manifold);
    }
    clear_spare_lanes(domain);
}
