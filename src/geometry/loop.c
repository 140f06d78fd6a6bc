#include "geometry/loop.h"

#include "base/memory.h"

#include <string.h>

/* A corner this near a plane is on it, so that a plane through an edge makes no sliver. */
#define ON_PLANE_M 1e-8

void aft_loop_of_face(const aft_polyhedron *polyhedron, const aft_face *face, aft_loop *loop)
{
    loop->count = face->corner_count;
    for (int i = 0; i < loop->count; i++)
        loop->corners[i] = aft_face_corner(polyhedron, face, i);
}

void aft_loop_clip(aft_loop *loop, aft_plane plane)
{
    aft_vec3 kept[AFT_COUNT_OF(loop->corners)];
    size_t count = 0;
    for (int i = 0; i < loop->count && count + 2 <= AFT_COUNT_OF(kept); i++) {
        const aft_vec3 from = loop->corners[i], to = loop->corners[(i + 1) % loop->count];
        const double from_m = aft_plane_distance(plane, from), to_m = aft_plane_distance(plane, to);
        if (from_m <= ON_PLANE_M)
            kept[count++] = from;
        if (aft_min(from_m, to_m) < -ON_PLANE_M && aft_max(from_m, to_m) > ON_PLANE_M)
            kept[count++] = aft_add_scaled(from, aft_sub(to, from), from_m / (from_m - to_m));
    }
    loop->count = count < 3 ? 0 : (int)count;
    memcpy(loop->corners, kept, (size_t)loop->count * sizeof kept[0]);
}

void aft_loop_clip_to_face(aft_loop *loop, const aft_polyhedron *polyhedron, const aft_face *face)
{
    for (int i = 0; i < face->corner_count && loop->count; i++) {
        const aft_vec3 from = aft_face_corner(polyhedron, face, i);
        const aft_vec3 to = aft_face_corner(polyhedron, face, (i + 1) % face->corner_count);
        const aft_vec3 outward = aft_normalize(aft_cross(aft_sub(to, from), face->plane.normal));
        aft_loop_clip(loop, aft_plane_through(from, outward));
    }
}

aft_section aft_loop_section(const aft_loop *loop, aft_vec3 normal)
{
    const aft_vec3 u = aft_perpendicular(normal), v = aft_cross(normal, u);
    double area = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (int i = 1; i + 1 < loop->count; i++) {
        const aft_vec3 p = aft_sub(loop->corners[i], loop->corners[0]);
        const aft_vec3 q = aft_sub(loop->corners[i + 1], loop->corners[0]);
        const double px = aft_dot(p, u), py = aft_dot(p, v), qx = aft_dot(q, u), qy = aft_dot(q, v);
        const double triangle = (px * qy - py * qx) / 2;
        area += triangle;
        x += triangle * (px + qx) / 3;
        y += triangle * (py + qy) / 3;
        xx += triangle * (px * px + px * qx + qx * qx) / 6;
        yy += triangle * (py * py + py * qy + qy * qy) / 6;
        xy += triangle * (2 * px * py + px * qy + qx * py + 2 * qx * qy) / 12;
    }
    if (area <= 0)
        return (aft_section){0};
    x /= area;
    y /= area;
    xx = xx / area - x * x;
    yy = yy / area - y * y;
    xy = xy / area - x * y;

    /* A square has no principal axes; rounding must not turn its rectangle off its corners. */
    const double mean = (xx + yy) / 2, radius = hypot((xx - yy) / 2, xy);
    const double angle = radius > 1e-6 * mean ? atan2(2 * xy, xx - yy) / 2 : 0;
    return (aft_section){
        .area_m2 = area,
        .centre_m = aft_add_scaled(aft_add_scaled(loop->corners[0], u, x), v, y),
        .long_axis = aft_add_scaled(aft_scale(u, cos(angle)), v, sin(angle)),
        .half_long_m = sqrt(3 * (mean + radius)),
        .half_short_m = sqrt(3 * aft_max(mean - radius, 0)),
    };
}
