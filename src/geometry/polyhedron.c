#include "geometry/polyhedron.h"

#include <stdlib.h>

bool aft_polyhedron_allocate(aft_polyhedron *polyhedron)
{
    polyhedron->vertices = calloc((size_t)polyhedron->vertex_count + 1, sizeof(aft_vec3));
    polyhedron->faces = calloc((size_t)polyhedron->face_count + 1, sizeof(aft_face));
    polyhedron->corners = calloc((size_t)polyhedron->corner_count + 1, 1);
    if (polyhedron->vertices && polyhedron->faces && polyhedron->corners)
        return true;
    aft_polyhedron_free(polyhedron);
    return false;
}

void aft_polyhedron_free(aft_polyhedron *polyhedron)
{
    free(polyhedron->vertices);
    free(polyhedron->faces);
    free(polyhedron->corners);
    *polyhedron = (aft_polyhedron){0};
}

aft_box aft_polyhedron_bounds(const aft_polyhedron *polyhedron)
{
    aft_box bounds = AFT_BOX_EMPTY;
    for (int i = 0; i < polyhedron->vertex_count; i++)
        bounds = aft_box_include(bounds, polyhedron->vertices[i]);
    return bounds;
}

static void add_outer_product(double matrix[3][3], aft_vec3 v, double weight)
{
    const double c[3] = {v.x, v.y, v.z};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            matrix[i][j] += weight * c[i] * c[j];
}

aft_mass_properties aft_polyhedron_mass(const aft_polyhedron *polyhedron)
{
    aft_mass_properties mass = {0};
    if (!polyhedron->face_count)
        return mass;

    /* Sums tetrahedra that share the first vertex. */
    const aft_vec3 apex = polyhedron->vertices[0];
    aft_vec3 moment = {0};
    double second[3][3] = {{0}};
    for (int f = 0; f < polyhedron->face_count; f++) {
        const aft_face *face = &polyhedron->faces[f];
        const aft_vec3 a = aft_sub(aft_face_corner(polyhedron, face, 0), apex);
        for (int i = 1; i + 1 < face->corner_count; i++) {
            const aft_vec3 b = aft_sub(aft_face_corner(polyhedron, face, i), apex);
            const aft_vec3 c = aft_sub(aft_face_corner(polyhedron, face, i + 1), apex);
            const aft_vec3 terms[4] = {a, b, c, aft_add(a, aft_add(b, c))};
            const double volume = aft_dot(a, aft_cross(b, c)) / 6;
            mass.volume_m3 += volume;
            moment = aft_add_scaled(moment, terms[3], volume / 4);
            for (int k = 0; k < 4; k++)
                add_outer_product(second, terms[k], volume / 20);
        }
    }
    const aft_vec3 offset = aft_scale(moment, 1 / mass.volume_m3);
    mass.centroid_m = aft_add(apex, offset);
    add_outer_product(second, offset, -mass.volume_m3);
    const double trace = second[0][0] + second[1][1] + second[2][2];
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            mass.inertia_m5[i][j] = (i == j ? trace : 0) - second[i][j];
    return mass;
}

static double distance_to_face(const aft_polyhedron *polyhedron, const aft_face *face,
                               aft_vec3 point)
{
    bool over_face = true;
    double to_edges = INFINITY;
    for (int i = 0; i < face->corner_count; i++) {
        const aft_vec3 from = aft_face_corner(polyhedron, face, i);
        const aft_vec3 edge =
            aft_sub(aft_face_corner(polyhedron, face, (i + 1) % face->corner_count), from);
        const aft_vec3 offset = aft_sub(point, from);
        const double along = aft_clamp(aft_dot(offset, edge) / aft_dot(edge, edge), 0, 1);
        to_edges = aft_min(to_edges, aft_length(aft_add_scaled(offset, edge, -along)));
        over_face &= aft_dot(aft_cross(edge, offset), face->plane.normal) >= 0;
    }
    return over_face ? aft_plane_distance(face->plane, point) : to_edges;
}

double aft_polyhedron_distance(const aft_polyhedron *polyhedron, aft_vec3 point)
{
    double nearest = INFINITY;
    for (int f = 0; f < polyhedron->face_count; f++)
        if (aft_plane_distance(polyhedron->faces[f].plane, point) > 0)
            nearest = aft_min(nearest, distance_to_face(polyhedron, &polyhedron->faces[f], point));
    return isinf(nearest) ? 0 : nearest;
}
