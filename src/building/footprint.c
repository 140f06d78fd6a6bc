#include "building/footprint.h"

#define SAME_POINT_M 1e-3
#define FINEST_DETAIL_M 0.04
#define LEAST_AREA_M2 4.0
#define LEAST_WIDTH_M 1.5
#define GREATEST_SPAN_M 200.0

/* How far a band may run past its side, in depths: just enough for a corner of 60 degrees. */
#define BAND_REACH 1.8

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

/* Drops one corner and may move the next, so as to cut a shallow triangle off the outline. */
typedef struct trim {
    int corner;
    aft_vec2 next_m;
    double depth_m;
} trim;

/* A convex corner is simply cut off. At a concave one that would add area, so there the side
 * before it runs on until it meets the side after the next corner. */
static trim trim_at(const aft_footprint *outline, int corner)
{
    const aft_vec2 before = aft_footprint_corner(outline, corner - 1);
    const aft_vec2 here = outline->corners_m[corner];
    const aft_vec2 next = aft_footprint_corner(outline, corner + 1);
    const aft_vec2 in = aft_direction2(before, here), out = aft_footprint_axis(outline, corner + 1);
    const double off_line_m = distance_to_side(here, before, next);
    if (off_line_m < SAME_POINT_M / 10 || aft_cross2(in, aft_sub2(next, here)) > 0)
        return (trim){corner, next, off_line_m};

    const double run_m = aft_cross2(aft_sub2(next, here), out) / aft_cross2(in, out);
    if (!(run_m > 0 && run_m < GREATEST_SPAN_M))
        return (trim){corner, next, INFINITY};
    const aft_vec2 meeting = aft_sub2(here, aft_scale2(in, -run_m));
    return (trim){corner, meeting, distance_to_side(meeting, here, next)};
}

/* Leaves the outline as it is if the trim would make it touch itself. */
static bool apply_trim(aft_footprint *outline, trim cut)
{
    aft_footprint trimmed = *outline;
    trimmed.corners_m[(cut.corner + 1) % trimmed.count] = cut.next_m;
    trimmed.count--;
    for (int i = cut.corner; i < trimmed.count; i++)
        trimmed.corners_m[i] = trimmed.corners_m[i + 1];
    for (int near = cut.corner - 1; near <= cut.corner; near++) {
        const int side = (near + trimmed.count) % trimmed.count;
        for (int i = 0; i < trimmed.count; i++)
            if (i != side && sides_meet(&trimmed, i < side ? i : side, i < side ? side : i))
                return false;
    }
    *outline = trimmed;
    return true;
}

/* A curve drawn with many short sides would otherwise become as many stacks of slivers. The
 * shallowest trim goes first, and each side remembers how much it has lost already. */
static void trim_details(aft_footprint *outline)
{
    double lost_m[AFT_MAX_FOOTPRINT_CORNERS] = {0};
    while (outline->count > 3) {
        trim best = {.depth_m = INFINITY};
        for (int i = 0; i < outline->count; i++) {
            trim cut = trim_at(outline, i);
            cut.depth_m += aft_max(lost_m[i], lost_m[(i + outline->count - 1) % outline->count]);
            if (cut.depth_m < best.depth_m)
                best = cut;
        }
        if (best.depth_m >= FINEST_DETAIL_M)
            return;
        if (!apply_trim(outline, best)) {
            lost_m[best.corner] = INFINITY;
            continue;
        }
        lost_m[(best.corner + outline->count) % (outline->count + 1)] = best.depth_m;
        for (int i = best.corner; i < outline->count; i++)
            lost_m[i] = lost_m[i + 1];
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
    turn_anticlockwise(footprint);
    AFT_TRY(check_size(footprint, error));
    trim_details(footprint);
    return AFT_OK;
}

aft_status aft_footprint_check(const aft_vec2 *corners_m, int corner_count, aft_error *error)
{
    aft_footprint footprint;
    return aft_footprint_make(corners_m, corner_count, &footprint, error);
}

/* Ends a band where its side meets the next (`end` 1) or the previous one (`end` -1). */
static void end_band(aft_polygon *band, const aft_footprint *footprint, int side, int end,
                     double depth_m)
{
    const aft_vec2 corner = aft_footprint_corner(footprint, end > 0 ? side + 1 : side);
    const aft_vec2 axis = aft_footprint_axis(footprint, side);
    const aft_vec2 other = aft_footprint_axis(footprint, side + end);
    const bool convex = end * aft_cross2(axis, other) > 0;
    const double straightness = aft_dot2(axis, other);
    if (depth_m > 0 && straightness < 0.5 && (convex || straightness > -0.5)) {
        const aft_vec2 beyond = aft_scale2(aft_left(other), convex ? -1 : 1);
        aft_polygon_clip(band, beyond, aft_dot2(beyond, corner) + (convex ? 0 : depth_m));
    } else {
        const aft_vec2 beyond = aft_direction2(aft_scale2(other, -end), aft_scale2(axis, end));
        aft_polygon_clip(band, beyond, aft_dot2(beyond, corner));
    }
}

aft_polygon aft_footprint_band(const aft_footprint *footprint, int side, double depth_m)
{
    const aft_vec2 axis = aft_footprint_axis(footprint, side);
    const aft_vec2 from = aft_footprint_corner(footprint, side);
    const aft_vec2 to = aft_footprint_corner(footprint, side + 1);
    const double line_m = aft_cross2(axis, from), reach_m = BAND_REACH * fabs(depth_m);
    aft_polygon band = aft_polygon_rectangle(
        axis, (aft_interval){aft_dot2(from, axis) - reach_m, aft_dot2(to, axis) + reach_m},
        (aft_interval){line_m + aft_min(depth_m, 0), line_m + aft_max(depth_m, 0)});
    end_band(&band, footprint, side, 1, depth_m);
    end_band(&band, footprint, side, -1, depth_m);
    return band;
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
