/* Rays against a mesh of flat quadrilaterals. The only code that knows Embree. */
#ifndef AFT_SENSOR_TRACER_H
#define AFT_SENSOR_TRACER_H

#include "base/error.h"
#include "base/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Single precision, for what is stored by the pixel or handed to Embree. */
typedef struct aft_float3 {
    float x, y, z;
} aft_float3;

typedef struct aft_quad {
    uint32_t vertices[4]; /* a triangle repeats its last */
    int32_t label;        /* reported when a ray hits it; not negative */
} aft_quad;

typedef struct aft_ray {
    aft_float3 origin_m, direction; /* the direction may have any length */
} aft_ray;

enum { AFT_NO_HIT = -1 };

typedef struct aft_ray_hit {
    int32_t label;
    float reach; /* in lengths of the ray's direction */
} aft_ray_hit;

typedef struct aft_tracer aft_tracer;

aft_status aft_tracer_create(aft_tracer **tracer, aft_error *error);
void aft_tracer_destroy(aft_tracer *tracer);

/* Replaces the mesh. Both arrays must stay as they are while rays are traced, and `vertices_m`
 * must have one spare item. */
aft_status aft_tracer_build(aft_tracer *tracer, const aft_float3 *vertices_m, size_t vertex_count,
                            const aft_quad *quads, size_t quad_count, aft_error *error);

/* Rays are `coherent` when neighbours in the array start near each other and point the same way.
 * Any number of threads may trace at once. */
void aft_tracer_nearest(const aft_tracer *tracer, const aft_ray *rays, int count, bool coherent,
                        aft_ray_hit *hits);
void aft_tracer_blocked(const aft_tracer *tracer, const aft_ray *rays, int count, bool coherent,
                        bool *blocked);

static inline aft_float3 aft_narrow(aft_vec3 a)
{
    return (aft_float3){(float)a.x, (float)a.y, (float)a.z};
}

static inline aft_vec3 aft_widen(aft_float3 a)
{
    return (aft_vec3){a.x, a.y, a.z};
}

#endif
