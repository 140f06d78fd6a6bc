/* Drawing with Cairo, and putting finished pictures in place. */
#ifndef AFT_WORLD_PICTURES_CANVAS_H
#define AFT_WORLD_PICTURES_CANVAS_H

#include "base/error.h"
#include "motion/ground_motion.h"

#include <cairo.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/* Colours are 0xRRGGBB. */
enum { AFT_INK = 0x22262b, AFT_FAINT_INK = 0x69707a, AFT_PAPER = 0xffffff };

typedef struct aft_rectangle {
    double left, top, width, height;
} aft_rectangle;

/* Blank paper. Release it with cairo_destroy. */
aft_status aft_canvas_create(int width_px, int height_px, cairo_t **canvas, aft_error *error);

/* Rows from the top, with no padding. After changing them, mark the canvas's surface dirty. */
uint32_t *aft_canvas_pixels(cairo_t *canvas);

void aft_canvas_colour(cairo_t *canvas, uint32_t colour, double opacity);
void aft_canvas_font(cairo_t *canvas, double size_px, bool bold, uint32_t colour);
void aft_canvas_line(cairo_t *canvas, aft_vec2 from, aft_vec2 to, double width_px);
void aft_canvas_fill(cairo_t *canvas, aft_rectangle area);

/* `at` is on the baseline: the text's left end for an `anchor` of 0, its right end for 1. Returns
 * where the text ends. */
double aft_canvas_text(cairo_t *canvas, aft_vec2 at, double anchor, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Strokes one component (east, north, up) of the record, with `limit_m_s2` at the area's top. */
void aft_canvas_record(cairo_t *canvas, aft_rectangle area, const aft_ground_motion *ground,
                       int axis, double start_s, double end_s, double limit_m_s2);

/* The sample of one component that is farthest from zero, as a magnitude. */
double aft_record_peak_m_s2(const aft_ground_motion *ground, int axis);

/* Writes a PNG that appears whole or not at all. */
aft_status aft_canvas_save(cairo_t *canvas, const char *folder, const char *name, aft_error *error);

/* A file that is written under another name until it is whole. */
typedef struct aft_draft {
    char path[PATH_MAX], partial_path[PATH_MAX];
} aft_draft;

aft_status aft_draft_begin(aft_draft *draft, const char *folder, const char *name,
                           aft_error *error);

/* Puts the file in place if `status`, that of writing it, is AFT_OK, and otherwise removes it. */
aft_status aft_draft_end(const aft_draft *draft, aft_status status, aft_error *error);

#endif
