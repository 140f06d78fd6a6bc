/* A body's shape about its centroid, in the form that collision detection reads. */
#ifndef AFT_PHYSICS_HULL_H
#define AFT_PHYSICS_HULL_H

#include "geometry/polyhedron.h"
#include "physics/float_vector.h"

typedef float quad __attribute__((vector_size(16)));

/* Four planes. The last group is filled up with copies of its first. */
typedef struct aft_plane_group {
    quad x, y, z, offset_m;
} aft_plane_group;

typedef struct aft_hull_edge {
    uint8_t from, to, left_face, right_face; /* the left face runs from `from` to `to` */
} aft_hull_edge;

typedef struct aft_hull {
    int vertex_count, face_count, edge_count;
    float radius_m;
    vec3f box_centre_m, box_half_m;
    aft_plane_group *planes; /* owns the memory of all the arrays */
    vec3f *vertices;
    aft_hull_edge *edges;
    uint16_t *first_corner; /* for each face, and one more */
    uint8_t *corners;
} aft_hull;

/* False when out of memory. */
bool aft_hull_create(const aft_polyhedron *shape, aft_vec3 centroid_m, aft_hull *hull);
void aft_hull_free(aft_hull *hull);

static inline vec3f aft_hull_normal(const aft_hull *hull, int face)
{
    const aft_plane_group *group = &hull->planes[face >> 2];
    return (vec3f){group->x[face & 3], group->y[face & 3], group->z[face & 3]};
}

static inline float aft_hull_offset_m(const aft_hull *hull, int face)
{
    return hull->planes[face >> 2].offset_m[face & 3];
}

#endif
