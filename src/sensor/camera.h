/* A pinhole camera. Pixel (0, 0) covers the square from (0, 0) to (1, 1), at the top left. */
#ifndef AFT_SENSOR_CAMERA_H
#define AFT_SENSOR_CAMERA_H

#include "base/vector.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct aft_camera {
    aft_vec3 position_m;
    aft_vec3 right, down, forward; /* unit vectors at right angles */
    double focal_px;
    aft_vec2 principal_px; /* where `forward` meets the picture */
    int width_px, height_px;
} aft_camera;

/* A camera that sees all of `points_m`, of which there is at least one, with a margin. It looks
 * along the horizontal unit vector `heading`, from `elevation_rad` above their middle. Its back
 * stays upright and its lens is shifted, as an architect's is, so that walls do not lean. */
aft_camera aft_camera_framing(const aft_vec3 *points_m, size_t point_count, aft_vec2 heading,
                              double elevation_rad, int width_px, int height_px);

/* The same view, and the same vertical field, at another size. */
aft_camera aft_camera_resized(const aft_camera *camera, int width_px, int height_px);

/* False when the point is not in front of the camera. */
bool aft_camera_project(const aft_camera *camera, aft_vec3 point_m, aft_vec2 *pixel);

/* From the camera through a point of the picture, to one metre's depth. */
static inline aft_vec3 aft_camera_direction(const aft_camera *camera, aft_vec2 pixel)
{
    const double per_px = 1 / camera->focal_px;
    const aft_vec3 across =
        aft_add_scaled(camera->forward, camera->right, (pixel.x - camera->principal_px.x) * per_px);
    return aft_add_scaled(across, camera->down, (pixel.y - camera->principal_px.y) * per_px);
}

#endif
