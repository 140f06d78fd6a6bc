/* Single-precision vectors, for the work that is done at every contact refresh. */
#ifndef AFT_PHYSICS_FLOAT_VECTOR_H
#define AFT_PHYSICS_FLOAT_VECTOR_H

#include "base/vector.h"

typedef struct vec3f {
    float x, y, z;
} vec3f;

typedef struct quatf {
    float x, y, z, w;
} quatf;

/* Where one frame lies in another: its axes and its origin. */
typedef struct transform {
    vec3f x, y, z, origin;
} transform;

static inline float minf(float a, float b)
{
    return a < b ? a : b;
}

static inline float maxf(float a, float b)
{
    return a > b ? a : b;
}

static inline vec3f narrow(aft_vec3 a)
{
    return (vec3f){(float)a.x, (float)a.y, (float)a.z};
}

static inline aft_vec3 widen(vec3f a)
{
    return (aft_vec3){a.x, a.y, a.z};
}

static inline vec3f addf(vec3f a, vec3f b)
{
    return (vec3f){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3f subf(vec3f a, vec3f b)
{
    return (vec3f){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3f scalef(vec3f a, float factor)
{
    return (vec3f){a.x * factor, a.y * factor, a.z * factor};
}

static inline vec3f add_scaledf(vec3f a, vec3f b, float factor)
{
    return addf(a, scalef(b, factor));
}

static inline float dotf(vec3f a, vec3f b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3f crossf(vec3f a, vec3f b)
{
    return (vec3f){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float lengthf(vec3f a)
{
    return sqrtf(dotf(a, a));
}

static inline vec3f turn(const transform *frame, vec3f v)
{
    return add_scaledf(add_scaledf(scalef(frame->x, v.x), frame->y, v.y), frame->z, v.z);
}

static inline vec3f turn_back(const transform *frame, vec3f v)
{
    return (vec3f){dotf(frame->x, v), dotf(frame->y, v), dotf(frame->z, v)};
}

static inline vec3f place(const transform *frame, vec3f point)
{
    return addf(turn(frame, point), frame->origin);
}

static inline vec3f place_back(const transform *frame, vec3f point)
{
    return turn_back(frame, subf(point, frame->origin));
}

static inline transform inverse_transform(const transform *frame)
{
    return (transform){{frame->x.x, frame->y.x, frame->z.x},
                       {frame->x.y, frame->y.y, frame->z.y},
                       {frame->x.z, frame->y.z, frame->z.z},
                       scalef(turn_back(frame, frame->origin), -1)};
}

static inline transform make_transform(quatf q, vec3f origin)
{
    const float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    return (transform){{1 - y * q.y - z * q.z, x * q.y + z * q.w, x * q.z - y * q.w},
                       {x * q.y - z * q.w, 1 - x * q.x - z * q.z, y * q.z + x * q.w},
                       {x * q.z + y * q.w, y * q.z - x * q.w, 1 - x * q.x - y * q.y},
                       origin};
}

/* The rotation `b` as seen from `a`. */
static inline quatf relative_rotation(quatf a, quatf b)
{
    const vec3f u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
    const vec3f axis = subf(add_scaledf(scalef(v, a.w), u, -b.w), crossf(u, v));
    return (quatf){axis.x, axis.y, axis.z, a.w * b.w + dotf(u, v)};
}

/* The angle between two rotations, in radians; a little under it when that is large. */
static inline float angle_between(quatf a, quatf b)
{
    const quatf turned = relative_rotation(a, b);
    return 2 * lengthf((vec3f){turned.x, turned.y, turned.z});
}

#endif
