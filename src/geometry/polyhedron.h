/* Convex polyhedra, the shape of every fragment. */
#ifndef AFT_GEOMETRY_POLYHEDRON_H
#define AFT_GEOMETRY_POLYHEDRON_H

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    AFT_MAX_VERTICES = 96,
    AFT_MAX_FACES = 48,
    AFT_MAX_CORNERS = 6 * AFT_MAX_FACES, /* of all faces together */
    AFT_MAX_FACE_CORNERS = AFT_MAX_FACES,
};

/* The half-space dot(normal, p) <= offset_m. The normal is a unit vector and points out. */
typedef struct aft_plane {
    aft_vec3 normal;
    double offset_m;
} aft_plane;

typedef struct aft_face {
    aft_plane plane;
    uint16_t first_corner, corner_count;
} aft_face;

typedef struct aft_polyhedron {
    int vertex_count, face_count, corner_count;
    aft_vec3 *vertices;
    aft_face *faces;
    uint8_t *corners; /* vertex numbers, anticlockwise round each face as seen from outside */
} aft_polyhedron;

typedef struct aft_mass_properties {
    double volume_m3;
    aft_vec3 centroid_m;
    double inertia_m5[3][3]; /* about the centroid, for unit density */
} aft_mass_properties;

/* Allocates the three arrays, zeroed, for the counts already set. False when out of memory. */
bool aft_polyhedron_allocate(aft_polyhedron *polyhedron);
void aft_polyhedron_free(aft_polyhedron *polyhedron);

/* The part of `bounds` inside every plane. It has no faces when that is empty, or needs more than
 * the limits above. False when out of memory. */
bool aft_polyhedron_from_planes(aft_box bounds, const aft_plane *planes, int plane_count,
                                aft_polyhedron *polyhedron);

/* The convex hull of a few points: the cost grows with the fourth power of their number. */
bool aft_polyhedron_from_points(const aft_vec3 *points, int point_count,
                                aft_polyhedron *polyhedron);

aft_box aft_polyhedron_bounds(const aft_polyhedron *polyhedron);
aft_mass_properties aft_polyhedron_mass(const aft_polyhedron *polyhedron);

/* The distance from a point to the solid: zero inside it. */
double aft_polyhedron_distance(const aft_polyhedron *polyhedron, aft_vec3 point);

static inline double aft_plane_distance(aft_plane plane, aft_vec3 point)
{
    return aft_dot(plane.normal, point) - plane.offset_m;
}

static inline aft_plane aft_plane_through(aft_vec3 point, aft_vec3 normal)
{
    return (aft_plane){normal, aft_dot(normal, point)};
}

static inline aft_vec3 aft_face_corner(const aft_polyhedron *polyhedron, const aft_face *face,
                                       int corner)
{
    return polyhedron->vertices[polyhedron->corners[face->first_corner + corner]];
}

#endif
