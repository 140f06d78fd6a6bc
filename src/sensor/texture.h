/* How each material looks. Textures are functions of a body's rest coordinates, so they travel
 * with it and run unbroken from one body to the next. */
#ifndef AFT_SENSOR_TEXTURE_H
#define AFT_SENSOR_TEXTURE_H

#include "sensor/pattern.h"
#include "sensor/scene.h"

/* What a pixel covers of one face, all at rest. */
typedef struct aft_patch {
    const aft_scene_body *body;
    aft_vec3 point_m; /* z is the height above the building's lowest point */
    aft_vec3 normal;
    aft_vec3 steps_m[2]; /* to the next pixel across, and down */
    bool indoors;
} aft_patch;

typedef struct aft_look {
    aft_colour albedo;
    aft_vec3 tilt; /* added to the normal, to suggest relief */
} aft_look;

/* The face as it was built and has weathered. */
aft_look aft_texture_finished(const aft_patch *patch);

/* The body's inside, where a joint has broken. */
aft_look aft_texture_fractured(const aft_patch *patch);

/* Roughly the mean albedo of a face, for the light that bounces off it. */
aft_colour aft_texture_mean(const aft_scene_body *body, aft_vec3 normal, bool indoors);

/* The width of a pixel along the unit vector `axis`. */
static inline double aft_patch_blur_m(const aft_patch *patch, aft_vec3 axis)
{
    const double across_m = aft_dot(patch->steps_m[0], axis);
    const double down_m = aft_dot(patch->steps_m[1], axis);
    return sqrt(across_m * across_m + down_m * down_m);
}

#endif
