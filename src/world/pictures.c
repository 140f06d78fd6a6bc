#include "world/pictures.h"

#include "world/c_locale.h"
#include "world/pictures_canvas.h"
#include "world/pictures_job.h"

aft_status aft_pictures_report(const aft_pictures_job *job, double fraction, aft_error *error)
{
    const double left = (1 - fraction) * (job->stage_end - job->stage_start);
    if (job->progress &&
        !job->progress(job->progress_context, aft_max(job->stage_end - left, job->stage_start)))
        return aft_fail(error, AFT_ERROR_CANCELLED, "stopped before all the pictures were made");
    return AFT_OK;
}

static aft_scene_body body_of(const aft_fragment *fragment)
{
    static const aft_finish finishes[AFT_PART_COUNT] = {
        [AFT_PART_SOLID] = AFT_FINISH_BARE,         [AFT_PART_OUTER_WALL] = AFT_FINISH_FACADE,
        [AFT_PART_INNER_WALL] = AFT_FINISH_PLASTER, [AFT_PART_LINTEL] = AFT_FINISH_FACADE,
        [AFT_PART_FLOOR] = AFT_FINISH_FLOOR,        [AFT_PART_ROOF] = AFT_FINISH_ROOF,
    };
    return (aft_scene_body){.shape = &fragment->shape,
                            .centroid_m = fragment->centroid_m,
                            .grain = fragment->grain,
                            .base = fragment->base,
                            .finish = finishes[fragment->part],
                            .building = fragment->building};
}

static aft_scene_joint joint_of(const aft_bond_def *bond)
{
    return (aft_scene_joint){.body_a = bond->body_a,
                             .body_b = bond->body_b,
                             .centre_m = bond->face.centre_m,
                             .normal = bond->face.normal,
                             .axis_u = bond->face.axis_u,
                             .half_u_m = bond->face.half_u_m,
                             .half_v_m = bond->face.half_v_m,
                             .area_m2 = bond->face.area_m2};
}

static aft_status create_scene(aft_pictures_job *job, aft_error *error)
{
    const aft_structure *structure = &job->run->structure;
    aft_scene_body *bodies = AFT_NEW(aft_scene_body, structure->fragments.count);
    aft_scene_joint *joints = AFT_NEW(aft_scene_joint, structure->bonds.count);
    aft_status status = bodies && joints ? AFT_OK : aft_fail_memory(error);
    if (status == AFT_OK) {
        for (size_t i = 0; i < structure->fragments.count; i++)
            bodies[i] = body_of(&structure->fragments.items[i]);
        for (size_t i = 0; i < structure->bonds.count; i++)
            joints[i] = joint_of(&structure->bonds.items[i]);
        const aft_scene_def def = {bodies, joints, (int)structure->fragments.count,
                                   (int)structure->bonds.count, (int)structure->buildings.count};
        status = aft_scene_create(&def, &job->scene, error);
    }
    free(bodies);
    free(joints);
    return status;
}

static aft_status draw_stills(aft_pictures_job *job, aft_renderer *renderer, cairo_t *canvas,
                              aft_error *error)
{
    enum { STILLS = 3 };
    const char *const names[STILLS] = {"before.png", "during.png", "after.png"};
    const int frames[STILLS] = {0, job->story.telling_frame, job->frame_count - 1};
    for (int i = 0; i < STILLS; i++) {
        if (i == 0 || frames[i] != frames[i - 1]) {
            aft_run_frame frame;
            AFT_TRY(aft_run_file_frame(job->file, frames[i], &frame, error));
            AFT_TRY(aft_scene_pose(job->scene, frame.poses, frame.bond_states, error));
            aft_renderer_draw(renderer, aft_canvas_pixels(canvas));
            cairo_surface_mark_dirty(cairo_get_target(canvas));
        }
        AFT_TRY(aft_canvas_save(canvas, job->folder, names[i], error));
        AFT_TRY(aft_pictures_report(job, (i + 1.0) / STILLS, error));
    }
    return AFT_OK;
}

static aft_status write_stills(aft_pictures_job *job, aft_error *error)
{
    const aft_renderer_def def = {job->scene, job->tasks, job->camera, job->to_sun,
                                  AFT_QUALITY_FINE};
    aft_renderer *renderer = NULL;
    cairo_t *canvas = NULL;
    aft_status status = aft_renderer_create(&def, &renderer, error);
    if (status == AFT_OK)
        status = aft_canvas_create(job->camera.width_px, job->camera.height_px, &canvas, error);
    if (status == AFT_OK)
        status = draw_stills(job, renderer, canvas, error);
    cairo_destroy(canvas);
    aft_renderer_destroy(renderer);
    return status;
}

static aft_status make_all(aft_pictures_job *job, const char *run_path, int thread_count,
                           aft_error *error)
{
    /* The quick ones come first, so that they are there if the rest is cancelled. */
    static const struct {
        aft_status (*run)(aft_pictures_job *job, aft_error *error);
        double end;
    } stages[] = {
        {create_scene, 0.005},
        {aft_pictures_read_story, 0.02},
        {aft_pictures_write_plot, 0.025},
        {aft_pictures_write_cracks, 0.04},
        {aft_pictures_choose_view, 0.04},
        {write_stills, 0.25},
        {aft_pictures_write_video, 1},
    };
    AFT_TRY(aft_tasks_create(thread_count, &job->tasks, error));
    AFT_TRY(aft_run_file_open(run_path, &job->file, error));
    job->run = aft_run_file_scene(job->file);
    job->frame_count = aft_run_file_frame_count(job->file);
    if (job->frame_count == 0)
        return aft_fail(error, AFT_ERROR_INPUT,
                        "%s has no whole frame to draw; run the scenario again", run_path);
    for (size_t i = 0; i < AFT_COUNT_OF(stages); i++) {
        job->stage_start = job->stage_end;
        job->stage_end = stages[i].end;
        AFT_TRY(stages[i].run(job, error));
        AFT_TRY(aft_pictures_report(job, 1, error));
    }
    return AFT_OK;
}

aft_status aft_pictures_make(const char *run_path, const char *folder, int thread_count,
                             bool (*progress)(void *context, double fraction), void *context,
                             aft_error *error)
{
    aft_pictures_job job = {.folder = folder, .progress = progress, .progress_context = context};
    locale_t host_locale = aft_c_locale_enter();
    const aft_status status = make_all(&job, run_path, thread_count, error);
    aft_c_locale_leave(host_locale);
    aft_story_free(&job.story);
    aft_scene_destroy(job.scene);
    aft_run_file_close(job.file);
    aft_tasks_destroy(job.tasks);
    return status;
}
