/* Keeps the points of contact between two bodies up to date, without creating energy. */
#ifndef AFT_PHYSICS_MANIFOLD_H
#define AFT_PHYSICS_MANIFOLD_H

#include "physics/solver_data.h"

/* Two bodies at this refresh. The first is the ground, if either is. */
typedef struct aft_meeting {
    int first, second;
    transform second_in_first;
    quatf rotation; /* likewise */
    float travel_m; /* how far they may move on each other before the next refresh */
} aft_meeting;

static inline int aft_first_body(const aft_solver *solver, const aft_pair *pair)
{
    return pair->b == solver->model->ground ? pair->b : pair->a;
}

static inline int aft_second_body(const aft_solver *solver, const aft_pair *pair)
{
    return pair->b == solver->model->ground ? pair->a : pair->b;
}

aft_meeting aft_meet(const aft_solver *solver, const aft_pair *pair);
void aft_collide(const aft_solver *solver, const aft_meeting *meeting, float reach_m,
                 aft_feature *feature, aft_touch *touch);

/* How much further the bodies may move before the points must be found afresh. */
float aft_manifold_slack_m(const aft_solver *solver, const aft_manifold *manifold,
                           const aft_meeting *meeting);

/* Updates the points, and says whether they are still recovering from an overlap. */
bool aft_manifold_keep(const aft_solver *solver, aft_manifold *manifold,
                       const aft_meeting *meeting);

/* Lets the points creep for one refresh, and returns the energy that their springs lost. */
float aft_manifold_creep(const aft_solver *solver, aft_manifold *manifold);

/* Takes new points, which inherit the old ones' load. A new manifold starts zeroed. */
void aft_manifold_renew(const aft_solver *solver, aft_manifold *manifold,
                        const aft_meeting *meeting, const aft_touch *touch);

/* Recomputes the energy in its springs, and changes the domain's total to match. */
void aft_manifold_account(aft_domain *domain, aft_manifold *manifold);

/* The stiffness, plus twice the dashpot, that a point can have and stay stable. */
float aft_contact_budget_n_m(const aft_solver *solver, int a, float points_a, int b,
                             float points_b);

#endif
