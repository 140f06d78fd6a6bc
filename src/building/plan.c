#include "building/plan.h"

/* Proportions common in European brick houses of the early twentieth century. */
#define ONE_BRICK_M 0.23
#define HALF_BRICK_M 0.12 /* with its joint */
#define LONGEST_JOIST_M 5.0
#define LONGEST_ROOM_M 6.0
#define WINDOW_WIDTH_M 1.1
#define DOOR_WIDTH_M 0.9
#define BAY_WIDTH_M 2.2
#define OVERHANG_M 0.3

#define NARROWEST_PIECE_M 0.06

static double outer_thickness_m(const aft_building_def *def)
{
    if (def->wall_thickness_m > 0)
        return def->wall_thickness_m;
    const int extra_leaves = def->storeys / 2; /* half a brick more for every two storeys */
    return ONE_BRICK_M + HALF_BRICK_M * extra_leaves;
}

static aft_vec2 side_axis(const aft_footprint *footprint, int side)
{
    return aft_direction2(aft_footprint_corner(footprint, side),
                          aft_footprint_corner(footprint, side + 1));
}

/* Ends a band where its side meets the next (`end` 1) or the previous one (`end` -1). Near a right
 * angle both bands can take the whole corner, so that courses interlock; otherwise they mitre. */
static void end_band(aft_polygon *band, const aft_footprint *footprint, int side, int end,
                     double interlock_m)
{
    const aft_vec2 corner = aft_footprint_corner(footprint, end > 0 ? side + 1 : side);
    const aft_vec2 axis = side_axis(footprint, side), other = side_axis(footprint, side + end);
    if (interlock_m > 0 && fabs(aft_dot2(axis, other)) < 0.5) {
        const bool convex = end * aft_cross2(axis, other) > 0;
        const aft_vec2 beyond = aft_scale2(aft_left(other), convex ? -1 : 1);
        aft_polygon_clip(band, beyond, aft_dot2(beyond, corner) + (convex ? 0 : interlock_m));
    } else {
        const aft_vec2 beyond = aft_direction2(aft_scale2(other, -end), aft_scale2(axis, end));
        aft_polygon_clip(band, beyond, aft_dot2(beyond, corner));
    }
}

/* The band beside one side of the footprint, between two distances inward of it. */
static aft_polygon side_band(const aft_footprint *footprint, int side, aft_interval inward_m,
                             bool interlock)
{
    const aft_vec2 axis = side_axis(footprint, side), from = aft_footprint_corner(footprint, side);
    const double line_m = aft_dot2(from, aft_left(axis));
    const double reach_m = (interlock ? 1.8 : 8) * aft_max(-inward_m.low, inward_m.high);
    const aft_interval along_m = {aft_dot2(from, axis) - reach_m,
                                  aft_dot2(aft_footprint_corner(footprint, side + 1), axis) +
                                      reach_m};
    aft_polygon band = aft_polygon_rectangle(
        axis, along_m, (aft_interval){line_m + inward_m.low, line_m + inward_m.high});
    end_band(&band, footprint, side, 1, interlock ? inward_m.high : 0);
    end_band(&band, footprint, side, -1, interlock ? inward_m.high : 0);
    return band;
}

static bool add_outer_walls(aft_plan *plan, double thickness_m)
{
    for (int side = 0; side < plan->footprint.count; side++) {
        const aft_wall wall = {
            .outer = true,
            .axis = side_axis(&plan->footprint, side),
            .thickness_m = thickness_m,
            .outline = side_band(&plan->footprint, side, (aft_interval){0, thickness_m}, true)};
        if (!aft_array_push(&plan->walls, wall))
            return false;
    }
    return true;
}

/* Equally spaced walls that run along `axis` from one end of the footprint to the other. */
static bool add_inner_walls(aft_plan *plan, aft_vec2 axis, double spacing_m, double thickness_m)
{
    const aft_footprint *footprint = &plan->footprint;
    const aft_interval along_m = aft_extent(footprint->corners_m, footprint->count, axis);
    const aft_interval across_m =
        aft_extent(footprint->corners_m, footprint->count, aft_left(axis));
    const int rooms = (int)ceil(aft_interval_length(across_m) / spacing_m - 1e-6);
    for (int i = 1; i < rooms; i++) {
        const double centre_m = across_m.low + aft_interval_length(across_m) * i / rooms;
        const aft_interval faces_m = {centre_m - thickness_m / 2, centre_m + thickness_m / 2};
        const aft_wall wall = {.axis = axis,
                               .thickness_m = thickness_m,
                               .outline = aft_polygon_rectangle(axis, along_m, faces_m)};
        if (!aft_array_push(&plan->walls, wall))
            return false;
    }
    return true;
}

/* Drops splinters, and pieces whose middle is more than `outside_m` outside the footprint. */
static void drop_pieces(const aft_plan *plan, aft_polygons *pieces, double narrowest_m,
                        double outside_m)
{
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++)
        if (aft_polygon_width_m(&pieces->items[i]) >= narrowest_m &&
            aft_footprint_distance_m(&plan->footprint, aft_polygon_middle(&pieces->items[i])) <
                outside_m)
            pieces->items[kept++] = pieces->items[i];
    pieces->count = kept;
}

/* Where two walls overlap, they take the corner in turn. Inner walls always butt against outer. */
static bool share_out(aft_plan *plan, size_t number, int parity)
{
    aft_wall *wall = &plan->walls.items[number];
    aft_polygons *pieces = &wall->pieces[parity];
    if (!aft_array_push(pieces, wall->outline))
        return false;
    for (size_t i = 0; i < plan->walls.count; i++) {
        const aft_wall *other = &plan->walls.items[i];
        const bool yields = other->outer == wall->outer ? (i < number) != parity : other->outer;
        if (i != number && yields && !aft_polygons_subtract(pieces, &other->outline))
            return false;
    }
    drop_pieces(plan, pieces, wall->outer ? NARROWEST_PIECE_M : 0.7 * wall->thickness_m, 0);
    return true;
}

/* The next stretch of `wall`, ending after `from_m`, at which another wall joins it. */
static aft_interval next_junction(const aft_plan *plan, const aft_wall *wall, double from_m)
{
    aft_interval faces_m = aft_polygon_extent(&wall->outline, aft_left(wall->axis));
    faces_m = (aft_interval){faces_m.low - 0.02, faces_m.high + 0.02};
    const double end_m = aft_polygon_extent(&wall->outline, wall->axis).high;
    aft_interval nearest_m = {end_m, INFINITY};
    for (const aft_wall *other = plan->walls.items; other < plan->walls.items + plan->walls.count;
         other++)
        for (size_t i = 0; other != wall && i < other->pieces[0].count; i++) {
            aft_polygon joint = other->pieces[0].items[i];
            aft_polygon_clip_to_range(&joint, aft_left(wall->axis), faces_m);
            const aft_interval joint_m = aft_polygon_extent(&joint, wall->axis);
            if (joint_m.high > from_m && joint_m.low < nearest_m.low)
                nearest_m = joint_m;
        }
    return nearest_m;
}

static bool add_openings_between(aft_wall *wall, aft_interval room_m)
{
    const double length_m = aft_interval_length(room_m);
    int count = length_m > 0 ? (int)(length_m / BAY_WIDTH_M + 0.1) : 0;
    if (!wall->outer && count > 1)
        count = 1;
    const double width_m = wall->outer ? WINDOW_WIDTH_M : DOOR_WIDTH_M;
    for (int i = 0; i < count; i++) {
        const double centre_m = room_m.low + length_m * (i + 0.5) / count;
        const aft_opening opening = {{centre_m - width_m / 2, centre_m + width_m / 2},
                                     wall->outer ? AFT_OPENING_WINDOW : AFT_OPENING_DOOR};
        if (!aft_array_push(&wall->openings, opening))
            return false;
    }
    return true;
}

static bool add_openings(const aft_plan *plan, aft_wall *wall)
{
    for (double from_m = aft_polygon_extent(&wall->outline, wall->axis).low; isfinite(from_m);) {
        const aft_interval junction_m = next_junction(plan, wall, from_m);
        if (!add_openings_between(wall, (aft_interval){from_m, junction_m.low}))
            return false;
        from_m = junction_m.high;
    }
    return true;
}

static int longest_side(const aft_footprint *footprint)
{
    int longest = 0;
    double longest_m = 0;
    for (int side = 0; side < footprint->count; side++) {
        const double length_m = aft_length2(
            aft_sub2(aft_footprint_corner(footprint, side + 1), footprint->corners_m[side]));
        if (length_m > longest_m + 1e-6) {
            longest = side;
            longest_m = length_m;
        }
    }
    return longest;
}

static bool lay_out(aft_plan *plan, const aft_building_def *def)
{
    const aft_footprint *footprint = &plan->footprint;
    const int front = longest_side(footprint);
    const aft_vec2 axis = side_axis(footprint, front);
    plan->ridge_axis = axis;
    plan->along_m = aft_extent(footprint->corners_m, footprint->count, axis);
    plan->across_m = aft_extent(footprint->corners_m, footprint->count, aft_left(axis));

    const double outer_m = outer_thickness_m(def);
    const double inner_m = aft_min(outer_m, aft_max(ONE_BRICK_M, outer_m - HALF_BRICK_M));
    bool allocated = add_outer_walls(plan, outer_m) &&
                     add_inner_walls(plan, axis, LONGEST_JOIST_M, inner_m) &&
                     add_inner_walls(plan, aft_left(axis), LONGEST_ROOM_M, inner_m);
    for (size_t i = 0; i < plan->walls.count && allocated; i++)
        allocated = share_out(plan, i, 0) && share_out(plan, i, 1);
    for (size_t i = 0; i < plan->walls.count && allocated; i++)
        allocated = add_openings(plan, &plan->walls.items[i]);
    if (allocated && plan->walls.items[front].openings.count) {
        aft_wall *facade = &plan->walls.items[front];
        facade->openings.items[(facade->openings.count - 1) / 2].kind = AFT_OPENING_FRONT_DOOR;
    }
    return allocated;
}

aft_status aft_plan_create(const aft_building_def *def, aft_plan *plan, aft_error *error)
{
    *plan = (aft_plan){0};
    AFT_TRY(aft_footprint_make(def->footprint_m, def->corner_count, &plan->footprint, error));
    return lay_out(plan, def) ? AFT_OK : aft_fail_memory(error);
}

void aft_plan_free(aft_plan *plan)
{
    for (size_t i = 0; i < plan->walls.count; i++) {
        free(plan->walls.items[i].pieces[0].items);
        free(plan->walls.items[i].pieces[1].items);
        free(plan->walls.items[i].openings.items);
    }
    free(plan->walls.items);
}

static bool add_strips(const aft_plan *plan, aft_interval along_m, aft_interval across_m,
                       double width_m, aft_polygons *strips)
{
    const int count = (int)aft_max(1, round(aft_interval_length(along_m) / width_m));
    const double pitch_m = aft_interval_length(along_m) / count;
    for (int i = 0; i < count; i++) {
        const aft_interval sides_m = {along_m.low + i * pitch_m, along_m.low + (i + 1) * pitch_m};
        if (!aft_array_push(strips, aft_polygon_rectangle(plan->ridge_axis, sides_m, across_m)))
            return false;
    }
    return true;
}

bool aft_plan_floor_strips(const aft_plan *plan, double width_m, aft_polygons *strips)
{
    /* Each bay between cross walls is divided evenly, so that no strip is cut lengthwise. */
    const double outer_m = plan->walls.items[0].thickness_m;
    aft_interval bay_m = {plan->along_m.low + outer_m, 0};
    bool allocated = true;
    for (size_t i = plan->walls.count; i-- > 0 && allocated;) {
        const aft_wall *wall = &plan->walls.items[i];
        if (wall->outer || aft_dot2(wall->axis, plan->ridge_axis) > 0.5)
            break;
        const aft_interval faces_m = aft_polygon_extent(&wall->outline, plan->ridge_axis);
        bay_m.high = faces_m.low;
        allocated = add_strips(plan, bay_m, plan->across_m, width_m, strips);
        bay_m.low = faces_m.high;
    }
    bay_m.high = plan->along_m.high - outer_m;
    allocated = allocated && add_strips(plan, bay_m, plan->across_m, width_m, strips);
    for (size_t i = 0; i < plan->walls.count && allocated; i++)
        allocated = aft_polygons_subtract(strips, &plan->walls.items[i].outline);
    drop_pieces(plan, strips, 2 * NARROWEST_PIECE_M, 0);
    return allocated;
}

bool aft_plan_roof_strips(const aft_plan *plan, double width_m, aft_polygons *strips)
{
    const aft_interval along_m = {plan->along_m.low - OVERHANG_M, plan->along_m.high + OVERHANG_M};
    const double ridge_m = aft_interval_middle(plan->across_m);
    const aft_interval front_m = {plan->across_m.low - OVERHANG_M, ridge_m};
    const aft_interval back_m = {ridge_m, plan->across_m.high + OVERHANG_M};
    bool allocated = add_strips(plan, along_m, front_m, width_m, strips) &&
                     add_strips(plan, along_m, back_m, width_m, strips);

    /* Removing a fence just beyond the eaves parts the roof from what lies outside it. */
    for (int side = 0; side < plan->footprint.count && allocated; side++) {
        const aft_polygon fence = side_band(&plan->footprint, side,
                                            (aft_interval){-OVERHANG_M - 0.1, -OVERHANG_M}, false);
        allocated = aft_polygons_subtract(strips, &fence);
    }
    drop_pieces(plan, strips, 2 * NARROWEST_PIECE_M, OVERHANG_M);
    return allocated;
}
