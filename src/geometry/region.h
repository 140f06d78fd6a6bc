/* Unions, intersections and differences of polygons, divided into convex pieces. */
#ifndef AFT_GEOMETRY_REGION_H
#define AFT_GEOMETRY_REGION_H

#include "geometry/polygon.h"

/* In the region's own axes: x along, y to the left. It runs towards higher x. */
typedef struct aft_region_edge {
    aft_vec2 from, to;
    double slope;
    int weight; /* gained in crossing it towards higher y */
} aft_region_edge;

/* Polygons laid over each other, each with a weight. Start with only `axis` set. */
typedef struct aft_region {
    aft_vec2 axis;
    AFT_ARRAY(aft_region_edge) edges;
    bool out_of_memory;
} aft_region;

/* The corners run anticlockwise. They need not be convex. */
void aft_region_add(aft_region *region, const aft_vec2 *corners, int count, int weight);

static inline void aft_region_add_polygon(aft_region *region, const aft_polygon *polygon,
                                          int weight)
{
    aft_region_add(region, polygon->corners, polygon->count, weight);
}

/* Appends convex pieces that cover exactly where the weights add up to `least_weight` or more,
 * which is positive. Cuts run square to the axis, and only from corners that need one.
 * Frees the region. False if memory ran out, here or while adding. */
bool aft_region_divide(aft_region *region, int least_weight, aft_polygons *pieces);

#endif
