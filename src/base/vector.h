/* Double-precision vectors and rotations. SI units; X east, Y north, Z up. */
#ifndef AFT_BASE_VECTOR_H
#define AFT_BASE_VECTOR_H

#include <math.h>

#define AFT_PI 3.14159265358979323846
#define AFT_GRAVITY_M_S2 9.80665

typedef struct aft_vec2 {
    double x, y;
} aft_vec2;

typedef struct aft_vec3 {
    double x, y, z;
} aft_vec3;

typedef struct aft_quat {
    double x, y, z, w;
} aft_quat;

/* How far a fragment has come from rest: it turns about its centroid, which is displaced. */
typedef struct aft_pose {
    aft_vec3 displacement_m;
    aft_quat rotation;
} aft_pose;

typedef struct aft_box {
    aft_vec3 min, max;
} aft_box;

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double aft_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double aft_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double aft_clamp(double value, double low, double high)
{
    return aft_min(aft_max(value, low), high);
}

static inline aft_vec3 aft_add(aft_vec3 a, aft_vec3 b)
{
    return (aft_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline aft_vec3 aft_sub(aft_vec3 a, aft_vec3 b)
{
    return (aft_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline aft_vec3 aft_scale(aft_vec3 a, double factor)
{
    return (aft_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline aft_vec3 aft_add_scaled(aft_vec3 a, aft_vec3 b, double factor)
{
    return aft_add(a, aft_scale(b, factor));
}

static inline double aft_dot(aft_vec3 a, aft_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline aft_vec3 aft_cross(aft_vec3 a, aft_vec3 b)
{
    return (aft_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double aft_length(aft_vec3 a)
{
    return sqrt(aft_dot(a, a));
}

static inline aft_vec3 aft_normalize(aft_vec3 a)
{
    return aft_scale(a, 1 / aft_length(a));
}

/* The address of x, y or z, for `axis` 0, 1 or 2. */
static inline double *aft_component(aft_vec3 *a, int axis)
{
    if (axis == 0)
        return &a->x;
    return axis == 1 ? &a->y : &a->z;
}

/* Some unit vector at right angles to the unit vector `a`; horizontal unless `a` is steep. */
static inline aft_vec3 aft_perpendicular(aft_vec3 a)
{
    return aft_normalize(fabs(a.z) < 0.9 ? (aft_vec3){-a.y, a.x, 0} : (aft_vec3){a.z, 0, -a.x});
}

/* (R - I)v, which keeps its precision for the smallest rotations. */
static inline aft_vec3 aft_rotation_offset(aft_quat q, aft_vec3 v)
{
    const aft_vec3 axis = {q.x, q.y, q.z};
    const aft_vec3 twice = aft_scale(aft_cross(axis, v), 2);
    return aft_add_scaled(aft_cross(axis, twice), twice, q.w);
}

static inline aft_vec3 aft_rotate(aft_quat q, aft_vec3 v)
{
    return aft_add(v, aft_rotation_offset(q, v));
}

static inline aft_quat aft_conjugate(aft_quat q)
{
    return (aft_quat){-q.x, -q.y, -q.z, q.w};
}

/* The displacement of the material point that rests at `arm_m` from its fragment's centroid. */
static inline aft_vec3 aft_pose_displacement(aft_pose pose, aft_vec3 arm_m)
{
    return aft_add(pose.displacement_m, aft_rotation_offset(pose.rotation, arm_m));
}

#define AFT_BOX_EMPTY ((aft_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline aft_box aft_box_include(aft_box box, aft_vec3 p)
{
    return (aft_box){{aft_min(box.min.x, p.x), aft_min(box.min.y, p.y), aft_min(box.min.z, p.z)},
                     {aft_max(box.max.x, p.x), aft_max(box.max.y, p.y), aft_max(box.max.z, p.z)}};
}

static inline aft_box aft_box_union(aft_box a, aft_box b)
{
    return aft_box_include(aft_box_include(a, b.min), b.max);
}

static inline aft_box aft_box_grow(aft_box box, double margin_m)
{
    const aft_vec3 margin = {margin_m, margin_m, margin_m};
    return (aft_box){aft_sub(box.min, margin), aft_add(box.max, margin)};
}

static inline double aft_box_volume(aft_box box)
{
    const aft_vec3 size = aft_sub(box.max, box.min);
    return size.x * size.y * size.z;
}

static inline aft_vec3 aft_box_centre(aft_box box)
{
    return aft_scale(aft_add(box.min, box.max), 0.5);
}

#endif
