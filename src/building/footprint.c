#include "building/footprint.h"

#define SAME_POINT_M 1e-3
#define LEAST_AREA_M2 4.0
#define LEAST_WIDTH_M 1.5
#define GREATEST_SPAN_M 200.0

static double distance_to_side(aft_vec2 point, aft_vec2 from, aft_vec2 to)
{
    const aft_vec2 side = aft_sub2(to, from), offset = aft_sub2(point, from);
    const double along = aft_clamp(aft_dot2(offset, side) / aft_dot2(side, side), 0, 1);
    return aft_length2(aft_sub2(offset, aft_scale2(side, along)));
}

static bool straddles(aft_vec2 a, aft_vec2 b, aft_vec2 from, aft_vec2 to)
{
    const aft_vec2 side = aft_sub2(to, from);
    return aft_cross2(side, aft_sub2(a, from)) * aft_cross2(side, aft_sub2(b, from)) < 0;
}

/* Whether two sides meet anywhere but at a corner that they share. */
static bool sides_meet(const aft_footprint *outline, int i, int j)
{
    const aft_vec2 a = aft_footprint_corner(outline, i), b = aft_footprint_corner(outline, i + 1);
    const aft_vec2 c = aft_footprint_corner(outline, j), d = aft_footprint_corner(outline, j + 1);
    const bool b_is_c = i + 1 == j, d_is_a = (j + 1) % outline->count == i;
    if (!b_is_c && aft_min(distance_to_side(b, c, d), distance_to_side(c, a, b)) < SAME_POINT_M)
        return true;
    if (!d_is_a && aft_min(distance_to_side(a, c, d), distance_to_side(d, a, b)) < SAME_POINT_M)
        return true;
    return straddles(a, b, c, d) && straddles(c, d, a, b);
}

/* Leaves in `numbers` the place, counted from 1, that each kept corner had in the user's list. */
static void drop_repeats(const aft_vec2 *corners_m, int count, aft_footprint *outline, int *numbers)
{
    outline->origin_m = corners_m[0];
    outline->count = 0;
    for (int i = 0; i < count; i++) {
        const aft_vec2 corner = aft_sub2(corners_m[i], outline->origin_m);
        if (i && aft_length2(aft_sub2(corner, aft_footprint_corner(outline, -1))) < SAME_POINT_M)
            continue;
        numbers[outline->count] = i + 1;
        outline->corners_m[outline->count++] = corner;
    }
    while (outline->count > 1 && aft_length2(aft_footprint_corner(outline, -1)) < SAME_POINT_M)
        outline->count--;
}

static void drop_straight_corners(aft_footprint *outline)
{
    for (int i = outline->count - 1; i >= 0 && outline->count > 3; i--) {
        if (distance_to_side(outline->corners_m[i], aft_footprint_corner(outline, i - 1),
                             aft_footprint_corner(outline, i + 1)) >= SAME_POINT_M)
            continue;
        outline->count--;
        for (int j = i; j < outline->count; j++)
            outline->corners_m[j] = outline->corners_m[j + 1];
    }
}

static double signed_area_m2(const aft_footprint *outline)
{
    double twice = 0;
    for (int i = 0; i < outline->count; i++)
        twice += aft_cross2(outline->corners_m[i], aft_footprint_corner(outline, i + 1));
    return twice / 2;
}

static void turn_anticlockwise(aft_footprint *outline)
{
    if (signed_area_m2(outline) > 0)
        return;
    for (int i = 1, j = outline->count - 1; i < j; i++, j--) {
        const aft_vec2 swapped = outline->corners_m[i];
        outline->corners_m[i] = outline->corners_m[j];
        outline->corners_m[j] = swapped;
    }
}

static aft_status check_size(const aft_footprint *outline, aft_error *error)
{
    double span_m = 0;
    for (int i = 0; i < outline->count; i++)
        for (int j = 0; j < i; j++)
            span_m = aft_max(span_m,
                             aft_length2(aft_sub2(outline->corners_m[i], outline->corners_m[j])));
    const double area_m2 = signed_area_m2(outline);
    if (!(span_m <= GREATEST_SPAN_M))
        return aft_fail(error, AFT_ERROR_INPUT,
                        "the footprint is %g m across, past the limit of %g m; give its corners in "
                        "metres, or divide it into several buildings",
                        span_m, GREATEST_SPAN_M);
    if (area_m2 < LEAST_AREA_M2 || 2 * area_m2 / span_m < LEAST_WIDTH_M)
        return aft_fail(error, AFT_ERROR_INPUT,
                        "the footprint encloses %.3g m2 over a length of %.3g m, too little for a "
                        "house; give its corners in metres, or use boxes for a single wall",
                        area_m2, span_m);
    return AFT_OK;
}

aft_status aft_footprint_make(const aft_vec2 *corners_m, int corner_count, aft_footprint *footprint,
                              aft_error *error)
{
    if (corner_count < 3 || corner_count > AFT_MAX_FOOTPRINT_CORNERS)
        return aft_fail(error, AFT_ERROR_INPUT, "the footprint has %d corners; give 3 to %d",
                        corner_count, AFT_MAX_FOOTPRINT_CORNERS);
    int numbers[AFT_MAX_FOOTPRINT_CORNERS];
    drop_repeats(corners_m, corner_count, footprint, numbers);
    const int count = footprint->count;
    if (count < 3)
        return aft_fail(error, AFT_ERROR_INPUT,
                        "the footprint has fewer than 3 corners a millimetre apart; give its "
                        "corners in metres");
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++)
            if (sides_meet(footprint, i, j))
                return aft_fail(error, AFT_ERROR_INPUT,
                                "the footprint crosses itself: the side from corner %d to %d meets "
                                "the side from corner %d to %d; list the corners in order round "
                                "the outline",
                                numbers[i], numbers[i + 1], numbers[j], numbers[(j + 1) % count]);
    drop_straight_corners(footprint);
    turn_anticlockwise(footprint);
    return check_size(footprint, error);
}

aft_status aft_footprint_check(const aft_vec2 *corners_m, int corner_count, aft_error *error)
{
    aft_footprint footprint;
    return aft_footprint_make(corners_m, corner_count, &footprint, error);
}

double aft_footprint_distance_m(const aft_footprint *footprint, aft_vec2 point_m)
{
    double nearest_m = INFINITY;
    bool inside = false;
    for (int i = 0; i < footprint->count; i++) {
        const aft_vec2 from = footprint->corners_m[i], to = aft_footprint_corner(footprint, i + 1);
        nearest_m = aft_min(nearest_m, distance_to_side(point_m, from, to));
        if ((from.y > point_m.y) != (to.y > point_m.y))
            inside ^= point_m.x < from.x + (to.x - from.x) * (point_m.y - from.y) / (to.y - from.y);
    }
    return inside ? -nearest_m : nearest_m;
}
