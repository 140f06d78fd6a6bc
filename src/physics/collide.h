/* Finds the points at which two hulls touch, or soon may. */
#ifndef AFT_PHYSICS_COLLIDE_H
#define AFT_PHYSICS_COLLIDE_H

#include "physics/separation.h"

enum { AFT_MAX_TOUCH_POINTS = 4 };

typedef struct aft_touch_point {
    vec3f point_m;
    float gap_m;
} aft_touch_point;

/* In the first body's frame. */
typedef struct aft_touch {
    float separation_m; /* never more than the true distance */
    vec3f normal;       /* out of the first body */
    int count;
    aft_touch_point points[AFT_MAX_TOUCH_POINTS];
} aft_touch;

/* Gives the points whose gap is under `reach_m`. `feature` remembers the axis from call to call,
 * which usually saves the search for one. */
void aft_collide_hulls(const aft_encounter *pair, float reach_m, aft_feature *feature,
                       aft_touch *touch);

/* The ground is the first body. */
void aft_collide_ground(const aft_hull *hull, const transform *frame, float reach_m,
                        aft_touch *touch);

#endif
