#include "world/pictures_canvas.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

aft_status aft_canvas_create(int width_px, int height_px, cairo_t **canvas, aft_error *error)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width_px, height_px);
    cairo_t *made = cairo_create(surface);
    cairo_surface_destroy(surface);
    if (cairo_status(made) != CAIRO_STATUS_SUCCESS) {
        cairo_destroy(made);
        return aft_fail_memory(error);
    }
    /* The desktop's setting might put coloured fringes on letters. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(made, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(made, CAIRO_LINE_JOIN_BEVEL);
    aft_canvas_colour(made, AFT_PAPER, 1);
    cairo_paint(made);
    *canvas = made;
    return AFT_OK;
}

uint32_t *aft_canvas_pixels(cairo_t *canvas)
{
    cairo_surface_flush(cairo_get_target(canvas));
    return (uint32_t *)cairo_image_surface_get_data(cairo_get_target(canvas));
}

void aft_canvas_colour(cairo_t *canvas, uint32_t colour, double opacity)
{
    cairo_set_source_rgba(canvas, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                          (colour & 255) / 255.0, opacity);
}

void aft_canvas_font(cairo_t *canvas, double size_px, bool bold, uint32_t colour)
{
    cairo_select_font_face(canvas, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                           bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(canvas, size_px);
    aft_canvas_colour(canvas, colour, 1);
}

void aft_canvas_line(cairo_t *canvas, aft_vec2 from, aft_vec2 to, double width_px)
{
    cairo_set_line_width(canvas, width_px);
    cairo_move_to(canvas, from.x, from.y);
    cairo_line_to(canvas, to.x, to.y);
    cairo_stroke(canvas);
}

void aft_canvas_fill(cairo_t *canvas, aft_rectangle area)
{
    cairo_rectangle(canvas, area.left, area.top, area.width, area.height);
    cairo_fill(canvas);
}

double aft_canvas_text(cairo_t *canvas, aft_vec2 at, double anchor, const char *format, ...)
{
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    cairo_text_extents_t extents;
    cairo_text_extents(canvas, text, &extents);
    const double left = at.x - anchor * extents.x_advance;
    cairo_move_to(canvas, left, at.y);
    cairo_show_text(canvas, text);
    cairo_new_path(canvas);
    return left + extents.x_advance;
}

static double component(aft_vec3 vector, int axis)
{
    return (const double[]){vector.x, vector.y, vector.z}[axis];
}

double aft_record_peak_m_s2(const aft_ground_motion *ground, int axis)
{
    double peak_m_s2 = 0;
    for (size_t i = 0; i < ground->sample_count; i++)
        peak_m_s2 = aft_max(peak_m_s2, fabs(component(ground->acceleration_m_s2[i], axis)));
    return peak_m_s2;
}

void aft_canvas_record(cairo_t *canvas, aft_rectangle area, const aft_ground_motion *ground,
                       int axis, double start_s, double end_s, double limit_m_s2)
{
    if (ground->sample_count == 0)
        return;
    /* Samples are thinned to two groups a pixel, keeping the extremes of each. */
    const double px_per_s = area.width / (end_s - start_s);
    const double count = (double)ground->sample_count;
    const size_t group = (size_t)aft_clamp(0.5 / (px_per_s * ground->dt_s), 1, count);
    const size_t end = (size_t)aft_min(end_s / ground->dt_s + 1, count);
    const double middle = area.top + area.height / 2, px_per_m_s2 = area.height / 2 / limit_m_s2;
    for (size_t first = (size_t)aft_min(ceil(start_s / ground->dt_s), count); first < end;
         first += group) {
        double low_m_s2 = INFINITY, high_m_s2 = -INFINITY;
        for (size_t i = first; i < first + group && i < end; i++) {
            low_m_s2 = aft_min(low_m_s2, component(ground->acceleration_m_s2[i], axis));
            high_m_s2 = aft_max(high_m_s2, component(ground->acceleration_m_s2[i], axis));
        }
        const double x = area.left + ((double)first * ground->dt_s - start_s) * px_per_s;
        cairo_line_to(canvas, x, middle - low_m_s2 * px_per_m_s2);
        cairo_line_to(canvas, x, middle - high_m_s2 * px_per_m_s2);
    }
    cairo_set_line_width(canvas, 1);
    cairo_stroke(canvas);
}

aft_status aft_draft_begin(aft_draft *draft, const char *folder, const char *name, aft_error *error)
{
    if (snprintf(draft->path, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX ||
        snprintf(draft->partial_path, PATH_MAX, "%s/%s.partial", folder, name) >= PATH_MAX)
        return aft_fail(error, AFT_ERROR_INPUT, "the output folder's name is too long");
    unlink(draft->partial_path); /* left by a process that was killed */
    return AFT_OK;
}

aft_status aft_draft_end(const aft_draft *draft, aft_status status, aft_error *error)
{
    if (status == AFT_OK && rename(draft->partial_path, draft->path) != 0)
        status =
            aft_fail(error, AFT_ERROR_SYSTEM, "cannot write %s: %s", draft->path, strerror(errno));
    if (status != AFT_OK)
        unlink(draft->partial_path);
    return status;
}

aft_status aft_canvas_save(cairo_t *canvas, const char *folder, const char *name, aft_error *error)
{
    if (cairo_status(canvas) != CAIRO_STATUS_SUCCESS)
        return aft_fail(error, AFT_ERROR_SYSTEM, "cannot draw %s: %s", name,
                        cairo_status_to_string(cairo_status(canvas)));
    aft_draft draft;
    AFT_TRY(aft_draft_begin(&draft, folder, name, error));
    aft_status status = AFT_OK;
    if (cairo_surface_write_to_png(cairo_get_target(canvas), draft.partial_path) !=
        CAIRO_STATUS_SUCCESS)
        status =
            aft_fail(error, AFT_ERROR_SYSTEM, "cannot write %s: %s", draft.path, strerror(errno));
    return aft_draft_end(&draft, status, error);
}
