/* Disjoint sets of bodies, to tell which are joined to the ground. */
#ifndef AFT_PHYSICS_SETS_H
#define AFT_PHYSICS_SETS_H

static inline void aft_sets_reset(int *parents, int count)
{
    for (int i = 0; i < count; i++)
        parents[i] = i;
}

/* The greatest member of the set, so the ground names its own. */
static inline int aft_sets_find(int *parents, int member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

static inline void aft_sets_join(int *parents, int a, int b)
{
    a = aft_sets_find(parents, a);
    b = aft_sets_find(parents, b);
    parents[a < b ? a : b] = a < b ? b : a;
}

#endif
