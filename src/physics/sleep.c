/* Bodies sleep one by one, so a touch wakes only the neighbours that it moves. Whatever is bonded
 * to the ground can vibrate however slightly, so it never sleeps, and nor does what leans on it. */
#include "physics/sets.h"
#include "physics/solver_data.h"

#include <string.h>

#define SLEEP_SPEED_M_S 0.002F
#define WAKE_SPEED_M_S 0.01F

enum { QUIET_REFRESHES = 30 };

void aft_find_standing(aft_solver *solver)
{
    const aft_model *model = solver->model;
    aft_sets_reset(solver->sets, model->ground + 1);
    for (int i = 0; i < model->bond_count; i++)
        if (solver->bond_states[i] != AFT_BOND_PARTED)
            aft_sets_join(solver->sets, model->bonds[i].body_a, model->bonds[i].body_b);
    for (int body = 0; body < model->ground; body++)
        solver->status[body].standing = aft_sets_find(solver->sets, body) == model->ground;
}

static void disturb_by(aft_solver *solver, int body, int neighbour)
{
    aft_body_status *status = &solver->status[body];
    if ((solver->status[neighbour].standing ||
         solver->tracked[neighbour].speed_m_s > WAKE_SPEED_M_S) &&
        solver->tracked[body].quiet_refreshes > QUIET_REFRESHES / 2)
        atomic_store_explicit(&status->disturbed, true, memory_order_relaxed);
}

void aft_disturb(aft_solver *solver, int a, int b)
{
    if (b == solver->model->ground)
        return;
    disturb_by(solver, a, b);
    disturb_by(solver, b, a);
}

static void fall_asleep(aft_solver *solver, int body)
{
    aft_body_batch *batch = &solver->batches[body / AFT_LANES];
    for (int axis = 0; axis < 3; axis++)
        batch->velocity_m_s[axis][body % AFT_LANES] =
            batch->angular_momentum[axis][body % AFT_LANES] = 0;
    memset(&solver->motions[body], 0, sizeof solver->motions[body]);
    aft_tracked *tracked = &solver->tracked[body];
    tracked->velocity_m_s = tracked->spin_rad_s = (vec3f){0};
    tracked->speed_m_s = 0;
}

void aft_update_sleep(aft_solver *solver, aft_domain *domain)
{
    const bool restless = solver->ground_shook || solver->def.never_sleep;
    domain->sleeping_count = 0;
    for (int body = domain->first_body; body < domain->end_body; body++) {
        aft_body_status *status = &solver->status[body];
        aft_tracked *tracked = &solver->tracked[body];
        if (solver->model->bodies[body].mass_kg == 0)
            break;
        if (restless || status->standing || tracked->speed_m_s > SLEEP_SPEED_M_S)
            tracked->quiet_refreshes = 0;
        else if (status->disturbed)
            tracked->quiet_refreshes = QUIET_REFRESHES / 2;
        else if (status->awake)
            tracked->quiet_refreshes++;
        atomic_store_explicit(&status->disturbed, false, memory_order_relaxed);

        const bool awake = tracked->quiet_refreshes < QUIET_REFRESHES;
        if (status->awake && !awake)
            fall_asleep(solver, body);
        if (status->awake != awake)
            solver->batches[body / AFT_LANES].awake[body % AFT_LANES] = status->awake = awake;
        domain->sleeping_count += !awake;
    }
}
