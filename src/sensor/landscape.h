/* All that lies behind the bodies: a paved yard round each building, fields, trees and sky. */
#ifndef AFT_SENSOR_LANDSCAPE_H
#define AFT_SENSOR_LANDSCAPE_H

#include "sensor/camera.h"
#include "sensor/pattern.h"
#include "sensor/scene_data.h"

/* Roughly the albedo of the ground near a building, for the light that bounces off it. */
#define AFT_GROUND_ALBEDO ((aft_colour){0.2, 0.19, 0.13})

/* Its radiance is `glow`, plus `albedo` times the light that reaches the ground there. */
typedef struct aft_backdrop {
    aft_float3 albedo, glow;
} aft_backdrop;

/* What one pixel would see with no bodies in the way. The camera is above the ground, and is
 * placed from the scene's origin. */
aft_backdrop aft_landscape_at(const aft_scene *scene, const aft_camera *camera, aft_vec2 pixel);

#endif
