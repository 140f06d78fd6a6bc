/* A sweep along the axis. Between one corner or crossing and the next, the region is a stack of
 * trapezoids, and each joins the piece behind it if that leaves the piece convex. Counting weights
 * needs no topology, so shared edges and corners are no special case. */
#include "geometry/region.h"

#define SAME_PLACE_M 1e-6
#define SAME_SLOPE 1e-7

/* Leaves room in a polygon for the corners that later clipping adds. */
enum { MOST_CHAIN_CORNERS = AFT_MAX_POLYGON_CORNERS / 2 - 3 };

/* One side of a piece, in order along the axis. */
typedef struct chain {
    int count;
    aft_vec2 corners[MOST_CHAIN_CORNERS];
    double slope; /* of its last edge */
} chain;

typedef struct piece {
    chain low, high;
} piece;

typedef struct crossing {
    double y_m;
    const aft_region_edge *edge;
} crossing;

typedef struct sweep {
    const aft_region *region;
    AFT_ARRAY(double) stops_m;
    AFT_ARRAY(crossing) crossings;
    AFT_ARRAY(piece) growing;
} sweep;

void aft_region_add(aft_region *region, const aft_vec2 *corners, int count, int weight)
{
    for (int i = 0; i < count; i++) {
        const aft_vec2 p = corners[i], q = corners[(i + 1) % count], axis = region->axis;
        const aft_vec2 a = {aft_dot2(axis, p), aft_cross2(axis, p)};
        const aft_vec2 b = {aft_dot2(axis, q), aft_cross2(axis, q)};
        if (a.x == b.x)
            continue;
        const double slope = (b.y - a.y) / (b.x - a.x);
        const aft_region_edge edge = a.x < b.x ? (aft_region_edge){a, b, slope, weight}
                                               : (aft_region_edge){b, a, slope, -weight};
        region->out_of_memory |= !aft_array_push(&region->edges, edge);
    }
}

static aft_vec2 point_at(const aft_region_edge *edge, double x_m)
{
    const double along_m = aft_clamp(x_m, edge->from.x, edge->to.x) - edge->from.x;
    return (aft_vec2){x_m, edge->from.y + edge->slope * along_m};
}

/* Where two edges cross, or NaN. */
static double crossing_x_m(const aft_region_edge *a, const aft_region_edge *b)
{
    const double low_m = aft_max(a->from.x, b->from.x), high_m = aft_min(a->to.x, b->to.x);
    if (low_m >= high_m || fabs(a->slope - b->slope) < SAME_SLOPE)
        return NAN;
    const double before_m = point_at(a, low_m).y - point_at(b, low_m).y;
    const double after_m = point_at(a, high_m).y - point_at(b, high_m).y;
    return before_m * after_m < 0 ? low_m + (high_m - low_m) * before_m / (before_m - after_m)
                                  : NAN;
}

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static bool find_stops(sweep *job)
{
    const aft_region_edge *edges = job->region->edges.items;
    for (size_t i = 0; i < job->region->edges.count; i++) {
        if (!aft_array_push(&job->stops_m, edges[i].from.x) ||
            !aft_array_push(&job->stops_m, edges[i].to.x))
            return false;
        for (size_t j = 0; j < i; j++) {
            const double x_m = crossing_x_m(&edges[i], &edges[j]);
            if (!isnan(x_m) && !aft_array_push(&job->stops_m, x_m))
                return false;
        }
    }
    if (job->stops_m.count)
        qsort(job->stops_m.items, job->stops_m.count, sizeof(double), compare_doubles);
    return true;
}

static int compare_crossings(const void *left, const void *right)
{
    const crossing *a = left, *b = right;
    return a->y_m != b->y_m ? compare_doubles(&a->y_m, &b->y_m) : (int)(a->edge - b->edge);
}

static bool find_crossings(sweep *job, double x_m)
{
    job->crossings.count = 0;
    for (size_t i = 0; i < job->region->edges.count; i++) {
        const aft_region_edge *edge = &job->region->edges.items[i];
        if (edge->from.x <= x_m && x_m < edge->to.x &&
            !aft_array_push(&job->crossings, ((crossing){point_at(edge, x_m).y, edge})))
            return false;
    }
    if (job->crossings.count)
        qsort(job->crossings.items, job->crossings.count, sizeof(crossing), compare_crossings);
    return true;
}

/* A low chain (`turn` 1) may bend only upward, and a high one (`turn` -1) only downward. */
static bool may_extend(const chain *side, const aft_region_edge *edge, double x_m, double turn)
{
    const aft_vec2 gap_m = aft_sub2(side->corners[side->count - 1], point_at(edge, x_m));
    const double bend = turn * (edge->slope - side->slope);
    return aft_length2(gap_m) < SAME_PLACE_M && bend > -SAME_SLOPE &&
           (bend < SAME_SLOPE || side->count < MOST_CHAIN_CORNERS);
}

static void extend(chain *side, const aft_region_edge *edge, double x_m)
{
    side->count += fabs(edge->slope - side->slope) >= SAME_SLOPE;
    side->corners[side->count - 1] = point_at(edge, x_m);
    side->slope = edge->slope;
}

static bool add_trapezoid(sweep *job, const aft_region_edge *low, const aft_region_edge *high,
                          aft_interval x_m)
{
    for (size_t i = 0; i < job->growing.count; i++) {
        piece *behind = &job->growing.items[i];
        if (may_extend(&behind->low, low, x_m.low, 1) &&
            may_extend(&behind->high, high, x_m.low, -1)) {
            extend(&behind->low, low, x_m.high);
            extend(&behind->high, high, x_m.high);
            return true;
        }
    }
    piece fresh = {{2, {point_at(low, x_m.low), point_at(low, x_m.high)}, low->slope},
                   {2, {point_at(high, x_m.low), point_at(high, x_m.high)}, high->slope}};

    /* Stops are merged within a tolerance, over which a very steep edge may pass the other one. */
    if (fresh.low.corners[0].y > fresh.high.corners[0].y)
        fresh.low.corners[0] = fresh.high.corners[0] =
            point_at(fabs(low->slope) < fabs(high->slope) ? low : high, x_m.low);
    return aft_array_push(&job->growing, fresh);
}

static bool cross_slab(sweep *job, aft_interval x_m, int least_weight)
{
    if (!find_crossings(job, aft_interval_middle(x_m)))
        return false;
    const crossing *crossings = job->crossings.items;
    const aft_region_edge *low = NULL;
    int weight = 0;
    for (size_t i = 0; i < job->crossings.count; i++) {
        weight += crossings[i].edge->weight;
        if (i + 1 < job->crossings.count && crossings[i + 1].y_m - crossings[i].y_m < SAME_PLACE_M)
            continue; /* edges that lie on each other count as one */
        if (!low && weight >= least_weight) {
            low = crossings[i].edge;
        } else if (low && weight < least_weight) {
            if (!add_trapezoid(job, low, crossings[i].edge, x_m))
                return false;
            low = NULL;
        }
    }
    return true;
}

static aft_polygon outline_of(const piece *whole, aft_vec2 axis)
{
    const chain *low = &whole->low, *high = &whole->high;
    const bool blunt_start = high->corners[0].y - low->corners[0].y > SAME_PLACE_M;
    const bool blunt_end =
        high->corners[high->count - 1].y - low->corners[low->count - 1].y > SAME_PLACE_M;
    aft_polygon polygon = {0};
    for (int i = 0; i < low->count; i++)
        polygon.corners[polygon.count++] = aft_on_axis(axis, low->corners[i].x, low->corners[i].y);
    for (int i = high->count - 1 - !blunt_end; i >= !blunt_start; i--)
        polygon.corners[polygon.count++] =
            aft_on_axis(axis, high->corners[i].x, high->corners[i].y);
    return polygon;
}

/* Hands over the pieces that have not reached `x_m`. */
static bool finish_pieces(sweep *job, double x_m, aft_polygons *pieces)
{
    size_t kept = 0;
    for (size_t i = 0; i < job->growing.count; i++) {
        const piece *whole = &job->growing.items[i];
        if (whole->low.corners[whole->low.count - 1].x >= x_m) {
            job->growing.items[kept++] = *whole;
            continue;
        }
        const aft_polygon polygon = outline_of(whole, job->region->axis);
        if (polygon.count >= 3 && !aft_array_push(pieces, polygon))
            return false;
    }
    job->growing.count = kept;
    return true;
}

bool aft_region_divide(aft_region *region, int least_weight, aft_polygons *pieces)
{
    sweep job = {.region = region};
    bool allocated = !region->out_of_memory && find_stops(&job);
    for (size_t last = 0, next = 1; next < job.stops_m.count && allocated; next++) {
        const aft_interval x_m = {job.stops_m.items[last], job.stops_m.items[next]};
        if (aft_interval_length(x_m) < SAME_PLACE_M)
            continue;
        allocated = cross_slab(&job, x_m, least_weight) && finish_pieces(&job, x_m.high, pieces);
        last = next;
    }
    allocated = allocated && finish_pieces(&job, INFINITY, pieces);
    free(job.stops_m.items);
    free(job.crossings.items);
    free(job.growing.items);
    free(region->edges.items);
    *region = (aft_region){.axis = region->axis};
    return allocated;
}
