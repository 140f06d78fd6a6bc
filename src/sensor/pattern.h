/* The ingredients of procedural textures. Each takes the `blur` over which a pixel averages it,
 * and fades to its mean rather than alias. */
#ifndef AFT_SENSOR_PATTERN_H
#define AFT_SENSOR_PATTERN_H

#include "base/vector.h"

#include <stdint.h>

/* Linear red, green and blue, in x, y and z. */
typedef aft_vec3 aft_colour;

static inline aft_colour aft_tint(aft_colour a, aft_colour b)
{
    return (aft_colour){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline aft_colour aft_blend(aft_colour a, aft_colour b, double share_of_b)
{
    return aft_add_scaled(a, aft_sub(b, a), share_of_b);
}

/* Rises smoothly from 0 at `low` to 1 at `high`. */
static inline double aft_ramp(double value, double low, double high)
{
    const double t = aft_clamp((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

/* floor(), without the library call that it costs on baseline x86-64. */
static inline int64_t aft_cell(double x)
{
    const int64_t truncated = (int64_t)x;
    return truncated - (x < (double)truncated);
}

/* From -1 to 1, and unrelated between neighbouring cells. */
static inline double aft_cell_value(int64_t column, int64_t row)
{
    uint64_t bits = (uint64_t)column * 0x9e3779b97f4a7c15U + (uint64_t)row * 0xc2b2ae3d27d4eb4fU;
    bits = (bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9U;
    return (double)(int64_t)(bits >> 32) * 0x1p-31 - 1;
}

/* Value noise from -1 to 1, with features one unit across. */
static inline double aft_noise(double x, double y)
{
    const int64_t column = aft_cell(x), row = aft_cell(y);
    const double u = x - (double)column, v = y - (double)row;
    const double s = u * u * (3 - 2 * u), t = v * v * (3 - 2 * v);
    const double a = aft_cell_value(column, row), b = aft_cell_value(column + 1, row);
    const double c = aft_cell_value(column, row + 1), d = aft_cell_value(column + 1, row + 1);
    return a + (b - a) * s + (c - a + (a - b - c + d) * s) * t;
}

/* How much of a feature's contrast survives the blur. */
static inline double aft_sharpness(double size, double blur)
{
    return aft_clamp(1.5 - blur / size, 0, 1);
}

/* Noise with features `size` across, turned so that its lattice lines up with nothing else. */
static inline double aft_mottle(aft_vec2 at, double size, double blur)
{
    if (blur >= 1.5 * size)
        return 0;
    const double x = at.x * (1 / size), y = at.y * (1 / size);
    return aft_sharpness(size, blur) *
           aft_noise(0.8 * x + 0.6 * y + 0.37, 0.8 * y - 0.6 * x + 0.71);
}

/* Mottles of `octaves` sizes, each finer and fainter than the last. */
static inline double aft_clouding(aft_vec2 at, double size, double blur, int octaves)
{
    double sum = 0, weight = 0.6;
    for (int i = 0; i < octaves; i++) {
        sum += weight * aft_mottle(at, size, blur);
        at = (aft_vec2){at.y + size, -at.x};
        size *= 0.42;
        weight *= 0.65;
    }
    return sum;
}

/* The share of a pixel taken by lines `width` wide, centred on the multiples of `period`. It is
 * the difference of the pattern's integral across the pixel. */
static inline double aft_lines(double at, double period, double width, double blur)
{
    const double duty = width / period, span = blur * (1 / period) + 1e-6;
    if (span >= 1)
        return duty;
    const double phase = at * (1 / period) + (duty - span) / 2;
    const double start = phase - (double)aft_cell(phase), end = start + span;
    const double covered = aft_min(end, duty) - aft_min(start, duty) + aft_clamp(end - 1, 0, duty);
    return covered / span;
}

#endif
