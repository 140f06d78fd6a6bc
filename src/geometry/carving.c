/* Makes polyhedra by carving a box with planes. */
#include "geometry/loop.h"

#include "base/memory.h"

#include <string.h>

#define SAME_VERTEX_M 1e-6
#define WIDEST_WELD_M 1e-4

typedef struct carving {
    aft_vec3 centre_m;
    double radius_m;
    int count; /* 0 once it is empty, or has too many faces */
    aft_plane planes[AFT_MAX_FACES + 1];
    aft_loop loops[AFT_MAX_FACES + 1];
} carving;

static void cover_plane(const carving *solid, aft_plane plane, aft_loop *loop)
{
    const aft_vec3 u = aft_scale(aft_perpendicular(plane.normal), 2 * solid->radius_m);
    const aft_vec3 v = aft_cross(plane.normal, u);
    const aft_vec3 foot =
        aft_add_scaled(solid->centre_m, plane.normal, -aft_plane_distance(plane, solid->centre_m));
    loop->count = 4;
    loop->corners[0] = aft_add(foot, u);
    loop->corners[1] = aft_add(foot, v);
    loop->corners[2] = aft_sub(foot, u);
    loop->corners[3] = aft_sub(foot, v);
}

static void start_as_box(carving *solid, aft_box box)
{
    const aft_plane sides[6] = {{{1, 0, 0}, box.max.x}, {{-1, 0, 0}, -box.min.x},
                                {{0, 1, 0}, box.max.y}, {{0, -1, 0}, -box.min.y},
                                {{0, 0, 1}, box.max.z}, {{0, 0, -1}, -box.min.z}};
    solid->centre_m = aft_box_centre(box);
    solid->radius_m = aft_length(aft_sub(box.max, solid->centre_m));
    solid->count = 6;
    for (int i = 0; i < 6; i++) {
        solid->planes[i] = sides[i];
        cover_plane(solid, sides[i], &solid->loops[i]);
        for (int j = 0; j < 6; j++)
            aft_loop_clip(&solid->loops[i], sides[j]);
    }
}

static void carve(carving *solid, aft_plane plane)
{
    double deepest_m = 0, highest_m = 0;
    for (int f = 0; f < solid->count; f++)
        for (int i = 0; i < solid->loops[f].count; i++) {
            const double distance_m = aft_plane_distance(plane, solid->loops[f].corners[i]);
            deepest_m = aft_min(deepest_m, distance_m);
            highest_m = aft_max(highest_m, distance_m);
        }
    if (highest_m < SAME_VERTEX_M)
        return;

    aft_loop cap;
    cover_plane(solid, plane, &cap);
    int kept = 0;
    for (int f = 0; f < solid->count; f++) {
        aft_loop_clip(&cap, solid->planes[f]);
        aft_loop_clip(&solid->loops[f], plane);
        if (solid->loops[f].count && kept++ != f) {
            solid->planes[kept - 1] = solid->planes[f];
            solid->loops[kept - 1] = solid->loops[f];
        }
    }
    solid->planes[kept] = plane;
    solid->loops[kept] = cap;
    solid->count = deepest_m < -SAME_VERTEX_M && kept < AFT_MAX_FACES ? kept + 1 : 0;
}

/* The vertex's number, or -1 when there is no room for it. */
static int find_or_add_vertex(aft_polyhedron *draft, aft_vec3 point, double weld_m)
{
    for (int i = 0; i < draft->vertex_count; i++) {
        const aft_vec3 offset = aft_sub(draft->vertices[i], point);
        if (aft_dot(offset, offset) < weld_m * weld_m)
            return i;
    }
    if (draft->vertex_count == AFT_MAX_VERTICES)
        return -1;
    draft->vertices[draft->vertex_count] = point;
    return draft->vertex_count++;
}

static bool add_face(aft_polyhedron *draft, aft_plane plane, const aft_loop *loop, double weld_m)
{
    uint8_t *corners = draft->corners + draft->corner_count;
    int count = 0;
    for (int i = 0; i < loop->count; i++) {
        const int vertex = find_or_add_vertex(draft, loop->corners[i], weld_m);
        if (vertex < 0 || count == AFT_MAX_FACE_CORNERS ||
            draft->corner_count + count == AFT_MAX_CORNERS)
            return false;
        if (!memchr(corners, vertex, (size_t)count))
            corners[count++] = (uint8_t)vertex;
    }
    if (count >= 3) {
        draft->faces[draft->face_count++] =
            (aft_face){plane, (uint16_t)draft->corner_count, (uint16_t)count};
        draft->corner_count += count;
    }
    return true;
}

/* A plane that grazes a corner can leave a face so thin that only some of its corners are welded,
 * and then the surface does not close. Euler's formula shows that, and a wider weld mends it. */
static bool weld_faces(const carving *solid, aft_polyhedron *draft)
{
    for (double weld_m = SAME_VERTEX_M;;) {
        draft->vertex_count = draft->face_count = draft->corner_count = 0;
        for (int f = 0; f < solid->count; f++)
            if (!add_face(draft, solid->planes[f], &solid->loops[f], weld_m))
                return false;
        const int edge_count = draft->vertex_count + draft->face_count - 2;
        weld_m *= 4;
        if (2 * edge_count == draft->corner_count || weld_m > WIDEST_WELD_M)
            return draft->face_count >= 4;
    }
}

static bool finish(const carving *solid, aft_polyhedron *polyhedron)
{
    aft_vec3 vertices[AFT_MAX_VERTICES];
    aft_face faces[AFT_MAX_FACES];
    uint8_t corners[AFT_MAX_CORNERS];
    aft_polyhedron draft = {.vertices = vertices, .faces = faces, .corners = corners};
    *polyhedron = (aft_polyhedron){0};
    if (!weld_faces(solid, &draft))
        return true;

    polyhedron->vertex_count = draft.vertex_count;
    polyhedron->face_count = draft.face_count;
    polyhedron->corner_count = draft.corner_count;
    if (!aft_polyhedron_allocate(polyhedron))
        return false;
    memcpy(polyhedron->vertices, vertices, (size_t)draft.vertex_count * sizeof vertices[0]);
    memcpy(polyhedron->faces, faces, (size_t)draft.face_count * sizeof faces[0]);
    memcpy(polyhedron->corners, corners, (size_t)draft.corner_count);
    return true;
}

bool aft_polyhedron_from_planes(aft_box bounds, const aft_plane *planes, int plane_count,
                                aft_polyhedron *polyhedron)
{
    carving *solid = malloc(sizeof *solid);
    if (!solid)
        return false;
    start_as_box(solid, bounds);
    for (int i = 0; i < plane_count && solid->count; i++)
        carve(solid, planes[i]);
    const bool allocated = finish(solid, polyhedron);
    free(solid);
    return allocated;
}

/* Carves with the plane through three points, if all the others lie on one side of it. False if
 * the three are in line, and so have no plane. */
static bool carve_if_supporting(carving *solid, const aft_vec3 *points, int point_count, aft_vec3 a,
                                aft_vec3 b, aft_vec3 c)
{
    const aft_vec3 normal = aft_cross(aft_sub(b, a), aft_sub(c, a));
    if (aft_length(normal) < SAME_VERTEX_M * SAME_VERTEX_M)
        return false;
    const aft_plane plane = aft_plane_through(a, aft_normalize(normal));
    bool above = false, below = false;
    for (int i = 0; i < point_count && !(above && below); i++) {
        above |= aft_plane_distance(plane, points[i]) > 1e-9;
        below |= aft_plane_distance(plane, points[i]) < -1e-9;
    }
    if (!above)
        carve(solid, plane);
    if (!below)
        carve(solid, aft_plane_through(a, aft_scale(plane.normal, -1)));
    return true;
}

bool aft_polyhedron_from_points(const aft_vec3 *points, int point_count, aft_polyhedron *polyhedron)
{
    carving *solid = malloc(sizeof *solid);
    if (!solid)
        return false;
    aft_box bounds = AFT_BOX_EMPTY;
    for (int i = 0; i < point_count; i++)
        bounds = aft_box_include(bounds, points[i]);
    start_as_box(solid, aft_box_grow(bounds, 1));
    bool carved = false;
    for (int i = 0; i < point_count; i++)
        for (int j = i + 1; j < point_count; j++)
            for (int k = j + 1; k < point_count; k++)
                carved |= carve_if_supporting(solid, points, point_count, points[i], points[j],
                                              points[k]);
    if (!carved)
        solid->count = 0;
    const bool allocated = finish(solid, polyhedron);
    free(solid);
    return allocated;
}
