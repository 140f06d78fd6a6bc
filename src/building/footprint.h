/* A house's outline in plan: a simple polygon, which need not be convex. */
#ifndef AFT_BUILDING_FOOTPRINT_H
#define AFT_BUILDING_FOOTPRINT_H

#include "building/building.h"
#include "geometry/polygon.h"

/* Anticlockwise. Details under 4 cm deep are trimmed off, so it lies within the outline given. */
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

/* The unit vector from a corner to the next. */
static inline aft_vec2 aft_footprint_axis(const aft_footprint *footprint, int side)
{
    return aft_direction2(aft_footprint_corner(footprint, side),
                          aft_footprint_corner(footprint, side + 1));
}

/* The band along the inside of one side, or along its outside for a negative depth. Neighbouring
 * bands meet in a mitre. Inner ones overlap instead at square and sharp corners, so that courses
 * can interlock, and may stick out of a part of the footprint that is narrower than they are. */
aft_polygon aft_footprint_band(const aft_footprint *footprint, int side, double depth_m);

/* How far a point is outside the outline; negative inside. */
double aft_footprint_distance_m(const aft_footprint *footprint, aft_vec2 point_m);

#endif
