/* The separating-axis test between two hulls. Everything is in the first hull's frame. */
#ifndef AFT_PHYSICS_SEPARATION_H
#define AFT_PHYSICS_SEPARATION_H

#include "physics/hull.h"

typedef enum aft_feature_kind {
    AFT_FEATURE_NONE,
    AFT_FEATURE_FIRST_FACE,
    AFT_FEATURE_SECOND_FACE,
    AFT_FEATURE_EDGES,
} aft_feature_kind;

/* What gives an axis: a face of either hull, or an edge of each. */
typedef struct aft_feature {
    uint8_t kind, first, second;
} aft_feature;

typedef struct aft_axis {
    aft_feature feature;
    vec3f normal;       /* from the first hull towards the second */
    float separation_m; /* negative when they overlap; -INFINITY when there is no such axis */
} aft_axis;

/* Two hulls, and where each lies in the other's frame. */
typedef struct aft_encounter {
    const aft_hull *hulls[2];
    transform other_in[2];
} aft_encounter;

static inline aft_encounter aft_encounter_make(const aft_hull *first, const aft_hull *second,
                                               const transform *second_in_first)
{
    return (aft_encounter){{first, second}, {*second_in_first, inverse_transform(second_in_first)}};
}

aft_axis aft_axis_of_feature(const aft_encounter *pair, aft_feature feature);

/* The best axis among the faces of each hull, and then among pairs of edges. The search stops at
 * one that separates by more than `reach_m`, leaving the rest at -INFINITY. */
void aft_find_axes(const aft_encounter *pair, float reach_m, aft_axis axes[3]);

/* The least distance that would part the hulls; not positive if they are apart. */
static inline float aft_overlap_m(const aft_encounter *pair)
{
    aft_axis axes[3];
    aft_find_axes(pair, 0, axes);
    return -maxf(axes[0].separation_m, maxf(axes[1].separation_m, axes[2].separation_m));
}

#endif
