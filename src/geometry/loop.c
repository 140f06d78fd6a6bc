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

static aft_section find_centre(const aft_loop *loop, aft_vec3 normal)
{
    aft_section section = {0};
    aft_vec3 moment_m3 = {0};
    for (int i = 1; i + 1 < loop->count; i++) {
        const aft_vec3 p = aft_sub(loop->corners[i], loop->corners[0]);
        const aft_vec3 q = aft_sub(loop->corners[i + 1], loop->corners[0]);
        const double triangle_m2 = aft_dot(aft_cross(p, q), normal) / 2;
        section.area_m2 += triangle_m2;
        moment_m3 = aft_add_scaled(moment_m3, aft_add(p, q), triangle_m2 / 3);
    }
    if (section.area_m2 <= 0)
        return (aft_section){0};
    section.centre_m = aft_add_scaled(loop->corners[0], moment_m3, 1 / section.area_m2);
    return section;
}

/* That of the rectangle with the loop's second moment along `axis`. */
static double half_extent_m(const aft_loop *loop, aft_vec3 normal, const aft_section *section,
                            aft_vec3 axis)
{
    double second_m4 = 0;
    for (int i = 0; i < loop->count; i++) {
        const aft_vec3 p = aft_sub(loop->corners[i], section->centre_m);
        const aft_vec3 q = aft_sub(loop->corners[(i + 1) % loop->count], section->centre_m);
        const double a = aft_dot(p, axis), b = aft_dot(q, axis);
        second_m4 += aft_dot(aft_cross(p, q), normal) * (a * a + a * b + b * b) / 12;
    }
    return sqrt(3 * aft_max(second_m4, 0) / section->area_m2);
}

/* How far the rectangle's corners stick out past each side, weighted by the side's length. */
static double overhang_m2(const aft_loop *loop, aft_vec3 normal, const aft_section *section)
{
    const aft_vec3 short_axis = aft_cross(normal, section->long_axis);
    double sum_m2 = 0;
    for (int i = 0; i < loop->count; i++) {
        const aft_vec3 from = loop->corners[i];
        const aft_vec3 outward =
            aft_cross(aft_sub(loop->corners[(i + 1) % loop->count], from), normal);
        sum_m2 += aft_max(0, section->half_long_m * fabs(aft_dot(outward, section->long_axis)) +
                                 section->half_short_m * fabs(aft_dot(outward, short_axis)) -
                                 aft_dot(outward, aft_sub(from, section->centre_m)));
    }
    return sum_m2;
}

/* Principal axes will not do: those of a face that is nearly square point anywhere, and would let
 * a wall rock on corners that it does not have. */
aft_section aft_loop_section(const aft_loop *loop, aft_vec3 normal)
{
    aft_section trial = find_centre(loop, normal), best = trial;
    double least_m2 = INFINITY;
    for (int i = 0; i < loop->count && trial.area_m2 > 0; i++) {
        const aft_vec3 side = aft_sub(loop->corners[(i + 1) % loop->count], loop->corners[i]);
        if (aft_length(side) < ON_PLANE_M)
            continue;
        const aft_vec3 along = aft_normalize(aft_add_scaled(side, normal, -aft_dot(side, normal)));
        const aft_vec3 across = aft_cross(normal, along);
        const double along_m = half_extent_m(loop, normal, &trial, along);
        const double across_m = half_extent_m(loop, normal, &trial, across);
        trial.long_axis = along_m >= across_m ? along : across;
        trial.half_long_m = aft_max(along_m, across_m);
        trial.half_short_m = aft_min(along_m, across_m);
        const double trial_m2 = overhang_m2(loop, normal, &trial);
        if (trial_m2 < least_m2) {
            least_m2 = trial_m2;
            best = trial;
        }
    }
    return best;
}
