/* Flat convex polygons in space: faces while they are being clipped. */
#ifndef AFT_GEOMETRY_LOOP_H
#define AFT_GEOMETRY_LOOP_H

#include "geometry/polyhedron.h"

typedef struct aft_loop {
    int count;
    aft_vec3 corners[2 * AFT_MAX_FACE_CORNERS + 4];
} aft_loop;

/* The rectangle with a loop's centroid and second moments, lined up with the side that fits best.
 */
typedef struct aft_section {
    double area_m2;
    aft_vec3 centre_m, long_axis;
    double half_long_m, half_short_m;
} aft_section;

void aft_loop_of_face(const aft_polyhedron *polyhedron, const aft_face *face, aft_loop *loop);

/* Keeps the part inside the plane. A loop left with no area has no corners. */
void aft_loop_clip(aft_loop *loop, aft_plane plane);

/* Keeps the part that lies over a face, as seen along that face's normal. */
void aft_loop_clip_to_face(aft_loop *loop, const aft_polyhedron *polyhedron, const aft_face *face);

/* The loop runs anticlockwise about `normal`. */
aft_section aft_loop_section(const aft_loop *loop, aft_vec3 normal);

#endif
