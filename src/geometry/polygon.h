/* Convex polygons in plan, from which walls, floors and roofs are laid out. */
#ifndef AFT_GEOMETRY_POLYGON_H
#define AFT_GEOMETRY_POLYGON_H

#include "base/memory.h"
#include "base/vector.h"

enum { AFT_MAX_POLYGON_CORNERS = 20 };

/* Anticlockwise; empty when it has no corners. */
typedef struct aft_polygon {
    int count;
    aft_vec2 corners[AFT_MAX_POLYGON_CORNERS];
} aft_polygon;

typedef AFT_ARRAY(aft_polygon) aft_polygons;

typedef struct aft_interval {
    double low, high;
} aft_interval;

static inline double aft_dot2(aft_vec2 a, aft_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double aft_cross2(aft_vec2 a, aft_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline aft_vec2 aft_sub2(aft_vec2 a, aft_vec2 b)
{
    return (aft_vec2){a.x - b.x, a.y - b.y};
}

static inline aft_vec2 aft_scale2(aft_vec2 a, double factor)
{
    return (aft_vec2){a.x * factor, a.y * factor};
}

static inline double aft_length2(aft_vec2 a)
{
    return sqrt(aft_dot2(a, a));
}

static inline aft_vec2 aft_direction2(aft_vec2 from, aft_vec2 to)
{
    return aft_scale2(aft_sub2(to, from), 1 / aft_length2(aft_sub2(to, from)));
}

static inline aft_vec2 aft_left(aft_vec2 a)
{
    return (aft_vec2){-a.y, a.x};
}

/* The point with these coordinates along a unit axis and to its left. */
static inline aft_vec2 aft_on_axis(aft_vec2 axis, double along_m, double left_m)
{
    return (aft_vec2){axis.x * along_m - axis.y * left_m, axis.y * along_m + axis.x * left_m};
}

static inline double aft_interval_length(aft_interval interval)
{
    return interval.high - interval.low;
}

static inline double aft_interval_middle(aft_interval interval)
{
    return (interval.low + interval.high) / 2;
}

aft_polygon aft_polygon_rectangle(aft_vec2 axis, aft_interval along_m, aft_interval left_m);

/* Keeps the part where dot(normal, p) <= offset_m. */
void aft_polygon_clip(aft_polygon *polygon, aft_vec2 normal, double offset_m);

/* Keeps the part whose coordinate along a unit axis is within `range_m`. */
void aft_polygon_clip_to_range(aft_polygon *polygon, aft_vec2 axis, aft_interval range_m);

double aft_polygon_area_m2(const aft_polygon *polygon);

/* The mean of the corners, which is inside. */
aft_vec2 aft_polygon_middle(const aft_polygon *polygon);

aft_interval aft_extent(const aft_vec2 *points, int count, aft_vec2 axis);

static inline aft_interval aft_polygon_extent(const aft_polygon *polygon, aft_vec2 axis)
{
    return aft_extent(polygon->corners, polygon->count, axis);
}

/* The width in its narrowest direction. */
double aft_polygon_width_m(const aft_polygon *polygon);

#endif
