/* plot.png: the record, and under it the drift of each roof, on one time axis. */
#include "world/pictures_canvas.h"
#include "world/pictures_job.h"

enum { WIDTH_PX = 1280, HEIGHT_PX = 960, STRONG_SHADE = 0xfdf1dc, GRID = 0xdfe2e6 };
static const double left_px = 92, plot_width_px = 1160;
static const double record_top_px = 84, record_height_px = 112;
static const double drift_top_px = 554, drift_height_px = 176, gap_px = 14;

/* Past this drift a linear axis would flatten the vibration that came first. The axis is then
 * linear within the knee and logarithmic beyond. */
static const double widest_linear_percent = 3, knee_percent = 0.05;

static const uint32_t building_colours[] = {0xb5401f, 0x1f6fb2, 0x2e8b57, 0x8552a8,
                                            0xc98a00, 0x148f96, 0xc2428c, 0x5d6470};

typedef struct plot {
    const aft_pictures_job *job;
    cairo_t *canvas;
    double duration_s, time_step_s;
} plot;

typedef struct axis {
    double limit; /* at the top; the bottom is its negative */
    bool compressed;
} axis;

/* The least of 1, 2 or 5 times a power of ten that reaches `value`. */
static double round_up(double value)
{
    const double decade = pow(10, floor(log10(value))), digit = value / decade;
    if (digit <= 2)
        return digit <= 1 ? decade : 2 * decade;
    return digit <= 5 ? 5 * decade : 10 * decade;
}

static double x_of(const plot *on, double time_s)
{
    return left_px + plot_width_px * aft_min(time_s / on->duration_s, 1);
}

static double time_of_s(const aft_pictures_job *job, int drift_bin)
{
    return drift_bin * job->story.frames_per_bin / job->run->fps;
}

/* The run's length, less any tail after the record in which no roof moves. */
static double shown_duration_s(const aft_pictures_job *job)
{
    const aft_story *story = &job->story;
    double busy_s = aft_max(aft_ground_motion_duration_s(&job->run->ground), story->video_end_s);
    for (size_t line = 0; line < 2 * job->run->structure.buildings.count; line++) {
        const aft_building_story *own = &story->buildings[line / 2];
        const aft_range *drift = own->drift[line % 2], last = drift[story->drift_bin_count - 1];
        for (int i = 0; i < story->drift_bin_count; i++)
            if (aft_max(drift[i].high - last.low, last.high - drift[i].low) >
                0.002 * own->peak_drift)
                busy_s = aft_max(busy_s, 1.1 * time_of_s(job, i));
    }
    return story->duration_s > 0 ? aft_min(busy_s, story->duration_s) : 1;
}

static double y_of(aft_rectangle area, axis scale, double value)
{
    const double share = scale.compressed
                             ? asinh(value / knee_percent) / asinh(scale.limit / knee_percent)
                             : value / scale.limit;
    return area.top + area.height / 2 * (1 - share);
}

static void draw_level(const plot *on, aft_rectangle area, axis scale, double value)
{
    const double y = floor(y_of(area, scale, value)) + 0.5;
    aft_canvas_colour(on->canvas, GRID, 1);
    aft_canvas_line(on->canvas, (aft_vec2){area.left, y}, (aft_vec2){area.left + area.width, y}, 1);
    aft_canvas_font(on->canvas, 13, false, AFT_FAINT_INK);
    aft_canvas_text(on->canvas, (aft_vec2){area.left - 8, y + 4}, 1, "%s%g", value < 0 ? "−" : "",
                    fabs(value));
}

static void draw_levels(const plot *on, aft_rectangle area, axis scale)
{
    draw_level(on, area, scale, 0);
    const double first = scale.compressed ? 0.1 : round_up(scale.limit / 2.5);
    for (int i = 0;; i++) {
        const double value = scale.compressed ? first * pow(10, i) : first * (i + 1);
        if (value > scale.limit)
            return;
        draw_level(on, area, scale, value);
        draw_level(on, area, scale, -value);
    }
}

static void draw_panel(const plot *on, aft_rectangle area, axis scale, bool with_times)
{
    cairo_t *canvas = on->canvas;
    const aft_ground_motion *ground = &on->job->run->ground;
    const double strong_left = x_of(on, ground->strong_start_s), bottom = area.top + area.height;
    aft_canvas_colour(canvas, STRONG_SHADE, 1);
    aft_canvas_fill(canvas,
                    (aft_rectangle){strong_left, area.top,
                                    x_of(on, ground->strong_end_s) - strong_left, area.height});
    draw_levels(on, area, scale);
    for (int i = 0; i * on->time_step_s <= on->duration_s * (1 + 1e-9); i++) {
        const double x = floor(x_of(on, i * on->time_step_s)) + 0.5;
        aft_canvas_colour(canvas, GRID, 1);
        aft_canvas_line(canvas, (aft_vec2){x, area.top}, (aft_vec2){x, bottom}, 1);
        aft_canvas_font(canvas, 13, false, AFT_FAINT_INK);
        if (with_times)
            aft_canvas_text(canvas, (aft_vec2){x, bottom + 20}, 0.5, "%g s", i * on->time_step_s);
    }
    aft_canvas_colour(canvas, AFT_FAINT_INK, 1);
    cairo_rectangle(canvas, area.left + 0.5, area.top + 0.5, area.width, area.height);
    cairo_stroke(canvas);
}

static void label_panel(const plot *on, aft_rectangle area, const char *name, const char *unit)
{
    cairo_save(on->canvas);
    cairo_translate(on->canvas, 26, area.top + area.height / 2);
    cairo_rotate(on->canvas, -AFT_PI / 2);
    aft_canvas_font(on->canvas, 14, false, AFT_INK);
    aft_canvas_text(on->canvas, (aft_vec2){0, 0}, 0.5, "%s (%s)", name, unit);
    cairo_restore(on->canvas);
}

static void title_record(const plot *on)
{
    const aft_ground_motion *ground = &on->job->run->ground;
    const aft_vec2 at = {left_px, record_top_px - 16};
    aft_canvas_font(on->canvas, 20, true, AFT_INK);
    aft_canvas_text(on->canvas, (aft_vec2){left_px, at.y - 26}, 0, "Ground acceleration");
    aft_canvas_font(on->canvas, 14, false, AFT_FAINT_INK);
    if (ground->sample_count == 0) {
        aft_canvas_text(on->canvas, at, 0, "The ground is still.");
        return;
    }
    const double end =
        ground->scale == 1
            ? aft_canvas_text(on->canvas, at, 0, "The record is not scaled.")
            : aft_canvas_text(on->canvas, at, 0, "The record is scaled by %.4g.", ground->scale);
    aft_canvas_text(on->canvas, (aft_vec2){end, at.y}, 0,
                    " Shaded: the strong part, %.1f to %.1f s (5 to 95%% of Arias intensity).",
                    ground->strong_start_s, ground->strong_end_s);
}

static void draw_record(const plot *on)
{
    static const char *const names[] = {"East", "North", "Up"};
    const aft_ground_motion *ground = &on->job->run->ground;
    double peaks_g[3], highest_g = 0;
    for (int i = 0; i < 3; i++) {
        peaks_g[i] = aft_record_peak_m_s2(ground, i) / AFT_GRAVITY_M_S2;
        highest_g = aft_max(highest_g, peaks_g[i]);
    }
    const axis scale = {highest_g > 1e-9 ? 1.1 * highest_g : 0.11, false};
    title_record(on);
    for (int i = 0; i < 3; i++) {
        const aft_rectangle area = {left_px, record_top_px + i * (record_height_px + gap_px),
                                    plot_width_px, record_height_px};
        draw_panel(on, area, scale, i == 2);
        label_panel(on, area, names[i], "g");
        aft_canvas_colour(on->canvas, 0x27415f, 1);
        aft_canvas_record(on->canvas, area, ground, i, 0, on->duration_s,
                          scale.limit * AFT_GRAVITY_M_S2);
        aft_canvas_font(on->canvas, 13, false, AFT_INK);
        aft_canvas_text(on->canvas, (aft_vec2){area.left + area.width - 8, area.top + 18}, 1,
                        "peak %.3g g", peaks_g[i]);
    }
}

static uint32_t colour_of(size_t building)
{
    return building_colours[building % AFT_COUNT_OF(building_colours)];
}

static void draw_drift_line(const plot *on, aft_rectangle area, axis scale, size_t building,
                            int direction)
{
    const aft_story *story = &on->job->story;
    const aft_building_story *own = &story->buildings[building];
    for (int i = 0; i < story->drift_bin_count && time_of_s(on->job, i) <= on->duration_s; i++) {
        const double x = x_of(on, time_of_s(on->job, i));
        cairo_line_to(on->canvas, x, y_of(area, scale, 100 * own->drift[direction][i].low));
        cairo_line_to(on->canvas, x, y_of(area, scale, 100 * own->drift[direction][i].high));
    }
    aft_canvas_colour(on->canvas, colour_of(building), 1);
    cairo_set_line_width(on->canvas, 1.3);
    cairo_stroke(on->canvas);
    if (isfinite(own->coming_down_s)) {
        const double x = x_of(on, own->coming_down_s), dashes[] = {5, 4};
        cairo_set_dash(on->canvas, dashes, 2, 0);
        aft_canvas_line(on->canvas, (aft_vec2){x, area.top}, (aft_vec2){x, area.top + area.height},
                        1);
        cairo_set_dash(on->canvas, NULL, 0, 0);
    }
}

static void draw_legend(const plot *on, aft_vec2 at)
{
    const aft_structure *structure = &on->job->run->structure;
    for (size_t i = 0; i < structure->buildings.count; i++) {
        const aft_building_story *own = &on->job->story.buildings[i];
        if (at.x > WIDTH_PX - 340) {
            aft_canvas_font(on->canvas, 14, false, AFT_FAINT_INK);
            aft_canvas_text(on->canvas, at, 0, "and %zu more", structure->buildings.count - i);
            return;
        }
        aft_canvas_font(on->canvas, 14, true, colour_of(i));
        at.x = aft_canvas_text(on->canvas, at, 0, "%s", structure->buildings.items[i].def.name);
        aft_canvas_font(on->canvas, 14, false, colour_of(i));
        at.x = 24 + (isfinite(own->coming_down_s)
                         ? aft_canvas_text(on->canvas, at, 0, " starts to fall at %.1f s",
                                           own->coming_down_s)
                         : aft_canvas_text(on->canvas, at, 0, " peaks at %.3g%%",
                                           100 * own->peak_drift));
    }
}

static void draw_drifts(const plot *on)
{
    const size_t count = on->job->run->structure.buildings.count;
    double peak_percent = 1e-4;
    for (size_t i = 0; i < count; i++)
        peak_percent = aft_max(peak_percent, 100 * on->job->story.buildings[i].peak_drift);
    const bool compressed = peak_percent > widest_linear_percent;
    const axis scale = {(compressed ? 1.6 : 1.1) * peak_percent, compressed};
    aft_canvas_font(on->canvas, 20, true, AFT_INK);
    const aft_vec2 title = {left_px, drift_top_px - 38};
    const double end = aft_canvas_text(on->canvas, title, 0, "Roof drift");
    aft_canvas_font(on->canvas, 14, false, AFT_FAINT_INK);
    aft_canvas_text(on->canvas, (aft_vec2){end + 14, title.y}, 0, "Displacement over height.%s",
                    compressed ? " The axis is logarithmic beyond 0.1%." : "");
    draw_legend(on, (aft_vec2){left_px, drift_top_px - 14});
    for (int direction = 0; direction < 2; direction++) {
        const aft_rectangle area = {left_px, drift_top_px + direction * (drift_height_px + gap_px),
                                    plot_width_px, drift_height_px};
        draw_panel(on, area, scale, direction == 1);
        label_panel(on, area, direction ? "North" : "East", "%");
        for (size_t i = 0; i < count; i++)
            draw_drift_line(on, area, scale, i, direction);
    }
}

aft_status aft_pictures_write_plot(aft_pictures_job *job, aft_error *error)
{
    plot on = {job, .duration_s = shown_duration_s(job)};
    on.time_step_s = round_up(on.duration_s / 14);
    AFT_TRY(aft_canvas_create(WIDTH_PX, HEIGHT_PX, &on.canvas, error));
    draw_record(&on);
    draw_drifts(&on);
    const aft_status status = aft_canvas_save(on.canvas, job->folder, "plot.png", error);
    cairo_destroy(on.canvas);
    return status;
}
