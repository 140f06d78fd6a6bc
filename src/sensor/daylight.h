/* The light of a clear afternoon. Irradiance is kept divided by pi, so that multiplying it by an
 * albedo gives a radiance. A radiance of 1 is nearly white in the picture. */
#ifndef AFT_SENSOR_DAYLIGHT_H
#define AFT_SENSOR_DAYLIGHT_H

#include "sensor/pattern.h"

/* Twice the true angle, as through thin haze. */
#define AFT_SUN_RADIUS_RAD 0.01

/* On a surface that faces the sun. */
#define AFT_SUNLIGHT ((aft_colour){1.72, 1.54, 1.26})

/* The radiance of the sky, for lighting, at this sine of the elevation. */
static inline aft_colour aft_sky_light(double rise)
{
    return aft_blend((aft_colour){0.47, 0.53, 0.63}, (aft_colour){0.2, 0.27, 0.43}, rise);
}

/* On open ground, where the mean rise of the light, weighted by its cosine, is two thirds. */
static inline aft_colour aft_open_sky_light(void)
{
    return aft_sky_light(2.0 / 3);
}

/* Point `index` of `count` spread evenly over the unit disc: a sunflower's spiral. */
static inline aft_vec2 aft_disc_point(int index, int count)
{
    const double radius = sqrt((index + 0.5) / count), angle_rad = index * AFT_PI * (3 - sqrt(5));
    return (aft_vec2){radius * cos(angle_rad), radius * sin(angle_rad)};
}

#endif
