/* video.mp4: the run at real speed, with a clock and the record. */
#include "world/pictures_canvas.h"
#include "world/pictures_encoder.h"
#include "world/pictures_job.h"

#include <string.h>

enum { WIDTH_PX = 854, HEIGHT_PX = 480, VIDEO_FPS = 25 };

/* A frame is traced again only when something has moved this far since the last one traced. */
static const double noticed_px = 0.1;

typedef struct snapshot {
    aft_pose *poses;
    uint8_t *bond_states;
} snapshot;

typedef struct film {
    aft_pictures_job *job;
    aft_renderer *renderer;
    cairo_t *canvas;
    uint32_t *picture; /* without the overlay */
    snapshot now, drawn;
    aft_pose *earlier_poses;
    int earlier_frame;
    double *radii_m; /* [fragments], about their centroids */
    double noticed_m;
} film;

static aft_pose pose_between(aft_pose from, aft_pose to, double share)
{
    /* Normalising a straight blend is as good as an arc for the turn of one frame. */
    const aft_quat a = from.rotation, b = to.rotation;
    const double keep = 1 - share;
    const double take = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -share : share;
    const aft_quat q = {keep * a.x + take * b.x, keep * a.y + take * b.y, keep * a.z + take * b.z,
                        keep * a.w + take * b.w};
    const double unit = 1 / sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (aft_pose){
        aft_add_scaled(aft_scale(from.displacement_m, keep), to.displacement_m, share),
        {q.x * unit, q.y * unit, q.z * unit, q.w * unit}};
}

/* Bonds take the state of the later frame, so that no piece moves off with its joints whole. */
static aft_status interpolate(film *reel, double time_s, aft_error *error)
{
    aft_pictures_job *job = reel->job;
    const aft_structure *structure = &job->run->structure;
    const double position = aft_min(time_s * job->run->fps, job->frame_count - 1);
    const int earlier = (int)position;
    aft_run_frame frame;
    if (earlier != reel->earlier_frame) {
        AFT_TRY(aft_run_file_frame(job->file, earlier, &frame, error));
        memcpy(reel->earlier_poses, frame.poses, structure->fragments.count * sizeof(aft_pose));
        reel->earlier_frame = earlier;
    }
    AFT_TRY(aft_run_file_frame(job->file, (int)ceil(position), &frame, error));
    for (size_t i = 0; i < structure->fragments.count; i++)
        reel->now.poses[i] =
            pose_between(reel->earlier_poses[i], frame.poses[i], position - earlier);
    memcpy(reel->now.bond_states, frame.bond_states, structure->bonds.count);
    return AFT_OK;
}

static bool has_changed(const film *reel)
{
    const aft_structure *structure = &reel->job->run->structure;
    for (size_t i = 0; i < structure->fragments.count; i++) {
        const aft_pose a = reel->now.poses[i], b = reel->drawn.poses[i];
        const double cosine = a.rotation.x * b.rotation.x + a.rotation.y * b.rotation.y +
                              a.rotation.z * b.rotation.z + a.rotation.w * b.rotation.w;
        const double swing_m = 2 * reel->radii_m[i] * sqrt(aft_max(1 - cosine * cosine, 0));
        if (aft_length(aft_sub(a.displacement_m, b.displacement_m)) + swing_m > reel->noticed_m)
            return true;
    }
    return memcmp(reel->now.bond_states, reel->drawn.bond_states, structure->bonds.count) != 0;
}

static void draw_trace(const film *reel, aft_rectangle area, double time_s)
{
    cairo_t *canvas = reel->canvas;
    const aft_story *story = &reel->job->story;
    const aft_ground_motion *ground = &reel->job->run->ground;
    const int axis = aft_record_peak_m_s2(ground, 1) > aft_record_peak_m_s2(ground, 0);
    const double peak_m_s2 = aft_max(aft_record_peak_m_s2(ground, axis), 1e-9);
    const double start_s = story->video_start_s;
    const double end_s = aft_max(story->video_end_s, start_s + 1.0 / VIDEO_FPS);
    const double played_px = area.width * (time_s - start_s) / (end_s - start_s);
    aft_canvas_font(canvas, 11, false, AFT_PAPER);
    aft_canvas_text(canvas, (aft_vec2){area.left + area.width, area.top - 8}, 1,
                    "ground, %s: peak %.2g g", axis ? "north" : "east",
                    peak_m_s2 / AFT_GRAVITY_M_S2);
    aft_canvas_colour(canvas, AFT_PAPER, 0.4);
    aft_canvas_record(canvas, area, ground, axis, start_s, end_s, peak_m_s2);
    cairo_save(canvas);
    cairo_rectangle(canvas, area.left, area.top, played_px, area.height);
    cairo_clip(canvas);
    aft_canvas_colour(canvas, 0xffc857, 1);
    aft_canvas_record(canvas, area, ground, axis, start_s, end_s, peak_m_s2);
    cairo_restore(canvas);
    aft_canvas_colour(canvas, AFT_PAPER, 1);
    aft_canvas_line(canvas, (aft_vec2){area.left + played_px, area.top},
                    (aft_vec2){area.left + played_px, area.top + area.height}, 1);
}

static void draw_overlay(const film *reel, double time_s)
{
    const bool shaken = reel->job->run->ground.sample_count > 0;
    const double width_px = shaken ? 236 : 88, height_px = shaken ? 70 : 28;
    const aft_rectangle plate = {10, HEIGHT_PX - 10 - height_px, width_px, height_px};
    aft_canvas_colour(reel->canvas, 0x101418, 0.62);
    aft_canvas_fill(reel->canvas, plate);
    aft_canvas_font(reel->canvas, 14, true, AFT_PAPER);
    aft_canvas_text(reel->canvas, (aft_vec2){plate.left + 8, plate.top + 19}, 0, "%.2f s", time_s);
    if (shaken)
        draw_trace(reel, (aft_rectangle){plate.left + 8, plate.top + 27, width_px - 16, 37},
                   time_s);
}

static aft_status draw_frame(film *reel, int index, aft_error *error)
{
    const double time_s = reel->job->story.video_start_s + (double)index / VIDEO_FPS;
    AFT_TRY(interpolate(reel, time_s, error));
    if (index == 0 || has_changed(reel)) {
        AFT_TRY(aft_scene_pose(reel->job->scene, reel->now.poses, reel->now.bond_states, error));
        aft_renderer_draw(reel->renderer, reel->picture);
        const snapshot spare = reel->drawn;
        reel->drawn = reel->now;
        reel->now = spare;
    }
    memcpy(aft_canvas_pixels(reel->canvas), reel->picture, sizeof(uint32_t) * WIDTH_PX * HEIGHT_PX);
    cairo_surface_mark_dirty(cairo_get_target(reel->canvas));
    draw_overlay(reel, time_s);
    return AFT_OK;
}

static aft_status encode_frames(film *reel, aft_encoder *encoder, aft_error *error)
{
    const aft_story *story = &reel->job->story;
    const int count = (int)((story->video_end_s - story->video_start_s) * VIDEO_FPS + 1e-6) + 1;
    for (int index = 0; index < count; index++) {
        AFT_TRY(aft_pictures_report(reel->job, (double)index / count, error));
        AFT_TRY(draw_frame(reel, index, error));
        AFT_TRY(aft_encoder_add(encoder, aft_canvas_pixels(reel->canvas), error));
    }
    return AFT_OK;
}

static void measure_fragments(film *reel, const aft_camera *camera)
{
    const aft_structure *structure = &reel->job->run->structure;
    reel->noticed_m = INFINITY;
    for (size_t i = 0; i < structure->fragments.count; i++) {
        const aft_fragment *fragment = &structure->fragments.items[i];
        for (int k = 0; k < fragment->shape.vertex_count; k++)
            reel->radii_m[i] =
                aft_max(reel->radii_m[i],
                        aft_length(aft_sub(fragment->shape.vertices[k], fragment->centroid_m)));
        const double depth_m =
            aft_dot(aft_sub(fragment->centroid_m, camera->position_m), camera->forward);
        reel->noticed_m = aft_min(reel->noticed_m, noticed_px * depth_m / camera->focal_px);
    }
}

static aft_status prepare(film *reel, aft_error *error)
{
    const aft_pictures_job *job = reel->job;
    const size_t fragments = job->run->structure.fragments.count;
    const size_t bonds = job->run->structure.bonds.count;
    reel->picture = AFT_NEW(uint32_t, (size_t)WIDTH_PX * HEIGHT_PX);
    reel->now = (snapshot){AFT_NEW(aft_pose, fragments), AFT_NEW(uint8_t, bonds)};
    reel->drawn = (snapshot){AFT_NEW(aft_pose, fragments), AFT_NEW(uint8_t, bonds)};
    reel->earlier_poses = AFT_NEW(aft_pose, fragments);
    reel->radii_m = AFT_NEW(double, fragments);
    if (!reel->picture || !reel->now.poses || !reel->now.bond_states || !reel->drawn.poses ||
        !reel->drawn.bond_states || !reel->earlier_poses || !reel->radii_m)
        return aft_fail_memory(error);
    const aft_renderer_def def = {job->scene, job->tasks,
                                  aft_camera_resized(&job->camera, WIDTH_PX, HEIGHT_PX),
                                  job->to_sun, AFT_QUALITY_FAST};
    measure_fragments(reel, &def.camera);
    AFT_TRY(aft_renderer_create(&def, &reel->renderer, error));
    return aft_canvas_create(WIDTH_PX, HEIGHT_PX, &reel->canvas, error);
}

static aft_status record(film *reel, aft_error *error)
{
    AFT_TRY(prepare(reel, error));
    aft_draft draft;
    AFT_TRY(aft_draft_begin(&draft, reel->job->folder, "video.mp4", error));
    aft_encoder encoder;
    AFT_TRY(aft_encoder_start(&encoder, draft.partial_path, WIDTH_PX, HEIGHT_PX, VIDEO_FPS, error));
    const aft_status status =
        aft_encoder_end(&encoder, encode_frames(reel, &encoder, error), error);
    return aft_draft_end(&draft, status, error);
}

aft_status aft_pictures_write_video(aft_pictures_job *job, aft_error *error)
{
    film reel = {job, .earlier_frame = -1};
    const aft_status status = record(&reel, error);
    cairo_destroy(reel.canvas);
    aft_renderer_destroy(reel.renderer);
    free(reel.picture);
    free(reel.now.poses);
    free(reel.now.bond_states);
    free(reel.drawn.poses);
    free(reel.drawn.bond_states);
    free(reel.earlier_poses);
    free(reel.radii_m);
    return status;
}
