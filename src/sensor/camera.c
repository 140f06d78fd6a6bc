#include "sensor/camera.h"

static const double focal_over_height = 1.3; /* a 42 degree vertical field */
static const double filled_width = 0.9, filled_height = 0.84;

bool aft_camera_project(const aft_camera *camera, aft_vec3 point_m, aft_vec2 *pixel)
{
    const aft_vec3 offset_m = aft_sub(point_m, camera->position_m);
    const double depth_m = aft_dot(offset_m, camera->forward);
    if (!(depth_m > 1e-6))
        return false;
    const double px_per_m = camera->focal_px / depth_m;
    *pixel = (aft_vec2){camera->principal_px.x + px_per_m * aft_dot(offset_m, camera->right),
                        camera->principal_px.y + px_per_m * aft_dot(offset_m, camera->down)};
    return true;
}

/* False when the points do not fit in the picture, however the lens is shifted. */
static bool fits(const aft_camera *camera, const aft_vec3 *points_m, size_t point_count,
                 aft_box *covered_px)
{
    *covered_px = AFT_BOX_EMPTY;
    for (size_t i = 0; i < point_count; i++) {
        aft_vec2 pixel;
        if (!aft_camera_project(camera, points_m[i], &pixel))
            return false;
        *covered_px = aft_box_include(*covered_px, (aft_vec3){pixel.x, pixel.y, 0});
    }
    return covered_px->max.x - covered_px->min.x <= filled_width * camera->width_px &&
           covered_px->max.y - covered_px->min.y <= filled_height * camera->height_px;
}

aft_camera aft_camera_framing(const aft_vec3 *points_m, size_t point_count, aft_vec2 heading,
                              double elevation_rad, int width_px, int height_px)
{
    aft_camera camera = {.right = {heading.y, -heading.x, 0},
                         .down = {0, 0, -1},
                         .forward = {heading.x, heading.y, 0},
                         .focal_px = focal_over_height * height_px,
                         .width_px = width_px,
                         .height_px = height_px};
    aft_box bounds_m = AFT_BOX_EMPTY;
    for (size_t i = 0; i < point_count; i++)
        bounds_m = aft_box_include(bounds_m, points_m[i]);
    const aft_vec3 target_m = aft_box_centre(bounds_m);
    const aft_vec3 away = {-heading.x, -heading.y, tan(elevation_rad)};
    const double size_m = aft_max(aft_length(aft_sub(bounds_m.max, bounds_m.min)), 1e-3);

    aft_box covered_px;
    double too_near_m = size_m / 2, far_enough_m = 4 * size_m * (1 + (double)height_px / width_px);
    for (int halving = 0; halving < 16; halving++) {
        const double distance_m = (too_near_m + far_enough_m) / 2;
        camera.position_m = aft_add_scaled(target_m, away, distance_m);
        *(fits(&camera, points_m, point_count, &covered_px) ? &far_enough_m : &too_near_m) =
            distance_m;
    }
    camera.position_m = aft_add_scaled(target_m, away, far_enough_m);
    fits(&camera, points_m, point_count, &covered_px);
    const aft_vec3 middle_px = aft_box_centre(covered_px);
    camera.principal_px = (aft_vec2){width_px / 2.0 - middle_px.x, height_px / 2.0 - middle_px.y};
    return camera;
}

aft_camera aft_camera_resized(const aft_camera *camera, int width_px, int height_px)
{
    const double factor = (double)height_px / camera->height_px;
    aft_camera resized = *camera;
    resized.width_px = width_px;
    resized.height_px = height_px;
    resized.focal_px *= factor;
    resized.principal_px.x =
        width_px / 2.0 + (camera->principal_px.x - camera->width_px / 2.0) * factor;
    resized.principal_px.y *= factor;
    return resized;
}
