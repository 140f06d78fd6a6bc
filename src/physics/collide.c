#include "physics/collide.h"

/* Faces end this share of a radius short of their edges, as if chamfered. Otherwise a block that
 * slides along a flat bed would catch on every seam that it had sunk a hair's breadth below. */
#define CHAMFER 0.003F
#define SHALLOW_CHAMFERS 4.0F

enum { MOST_CANDIDATES = AFT_MAX_VERTICES + 4 };

typedef struct candidates {
    int count;
    aft_touch_point points[MOST_CANDIDATES];
} candidates;

static float chamfer_m(const aft_encounter *pair)
{
    return CHAMFER * minf(pair->hulls[0]->radius_m, pair->hulls[1]->radius_m);
}

/* Keeps the deepest point, the furthest from it, and the furthest to either side of those two. A
 * point's gap counts against it, or a thin slab might be held by its upper corners. */
static void keep_four(const candidates *found, vec3f normal, aft_touch *touch)
{
    const aft_touch_point *points = found->points;
    touch->count = found->count < AFT_MAX_TOUCH_POINTS ? found->count : AFT_MAX_TOUCH_POINTS;
    if (found->count <= AFT_MAX_TOUCH_POINTS) {
        for (int i = 0; i < found->count; i++)
            touch->points[i] = points[i];
        return;
    }
    int kept[4] = {0};
    for (int i = 1; i < found->count; i++)
        kept[0] = points[i].gap_m < points[kept[0]].gap_m ? i : kept[0];
    const vec3f deepest = points[kept[0]].point_m;
    float best_m[4] = {0, -INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < found->count; i++) {
        const float score_m =
            lengthf(crossf(normal, subf(points[i].point_m, deepest))) - points[i].gap_m;
        if (i != kept[0] && score_m > best_m[1]) {
            best_m[1] = score_m;
            kept[1] = i;
        }
    }
    const vec3f sideways = crossf(normal, subf(points[kept[1]].point_m, deepest));
    const float per_metre = 1 / (lengthf(sideways) + 1e-12F);
    kept[2] = kept[3] = -1;
    for (int i = 0; i < found->count; i++) {
        const float side_m = per_metre * dotf(sideways, subf(points[i].point_m, deepest));
        const int slot = side_m > 0 ? 2 : 3;
        if (i != kept[0] && i != kept[1] && fabsf(side_m) - points[i].gap_m > best_m[slot]) {
            best_m[slot] = fabsf(side_m) - points[i].gap_m;
            kept[slot] = i;
        }
    }
    touch->count = 0;
    for (int i = 0; i < 4; i++)
        if (kept[i] >= 0)
            touch->points[touch->count++] = points[kept[i]];
}

/* The face of `hull` that looks most nearly against `direction`. */
static int opposing_face(const aft_hull *hull, vec3f direction)
{
    int best = 0;
    float least = INFINITY;
    for (int group = 0; 4 * group < hull->face_count; group++) {
        const aft_plane_group *planes = &hull->planes[group];
        const quad cosines =
            planes->x * direction.x + planes->y * direction.y + planes->z * direction.z;
        for (int i = 0; i < 4; i++) {
            best = cosines[i] < least ? 4 * group + i : best;
            least = minf(least, cosines[i]);
        }
    }
    return best;
}

static int clip(const vec3f *from, int count, vec3f normal, float offset, vec3f *to)
{
    int kept = 0;
    vec3f previous = from[count - 1];
    float previous_height = dotf(normal, previous) - offset;
    for (int i = 0; i < count && kept + 2 <= MOST_CANDIDATES; i++) {
        const float height = dotf(normal, from[i]) - offset;
        if ((height > 0) != (previous_height > 0))
            to[kept++] = add_scaledf(previous, subf(from[i], previous),
                                     previous_height / (previous_height - height));
        to[kept] = from[i];
        kept += height <= 0;
        previous = from[i];
        previous_height = height;
    }
    return kept;
}

/* Clips the other hull's nearest face to the outline of `face`, in the frame of hull `side`. */
static void clip_faces(const aft_encounter *pair, int side, int face, float reach_m,
                       candidates *found)
{
    const aft_hull *own = pair->hulls[side], *other = pair->hulls[1 - side];
    const vec3f normal = aft_hull_normal(own, face);
    const int incident = opposing_face(other, turn_back(&pair->other_in[side], normal));
    vec3f loops[2][MOST_CANDIDATES];
    int count = 0, current = 0;
    for (int i = other->first_corner[incident]; i < other->first_corner[incident + 1]; i++)
        loops[0][count++] = place(&pair->other_in[side], other->vertices[other->corners[i]]);

    const float inset_m = chamfer_m(pair);
    const int end = own->first_corner[face + 1];
    vec3f from = own->vertices[own->corners[end - 1]];
    for (int i = own->first_corner[face]; i < end && count; i++, current ^= 1) {
        const vec3f to = own->vertices[own->corners[i]];
        const vec3f outward = crossf(subf(to, from), normal);
        count = clip(loops[current], count, outward, dotf(outward, to) - inset_m * lengthf(outward),
                     loops[current ^ 1]);
        from = to;
    }
    found->count = 0;
    for (int i = 0; i < count; i++) {
        const float gap_m = dotf(normal, loops[current][i]) - aft_hull_offset_m(own, face);
        found->points[found->count] = (aft_touch_point){loops[current][i], gap_m};
        found->count += gap_m < reach_m;
    }
}

/* Returns the least gap found. */
static float touch_face(const aft_encounter *pair, const aft_axis *axis, float reach_m,
                        aft_touch *touch)
{
    const int side = axis->feature.kind == AFT_FEATURE_SECOND_FACE;
    const int face = side ? axis->feature.second : axis->feature.first;
    candidates found;
    clip_faces(pair, side, face, reach_m, &found);
    keep_four(&found, aft_hull_normal(pair->hulls[side], face), touch);
    touch->normal = axis->normal;
    float least_m = INFINITY;
    for (int i = 0; i < touch->count; i++) {
        least_m = minf(least_m, touch->points[i].gap_m);
        if (side)
            touch->points[i].point_m = place(&pair->other_in[0], touch->points[i].point_m);
    }
    return least_m;
}

/* Returns whether the edges' nearest points are within both. */
static bool touch_edges(const aft_encounter *pair, const aft_axis *axis, aft_touch *touch)
{
    const aft_hull *first = pair->hulls[0], *second = pair->hulls[1];
    const aft_hull_edge a = first->edges[axis->feature.first],
                        b = second->edges[axis->feature.second];
    const vec3f a_from = first->vertices[a.from], a_along = subf(first->vertices[a.to], a_from);
    const vec3f b_from = place(&pair->other_in[0], second->vertices[b.from]);
    const vec3f b_along = subf(place(&pair->other_in[0], second->vertices[b.to]), b_from);
    const vec3f between = subf(b_from, a_from);
    const float scale = 1 / dotf(crossf(a_along, b_along), axis->normal);
    const float on_a = dotf(crossf(between, b_along), axis->normal) * scale;
    const float on_b = dotf(crossf(between, a_along), axis->normal) * scale;
    touch->normal = axis->normal;
    touch->count = 1;
    touch->points[0] =
        (aft_touch_point){add_scaledf(a_from, a_along, minf(maxf(on_a, 0), 1)), axis->separation_m};
    return on_a >= 0 && on_a <= 1 && on_b >= 0 && on_b <= 1;
}

/* An axis is still good while the hulls' nearest points lie on the features that gave it, and do
 * not overlap so deeply that another way out may be much shorter. */
static bool touch_again(const aft_encounter *pair, const aft_axis *axis, float reach_m,
                        aft_touch *touch)
{
    if (axis->separation_m < -SHALLOW_CHAMFERS * chamfer_m(pair))
        return false;
    if (axis->feature.kind == AFT_FEATURE_EDGES)
        return touch_edges(pair, axis, touch);
    return touch_face(pair, axis, reach_m, touch) < axis->separation_m + chamfer_m(pair);
}

/* For a sharp corner whose faces all slope away, or an overlap too deep for clipping to find. */
static void touch_vertex(const aft_encounter *pair, const aft_axis *axis, aft_touch *touch)
{
    const int side = axis->feature.kind == AFT_FEATURE_FIRST_FACE;
    const aft_hull *hull = pair->hulls[side];
    const vec3f inward =
        side ? scalef(turn_back(&pair->other_in[0], axis->normal), -1) : axis->normal;
    vec3f deepest = hull->vertices[0];
    for (int i = 1; i < hull->vertex_count; i++)
        deepest =
            dotf(hull->vertices[i], inward) > dotf(deepest, inward) ? hull->vertices[i] : deepest;
    touch->count = 1;
    touch->points[0] =
        (aft_touch_point){side ? place(&pair->other_in[0], deepest) : deepest, axis->separation_m};
}

/* Faces are preferred, because they give several points at once. */
static aft_feature touch_afresh(const aft_encounter *pair, float reach_m, aft_touch *touch)
{
    aft_axis axes[3];
    aft_find_axes(pair, reach_m, axes);
    const aft_axis *face = &axes[axes[1].separation_m > axes[0].separation_m], *edges = &axes[2];
    const aft_axis *best = edges->separation_m > face->separation_m ? edges : face;
    touch->separation_m = best->separation_m;
    touch->count = 0;
    if (best->separation_m > reach_m)
        return best->feature;

    const float tolerance_m = chamfer_m(pair);
    const bool face_will_do = best == face || dotf(face->normal, edges->normal) > 0.99F;
    const float least_m = face_will_do ? touch_face(pair, face, reach_m, touch) : INFINITY;
    if (least_m < best->separation_m + tolerance_m)
        return face->feature;
    if (best == edges) {
        aft_touch crossing = *touch;
        if (touch_edges(pair, edges, &crossing) || best->separation_m < -tolerance_m)
            *touch = crossing;
    } else if (least_m > 0 && best->separation_m < -SHALLOW_CHAMFERS * tolerance_m) {
        touch_vertex(pair, face, touch);
    }
    return best->feature;
}

void aft_collide_hulls(const aft_encounter *pair, float reach_m, aft_feature *feature,
                       aft_touch *touch)
{
    const aft_axis axis = aft_axis_of_feature(pair, *feature);
    touch->separation_m = axis.separation_m;
    touch->count = 0;
    if (axis.separation_m <= reach_m && !touch_again(pair, &axis, reach_m, touch))
        *feature = touch_afresh(pair, reach_m, touch);
}

void aft_collide_ground(const aft_hull *hull, const transform *frame, float reach_m,
                        aft_touch *touch)
{
    candidates found;
    found.count = 0;
    touch->separation_m = INFINITY;
    touch->normal = (vec3f){0, 0, 1};
    for (int i = 0; i < hull->vertex_count; i++) {
        const vec3f vertex = place(frame, hull->vertices[i]);
        touch->separation_m = minf(touch->separation_m, vertex.z);
        found.points[found.count] = (aft_touch_point){vertex, vertex.z};
        found.count += vertex.z < reach_m;
    }
    keep_four(&found, touch->normal, touch);
}
