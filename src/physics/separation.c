#include "physics/separation.h"

#define NO_AXIS ((aft_axis){.separation_m = -INFINITY})

static quad quad_min(quad a, quad b)
{
    quad least;
    for (int i = 0; i < 4; i++)
        least[i] = a[i] < b[i] ? a[i] : b[i];
    return least;
}

static aft_axis face_axis(const aft_encounter *pair, int side, int face, float separation_m)
{
    const vec3f normal = aft_hull_normal(pair->hulls[side], face);
    if (side == 0)
        return (aft_axis){{AFT_FEATURE_FIRST_FACE, (uint8_t)face, 0}, normal, separation_m};
    return (aft_axis){{AFT_FEATURE_SECOND_FACE, 0, (uint8_t)face},
                      scalef(turn(&pair->other_in[0], normal), -1),
                      separation_m};
}

static aft_axis one_face_axis(const aft_encounter *pair, int side, int face)
{
    const aft_hull *own = pair->hulls[side], *other = pair->hulls[1 - side];
    const vec3f normal = aft_hull_normal(own, face);
    const vec3f turned = turn_back(&pair->other_in[side], normal);
    float nearest_m = INFINITY;
    for (int i = 0; i < other->vertex_count; i++)
        nearest_m = minf(nearest_m, dotf(turned, other->vertices[i]));
    return face_axis(pair, side, face,
                     nearest_m + dotf(normal, pair->other_in[side].origin) -
                         aft_hull_offset_m(own, face));
}

static aft_axis best_face_axis(const aft_encounter *pair, int side)
{
    const aft_hull *own = pair->hulls[side], *other = pair->hulls[1 - side];
    const int groups = (own->face_count + 3) / 4;
    quad nearest_m[AFT_MAX_FACES / 4];
    for (int g = 0; g < AFT_MAX_FACES / 4; g++)
        nearest_m[g] = INFINITY - (quad){0};
    for (int i = 0; i < other->vertex_count; i++) {
        const vec3f vertex = place(&pair->other_in[side], other->vertices[i]);
        for (int g = 0; g < groups; g++) {
            const aft_plane_group *planes = &own->planes[g];
            nearest_m[g] = quad_min(nearest_m[g], planes->x * vertex.x + planes->y * vertex.y +
                                                      planes->z * vertex.z);
        }
    }
    int best = 0;
    float best_m = -INFINITY;
    for (int face = 0; face < own->face_count; face++) {
        const float separation_m = nearest_m[face >> 2][face & 3] - aft_hull_offset_m(own, face);
        best = separation_m > best_m ? face : best;
        best_m = maxf(best_m, separation_m);
    }
    return face_axis(pair, side, best, best_m);
}

/* An edge in the first hull's frame, with the normals of the faces beside it. */
typedef struct placed_edge {
    vec3f from, along, left, right;
} placed_edge;

static placed_edge own_edge(const aft_hull *hull, int number)
{
    const aft_hull_edge edge = hull->edges[number];
    return (placed_edge){
        hull->vertices[edge.from], subf(hull->vertices[edge.to], hull->vertices[edge.from]),
        aft_hull_normal(hull, edge.left_face), aft_hull_normal(hull, edge.right_face)};
}

static placed_edge second_edge(const aft_encounter *pair, int number)
{
    const transform *frame = &pair->other_in[0];
    const placed_edge edge = own_edge(pair->hulls[1], number);
    return (placed_edge){place(frame, edge.from), turn(frame, edge.along), turn(frame, edge.left),
                         turn(frame, edge.right)};
}

/* Two edges give an axis only if the direction square to both lies between the normals beside the
 * one, and its opposite between those beside the other. */
static inline aft_axis edge_axis(const placed_edge *a, const placed_edge *b)
{
    const float a_left = dotf(a->left, b->along), a_right = dotf(a->right, b->along);
    const float b_left = dotf(b->left, a->along), b_right = dotf(b->right, a->along);
    if (!((a_left * a_right < 0) & (b_left * b_right < 0) & (a_left * b_left > 0)))
        return NO_AXIS;
    const vec3f square = crossf(a->along, b->along);
    const float size = dotf(square, square);
    if (size < 1e-5F * dotf(a->along, a->along) * dotf(b->along, b->along))
        return NO_AXIS;
    const vec3f normal = scalef(square, copysignf(1 / sqrtf(size), dotf(square, a->from)));
    return (aft_axis){.normal = normal, .separation_m = dotf(normal, subf(b->from, a->from))};
}

/* Lists the edges of one hull that come within `reach_m` of the other's best face. */
static int near_edges(const aft_encounter *pair, int side, const aft_axis axes[2], float reach_m,
                      uint8_t *numbers)
{
    const aft_hull *own = pair->hulls[side], *other = pair->hulls[1 - side];
    const int other_face = side ? axes[0].feature.first : axes[1].feature.second;
    const int own_face = side ? axes[1].feature.second : axes[0].feature.first;
    const transform *frame = &pair->other_in[side];
    const vec3f facing = turn(frame, aft_hull_normal(other, other_face));
    const float far_m =
        aft_hull_offset_m(other, other_face) + dotf(facing, frame->origin) + reach_m;

    /* Nothing of the other hull lies deeper behind this hull's own best face than the overlap. */
    const vec3f outward = aft_hull_normal(own, own_face);
    const float behind_m = aft_hull_offset_m(own, own_face) + axes[side].separation_m - reach_m;
    uint8_t beyond[AFT_MAX_VERTICES];
    for (int i = 0; i < own->vertex_count; i++)
        beyond[i] = (uint8_t)((dotf(facing, own->vertices[i]) > far_m) |
                              (dotf(outward, own->vertices[i]) < behind_m) << 1);
    int count = 0;
    for (int i = 0; i < own->edge_count; i++) {
        numbers[count] = (uint8_t)i;
        count += !(beyond[own->edges[i].from] & beyond[own->edges[i].to]);
    }
    return count;
}

static aft_axis best_edge_axis(const aft_encounter *pair, const aft_axis axes[2], float reach_m)
{
    enum { MOST_EDGES = AFT_MAX_CORNERS / 2 + 1 };
    reach_m = maxf(reach_m, -maxf(axes[0].separation_m, axes[1].separation_m));
    uint8_t firsts[MOST_EDGES] = {0}, seconds[MOST_EDGES] = {0};
    const int first_count = near_edges(pair, 0, axes, reach_m, firsts);
    const int second_count = near_edges(pair, 1, axes, reach_m, seconds);
    placed_edge edges[MOST_EDGES];
    for (int i = 0; i < first_count; i++)
        edges[i] = own_edge(pair->hulls[0], firsts[i]);

    aft_axis best = NO_AXIS;
    for (int j = 0; j < second_count; j++) {
        const placed_edge other = second_edge(pair, seconds[j]);
        for (int i = 0; i < first_count; i++) {
            const aft_axis axis = edge_axis(&edges[i], &other);
            if (axis.separation_m > best.separation_m) {
                best = axis;
                best.feature = (aft_feature){AFT_FEATURE_EDGES, firsts[i], seconds[j]};
            }
        }
    }
    return best;
}

aft_axis aft_axis_of_feature(const aft_encounter *pair, aft_feature feature)
{
    if (feature.kind == AFT_FEATURE_NONE)
        return NO_AXIS;
    if (feature.kind == AFT_FEATURE_FIRST_FACE)
        return one_face_axis(pair, 0, feature.first);
    if (feature.kind == AFT_FEATURE_SECOND_FACE)
        return one_face_axis(pair, 1, feature.second);
    const placed_edge a = own_edge(pair->hulls[0], feature.first);
    const placed_edge b = second_edge(pair, feature.second);
    aft_axis axis = edge_axis(&a, &b);
    axis.feature = feature;
    return axis;
}

void aft_find_axes(const aft_encounter *pair, float reach_m, aft_axis axes[3])
{
    axes[1] = axes[2] = NO_AXIS;
    for (int side = 0; side < 2; side++) {
        axes[side] = best_face_axis(pair, side);
        if (axes[side].separation_m > reach_m)
            return;
    }
    axes[2] = best_edge_axis(pair, axes, reach_m);
}
