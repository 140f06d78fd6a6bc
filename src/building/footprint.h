/* A house's outline in plan: a simple polygon, which need not be convex. */
#ifndef AFT_BUILDING_FOOTPRINT_H
#define AFT_BUILDING_FOOTPRINT_H

#include "building/building.h"
#include "geometry/polygon.h"

/* Anticlockwise, with no repeated corners and none in the middle of a straight side. */
typedef struct aft_footprint {
    aft_vec2 origin_m; /* the corners are measured from here, so that map coordinates stay exact */
    int count;
    aft_vec2 corners_m[AFT_MAX_FOOTPRINT_CORNERS];
} aft_footprint;

/* Fails as aft_footprint_check does. */
aft_status aft_footprint_make(const aft_vec2 *corners_m, int corner_count, aft_footprint *footprint,
                              aft_error *error);

/* Counts round and round, from -1 upwards. */
static inline aft_vec2 aft_footprint_corner(const aft_footprint *footprint, int corner)
{
    return footprint->corners_m[(corner + footprint->count) % footprint->count];
}

/* How far a point is outside the outline; negative inside. */
double aft_footprint_distance_m(const aft_footprint *footprint, aft_vec2 point_m);

#endif
