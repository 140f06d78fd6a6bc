/* Ray-traced pictures of a scene from one fixed camera, by sun and sky. A picture depends only on
 * the scene's pose: not on earlier pictures, nor on the thread count. Its samples are the same
 * every time, so what stands still in a video does not flicker. */
#ifndef AFT_SENSOR_RENDERER_H
#define AFT_SENSOR_RENDERER_H

#include "base/tasks.h"
#include "sensor/camera.h"
#include "sensor/scene.h"

typedef enum aft_quality {
    AFT_QUALITY_FAST, /* for video: one sample a pixel and four at edges */
    AFT_QUALITY_FINE, /* for stills: sixteen, and sixteen times the rays for sky light */
} aft_quality;

typedef struct aft_renderer_def {
    const aft_scene *scene; /* outlives the renderer */
    aft_tasks *tasks;       /* likewise; NULL for one thread */
    aft_camera camera;      /* above the ground */
    aft_vec3 to_sun;        /* a unit vector, above the horizon */
    aft_quality quality;
} aft_renderer_def;

typedef struct aft_renderer aft_renderer;

aft_status aft_renderer_create(const aft_renderer_def *def, aft_renderer **renderer,
                               aft_error *error);
void aft_renderer_destroy(aft_renderer *renderer);

/* Draws the scene as it is now posed. `pixels` gets rows from the top, each pixel 0xffRRGGBB in
 * sRGB. */
void aft_renderer_draw(aft_renderer *renderer, uint32_t *pixels);

#endif
