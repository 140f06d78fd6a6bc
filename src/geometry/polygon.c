#include "geometry/polygon.h"

#define ON_LINE_M 1e-7

aft_polygon aft_polygon_rectangle(aft_vec2 axis, aft_interval along_m, aft_interval left_m)
{
    return (aft_polygon){4,
                         {aft_on_axis(axis, along_m.low, left_m.low),
                          aft_on_axis(axis, along_m.high, left_m.low),
                          aft_on_axis(axis, along_m.high, left_m.high),
                          aft_on_axis(axis, along_m.low, left_m.high)}};
}

/* A full polygon skips the corner, which leaves it convex and a little smaller. */
static void add_corner(aft_polygon *polygon, aft_vec2 corner)
{
    if (polygon->count < AFT_MAX_POLYGON_CORNERS)
        polygon->corners[polygon->count++] = corner;
}

void aft_polygon_clip(aft_polygon *polygon, aft_vec2 normal, double offset_m)
{
    aft_polygon kept = {0};
    for (int i = 0; i < polygon->count; i++) {
        const aft_vec2 from = polygon->corners[i], to = polygon->corners[(i + 1) % polygon->count];
        const double from_m = aft_dot2(normal, from) - offset_m;
        const double to_m = aft_dot2(normal, to) - offset_m;
        if (from_m <= ON_LINE_M)
            add_corner(&kept, from);
        if (aft_min(from_m, to_m) < -ON_LINE_M && aft_max(from_m, to_m) > ON_LINE_M)
            add_corner(&kept,
                       aft_sub2(from, aft_scale2(aft_sub2(from, to), from_m / (from_m - to_m))));
    }
    if (kept.count < 3)
        kept.count = 0;
    *polygon = kept;
}

void aft_polygon_clip_to_range(aft_polygon *polygon, aft_vec2 axis, aft_interval range_m)
{
    aft_polygon_clip(polygon, axis, range_m.high);
    aft_polygon_clip(polygon, aft_scale2(axis, -1), -range_m.low);
}

double aft_polygon_area_m2(const aft_polygon *polygon)
{
    double twice = 0;
    for (int i = 1; i + 1 < polygon->count; i++)
        twice += aft_cross2(aft_sub2(polygon->corners[i], polygon->corners[0]),
                            aft_sub2(polygon->corners[i + 1], polygon->corners[0]));
    return twice / 2;
}

aft_vec2 aft_polygon_middle(const aft_polygon *polygon)
{
    aft_vec2 sum = {0};
    for (int i = 0; i < polygon->count; i++)
        sum = (aft_vec2){sum.x + polygon->corners[i].x, sum.y + polygon->corners[i].y};
    return aft_scale2(sum, 1.0 / polygon->count);
}

aft_interval aft_extent(const aft_vec2 *points, int count, aft_vec2 axis)
{
    aft_interval extent = {INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        extent.low = aft_min(extent.low, aft_dot2(points[i], axis));
        extent.high = aft_max(extent.high, aft_dot2(points[i], axis));
    }
    return extent;
}

static aft_vec2 inward_normal(const aft_polygon *polygon, int edge)
{
    return aft_left(
        aft_direction2(polygon->corners[edge], polygon->corners[(edge + 1) % polygon->count]));
}

double aft_polygon_width_m(const aft_polygon *polygon)
{
    double width_m = polygon->count ? INFINITY : 0;
    for (int i = 0; i < polygon->count; i++)
        width_m = aft_min(
            width_m, aft_interval_length(aft_polygon_extent(polygon, inward_normal(polygon, i))));
    return width_m;
}
