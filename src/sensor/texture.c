#include "sensor/texture.h"

static const aft_colour mortar = {0.33, 0.30, 0.25}, fresh_mortar = {0.42, 0.375, 0.305};
static const aft_colour plaster = {0.68, 0.63, 0.53};
static const aft_colour concrete = {0.37, 0.36, 0.33};
static const aft_colour timber = {0.16, 0.093, 0.05}, fresh_timber = {0.40, 0.26, 0.135};
static const aft_colour tile = {0.07, 0.07, 0.075}, felt = {0.13, 0.13, 0.135};

/* Courses of units in running bond. */
typedef struct masonry {
    double course_m, length_m, width_m, joint_m; /* each includes one joint */
    aft_colour usual, dark, light, fresh;
} masonry;

static const masonry brickwork = {0.075,
                                  0.225,
                                  0.1125,
                                  0.011,
                                  .usual = {0.245, 0.076, 0.044},
                                  .dark = {0.15, 0.055, 0.042},
                                  .light = {0.33, 0.135, 0.072},
                                  .fresh = {0.42, 0.135, 0.056}};
static const masonry stonework = {0.15,
                                  0.4,
                                  0.25,
                                  0.012,
                                  .usual = {0.42, 0.37, 0.29},
                                  .dark = {0.26, 0.24, 0.21},
                                  .light = {0.53, 0.46, 0.34},
                                  .fresh = {0.58, 0.53, 0.44}};

/* A patch in two coordinates on its face. */
typedef struct chart {
    aft_vec3 axis_x, axis_y;
    aft_vec2 at_m, blur_m;
    double mean_blur_m;
} chart;

static chart chart_along(const aft_patch *patch, aft_vec3 axis_x)
{
    chart made = {.axis_x = axis_x, .axis_y = aft_cross(patch->normal, axis_x)};
    made.at_m = (aft_vec2){aft_dot(patch->point_m, axis_x), aft_dot(patch->point_m, made.axis_y)};
    made.blur_m = (aft_vec2){aft_patch_blur_m(patch, axis_x), aft_patch_blur_m(patch, made.axis_y)};
    made.mean_blur_m = (made.blur_m.x + made.blur_m.y) / 2;
    return made;
}

/* x follows the grain, unless this is its end. */
static chart chart_with_grain(const aft_patch *patch)
{
    const aft_vec3 grain = patch->body->grain;
    const double end_on = aft_dot(grain, patch->normal);
    return chart_along(patch, fabs(end_on) > 0.95
                                  ? aft_perpendicular(patch->normal)
                                  : aft_normalize(aft_add_scaled(grain, patch->normal, -end_on)));
}

static bool is_level(const aft_patch *patch)
{
    return fabs(patch->normal.z) >= 0.9;
}

/* On a wall x is level and y is the height. The grain plays no part there, so that the end of one
 * wall matches the face of the next. */
static chart chart_upright(const aft_patch *patch)
{
    if (is_level(patch))
        return chart_with_grain(patch);
    chart made = chart_along(patch, aft_perpendicular(patch->normal));
    made.at_m.y = patch->point_m.z;
    return made;
}

static double mottle(const chart *on, double size_m)
{
    return aft_mottle(on->at_m, size_m, on->mean_blur_m);
}

/* Noise drawn out along x. */
static double streaks(const chart *on, double length_m, double width_m)
{
    const double sharpness = aft_sharpness(width_m, on->blur_m.y);
    return sharpness > 0 ? sharpness * aft_noise(on->at_m.x / length_m, on->at_m.y / width_m) : 0;
}

/* The slope of a broken face, whose lumps are `size_m` across. */
static aft_vec3 roughness(const chart *on, double size_m, double slope)
{
    const aft_vec2 elsewhere_m = {on->at_m.y + 5, on->at_m.x};
    return aft_add_scaled(aft_scale(on->axis_x, slope * mottle(on, size_m)), on->axis_y,
                          slope * aft_mottle(elsewhere_m, size_m, on->mean_blur_m));
}

/* One unit of a pattern in rows, such as a brick, a tile or a board. */
typedef struct unit {
    double shade, other_shade; /* its own, from -1 to 1 */
    double joint_share;        /* of the pixel */
} unit;

/* Rows run along x. Each is shifted by `stagger` of a unit's length from the last. */
static unit unit_at(const chart *on, double length_m, double row_m, double joint_m, double stagger)
{
    const int64_t row = aft_cell(on->at_m.y / row_m);
    const double along_m = on->at_m.x + (double)row * stagger * length_m;
    const int64_t column = aft_cell(along_m / length_m);
    const double bed = aft_lines(on->at_m.y, row_m, joint_m, 1.3 * on->blur_m.y);
    const double head = aft_lines(along_m, length_m, joint_m, 1.3 * on->blur_m.x);
    /* A pixel on the edge of a row gets the mean shade, and so does not jump between two. */
    const double inside_m = row_m / 2 - fabs(on->at_m.y - ((double)row + 0.5) * row_m);
    const double sharpness =
        aft_min(2 * inside_m / (on->blur_m.y + 1e-9), 1) * aft_sharpness(length_m, on->blur_m.x);
    return (unit){sharpness * aft_cell_value(column, row),
                  sharpness * aft_cell_value(row + 77, column), bed + head - bed * head};
}

static unit masonry_unit(const aft_patch *patch, const chart *on, const masonry *kind)
{
    return unit_at(on, kind->length_m, is_level(patch) ? kind->width_m : kind->course_m,
                   kind->joint_m, 0.5);
}

/* Rain streaks, blotches, and damp near the ground. */
static double weathering(const aft_patch *patch, const chart *on)
{
    const double blotch = mottle(on, 1.3);
    const double streak =
        aft_sharpness(0.25, on->blur_m.x) * aft_noise(on->at_m.x * 4, on->at_m.y * 0.5);
    const double damp = 1 - aft_ramp(patch->point_m.z + 0.2 * (streak + blotch), 0.05, 0.75);
    return (1 + 0.13 * blotch + 0.08 * streak) * (1 - 0.33 * damp);
}

static aft_look weathered_masonry(const aft_patch *patch, const masonry *kind)
{
    const chart on = chart_upright(patch);
    const unit laid = masonry_unit(patch, &on, kind);
    aft_colour colour =
        aft_blend(kind->usual, laid.shade < 0 ? kind->dark : kind->light, laid.shade * laid.shade);
    colour = aft_scale(colour, 1 + 0.14 * laid.other_shade + 0.13 * mottle(&on, 0.022) +
                                   0.16 * mottle(&on, 0.005));
    colour = aft_blend(colour, mortar, laid.joint_share);
    return (aft_look){.albedo = aft_scale(colour, weathering(patch, &on))};
}

/* Masonry parts along its joints, so mortar clings to most of a bed and to some of the ends. */
static aft_look broken_masonry(const aft_patch *patch, const masonry *kind)
{
    const chart on = chart_upright(patch);
    const unit laid = masonry_unit(patch, &on, kind);
    const double clinging = aft_ramp(0.7 * mottle(&on, 0.09) + 0.5 * laid.other_shade +
                                         0.3 * mottle(&on, 0.03) + (is_level(patch) ? 0.1 : -0.35),
                                     -0.3, 0.3);
    aft_colour colour = aft_blend(kind->fresh, kind->usual, 0.4 + 0.4 * laid.shade);
    colour = aft_blend(colour, fresh_mortar, aft_max(0.75 * clinging, laid.joint_share));
    aft_look look = {aft_scale(colour, 1 + 0.15 * mottle(&on, 0.015)),
                     aft_add(roughness(&on, 0.06, 0.25), roughness(&on, 0.018, 0.4))};
    if (!is_level(patch)) { /* toothed: some units stand proud and shade the others */
        look.albedo = aft_scale(look.albedo, 1 - 0.55 * aft_ramp(laid.shade, 0.3, 0.6));
        look.tilt = aft_add_scaled(look.tilt, on.axis_x, 0.5 * laid.other_shade);
    }
    return look;
}

static aft_look cast_concrete(const aft_patch *patch, bool fractured)
{
    const chart on = chart_upright(patch);
    if (!fractured) {
        const double shade = 1 + 0.14 * aft_clouding(on.at_m, 0.3, on.mean_blur_m, 4);
        return (aft_look){.albedo = aft_scale(concrete, shade * weathering(patch, &on))};
    }
    const double aggregate = aft_ramp(mottle(&on, 0.018), 0.15, 0.4);
    return (aft_look){aft_scale(concrete, 1.1 - 0.4 * aggregate + 0.12 * mottle(&on, 0.1)),
                      roughness(&on, 0.04, 0.5)};
}

static aft_look plastered(const aft_patch *patch)
{
    const chart on = chart_upright(patch);
    return (aft_look){.albedo = aft_scale(plaster, 1 + 0.05 * mottle(&on, 0.7))};
}

static double wood_grain(const chart *on)
{
    return 1 + 0.2 * streaks(on, 0.9, 0.035) + 0.18 * streaks(on, 0.3, 0.007);
}

static aft_look sawn_timber(const aft_patch *patch, bool fractured)
{
    const chart on = chart_with_grain(patch);
    if (!fractured)
        return (aft_look){.albedo = aft_scale(timber, wood_grain(&on))};
    return (aft_look){aft_scale(aft_blend(timber, fresh_timber, 0.7), wood_grain(&on)),
                      aft_scale(on.axis_y, 0.5 * streaks(&on, 0.25, 0.02))};
}

static aft_look floorboards(const aft_patch *patch)
{
    const chart on = chart_with_grain(patch);
    const unit board = unit_at(&on, 2.4, 0.14, 0.007, 0.38);
    const aft_colour colour = aft_blend(timber, fresh_timber, 0.3 + 0.25 * board.shade);
    return (aft_look){.albedo =
                          aft_scale(colour, wood_grain(&on) * (1 - 0.85 * board.joint_share))};
}

/* Joists or rafters from below, with the boarding in shadow between them. */
static aft_look framing(const aft_patch *patch)
{
    const chart on = chart_with_grain(patch);
    const double beam = aft_lines(on.at_m.y, 0.4, 0.09, on.blur_m.y);
    const double beside_beam = aft_lines(on.at_m.y, 0.4, 0.17, on.blur_m.y);
    const double board_gap = aft_lines(on.at_m.x, 0.14, 0.01, on.blur_m.x);
    const aft_colour boarding =
        aft_scale(timber, (0.8 - 0.6 * board_gap) * (1 - 0.6 * beside_beam));
    const aft_colour colour = aft_blend(boarding, aft_blend(timber, fresh_timber, 0.5), beam);
    return (aft_look){.albedo = aft_scale(colour, wood_grain(&on))};
}

/* x runs along the eaves and y up the slope. */
static aft_look roof_tiles(const aft_patch *patch)
{
    const double gauge_m = 0.28, width_m = 0.22;
    const chart on =
        chart_along(patch, aft_normalize((aft_vec3){-patch->normal.y, patch->normal.x, 0}));
    const unit laid = unit_at(&on, width_m, gauge_m, 0.012, 0);
    const double overlap = aft_lines(on.at_m.y + 0.02, gauge_m, 0.045, 1.3 * on.blur_m.y);
    const double stain = aft_clouding(on.at_m, 1.6, on.mean_blur_m, 2);
    aft_colour colour =
        aft_blend(tile, (aft_colour){0.11, 0.085, 0.068}, 0.35 + 0.3 * laid.other_shade);
    colour = aft_blend(colour, (aft_colour){0.115, 0.12, 0.075},
                       0.6 * aft_ramp(stain + 0.35 * mottle(&on, 0.05), 0.1, 0.7));
    const double shade =
        (1 + 0.2 * laid.shade + 0.15 * stain) * (1 - 0.7 * overlap) * (1 - 0.4 * laid.joint_share);
    const double across = on.at_m.x / width_m, phase = across - (double)aft_cell(across);
    const double roll = 10 * phase * (1 - phase) * (2 * phase - 1); /* close to a sine */
    return (aft_look){aft_scale(colour, shade),
                      aft_scale(on.axis_x, 0.4 * roll * aft_sharpness(width_m / 3, on.blur_m.x))};
}

static aft_look roof_felt(const aft_patch *patch)
{
    const chart on = chart_with_grain(patch);
    const unit sheet = unit_at(&on, 5, 0.95, 0.03, 0.41);
    const double stain = aft_clouding(on.at_m, 1.2, on.mean_blur_m, 4);
    return (aft_look){.albedo = aft_scale(felt, (1 + 0.1 * sheet.shade + 0.3 * stain) *
                                                    (1 - 0.5 * sheet.joint_share))};
}

static aft_look bare(const aft_patch *patch, bool fractured)
{
    const masonry *kind = patch->body->base == AFT_BASE_BRICK ? &brickwork : &stonework;
    switch (patch->body->base) {
    case AFT_BASE_BRICK:
    case AFT_BASE_STONE:
        return fractured ? broken_masonry(patch, kind) : weathered_masonry(patch, kind);
    case AFT_BASE_TIMBER:
        return sawn_timber(patch, fractured);
    default:
        return cast_concrete(patch, fractured);
    }
}

/* True for the two broad faces of a floor or a roof, which both hold its grain. */
static bool is_deck(const aft_scene_body *body, aft_vec3 normal)
{
    return (body->finish == AFT_FINISH_FLOOR || body->finish == AFT_FINISH_ROOF) &&
           fabs(normal.z) > 0.3 && fabs(aft_dot(normal, body->grain)) < 0.3;
}

aft_look aft_texture_finished(const aft_patch *patch)
{
    if (patch->indoors)
        return plastered(patch);
    if (!is_deck(patch->body, patch->normal))
        return bare(patch, false);
    if (patch->normal.z < 0)
        return patch->body->base == AFT_BASE_TIMBER ? framing(patch) : plastered(patch);
    if (patch->body->finish == AFT_FINISH_FLOOR)
        return floorboards(patch);
    return patch->normal.z > 0.99 ? roof_felt(patch) : roof_tiles(patch);
}

aft_look aft_texture_fractured(const aft_patch *patch)
{
    return bare(patch, true);
}

aft_colour aft_texture_mean(const aft_scene_body *body, aft_vec3 normal, bool indoors)
{
    if (indoors)
        return plaster;
    if (body->finish == AFT_FINISH_ROOF && normal.z > 0.3)
        return tile;
    switch (body->base) {
    case AFT_BASE_BRICK:
        return aft_blend(brickwork.usual, mortar, 0.3);
    case AFT_BASE_STONE:
        return stonework.usual;
    case AFT_BASE_TIMBER:
        return timber;
    default:
        return concrete;
    }
}
