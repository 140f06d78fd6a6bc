#include "physics/hull.h"

#include "base/memory.h"

static int corner_after(const aft_polyhedron *shape, const aft_face *face, int corner)
{
    return shape->corners[face->first_corner + (corner + 1) % face->corner_count];
}

static int face_with_edge(const aft_polyhedron *shape, int from, int to)
{
    for (int f = 0; f < shape->face_count; f++)
        for (int i = 0; i < shape->faces[f].corner_count; i++)
            if (shape->corners[shape->faces[f].first_corner + i] == from &&
                corner_after(shape, &shape->faces[f], i) == to)
                return f;
    return -1;
}

static void copy_faces(const aft_polyhedron *shape, aft_vec3 centroid_m, aft_hull *hull)
{
    for (int slot = 0; slot < (shape->face_count + 3) / 4 * 4; slot++) {
        const aft_plane plane = shape->faces[slot < shape->face_count ? slot : slot & ~3].plane;
        aft_plane_group *group = &hull->planes[slot / 4];
        group->x[slot % 4] = (float)plane.normal.x;
        group->y[slot % 4] = (float)plane.normal.y;
        group->z[slot % 4] = (float)plane.normal.z;
        group->offset_m[slot % 4] = (float)-aft_plane_distance(plane, centroid_m);
    }
    int count = 0;
    for (int f = 0; f < shape->face_count; f++) {
        const aft_face *face = &shape->faces[f];
        for (int i = 0; i < face->corner_count; i++) {
            const int from = shape->corners[face->first_corner + i],
                      to = corner_after(shape, face, i);
            const int twin = from < to ? face_with_edge(shape, to, from) : -1;
            hull->corners[count++] = (uint8_t)from;
            if (twin >= 0)
                hull->edges[hull->edge_count++] =
                    (aft_hull_edge){(uint8_t)from, (uint8_t)to, (uint8_t)f, (uint8_t)twin};
        }
        hull->first_corner[f + 1] = (uint16_t)count;
    }
}

bool aft_hull_create(const aft_polyhedron *shape, aft_vec3 centroid_m, aft_hull *hull)
{
    const size_t faces = (size_t)shape->face_count, groups = (faces + 3) / 4;
    const size_t vertices = (size_t)shape->vertex_count, corners = (size_t)shape->corner_count;
    const size_t edges = corners / 2; /* each is found from one of its two faces */
    *hull = (aft_hull){.vertex_count = shape->vertex_count, .face_count = shape->face_count};
    hull->planes = aft_allocate(groups * sizeof *hull->planes + vertices * sizeof *hull->vertices +
                                    edges * sizeof *hull->edges +
                                    (faces + 1) * sizeof *hull->first_corner + corners,
                                1);
    if (!hull->planes)
        return false;
    hull->vertices = (vec3f *)(hull->planes + groups);
    hull->edges = (aft_hull_edge *)(hull->vertices + vertices);
    hull->first_corner = (uint16_t *)(hull->edges + edges);
    hull->corners = (uint8_t *)(hull->first_corner + faces + 1);

    for (size_t i = 0; i < vertices; i++) {
        hull->vertices[i] = narrow(aft_sub(shape->vertices[i], centroid_m));
        hull->radius_m = maxf(hull->radius_m, lengthf(hull->vertices[i]));
    }
    const aft_box bounds_m = aft_polyhedron_bounds(shape);
    hull->box_centre_m = narrow(aft_sub(aft_box_centre(bounds_m), centroid_m));
    hull->box_half_m = narrow(aft_sub(bounds_m.max, aft_box_centre(bounds_m)));
    copy_faces(shape, centroid_m, hull);
    return true;
}

void aft_hull_free(aft_hull *hull)
{
    free(hull->planes);
}
