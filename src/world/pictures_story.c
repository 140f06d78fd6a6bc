/* Reads every frame once, to find the moments worth showing. */
#include "world/pictures_job.h"

enum { MAX_DRIFT_BINS = 2400 };

/* A building is coming down once this share of it has dropped this far, or by a tenth of its
 * height if that is less. */
static const double falling_share = 0.03, falling_drop_m = 0.2;

static const double longest_video_s = 20, lead_in_s = 1, lead_out_s = 1.5;
static const double longest_prelude_s = 7; /* before the first fall */

/* Means over the scene's mass. */
typedef struct moment {
    double drop_m, speed_m_s;
    double drift; /* the largest of any roof */
} moment;

typedef struct reading {
    moment *moments;      /* [frames] */
    aft_vec3 *previous_m; /* [fragments], their displacements a frame ago */
} reading;

static moment measure(const aft_pictures_job *job, const aft_run_frame *frame, aft_vec3 *previous_m)
{
    const aft_structure *structure = &job->run->structure;
    moment now = {0, 0, 0};
    double total_kg = 0;
    for (size_t i = 0; i < structure->fragments.count; i++) {
        const aft_vec3 displacement_m = frame->poses[i].displacement_m;
        const double mass_kg = structure->fragments.items[i].mass_kg;
        total_kg += mass_kg;
        now.drop_m -= mass_kg * displacement_m.z;
        now.speed_m_s += mass_kg * aft_length(aft_sub(displacement_m, previous_m[i]));
        previous_m[i] = displacement_m;
    }
    now.drop_m /= total_kg;
    now.speed_m_s *= frame->time_s > 0 ? job->run->fps / total_kg : 0;
    for (size_t i = 0; i < structure->buildings.count; i++)
        now.drift =
            aft_max(now.drift, hypot(frame->damage[i].roof_drift.x, frame->damage[i].roof_drift.y));
    return now;
}

static bool is_coming_down(const aft_structure *structure, const aft_building *building,
                           const aft_pose *poses)
{
    const double drop_m =
        aft_min(falling_drop_m, (building->bounds_m.max.z - building->bounds_m.min.z) / 10);
    double dropped_kg = 0;
    for (int i = building->first_fragment; i < building->first_fragment + building->fragment_count;
         i++)
        if (poses[i].displacement_m.z < -drop_m)
            dropped_kg += structure->fragments.items[i].mass_kg;
    return dropped_kg >= falling_share * building->mass_kg;
}

static void follow_building(aft_pictures_job *job, int number, int index,
                            const aft_run_frame *frame)
{
    const aft_structure *structure = &job->run->structure;
    aft_building_story *story = &job->story.buildings[number];
    const aft_vec2 drift = frame->damage[number].roof_drift;
    for (int axis = 0; axis < 2; axis++) {
        const float value = (float)(axis ? drift.y : drift.x);
        aft_range *bin = &story->drift[axis][index / job->story.frames_per_bin];
        if (index % job->story.frames_per_bin == 0)
            *bin = (aft_range){value, value};
        *bin = (aft_range){fminf(bin->low, value), fmaxf(bin->high, value)};
        story->peak_drift = aft_max(story->peak_drift, fabsf(value));
    }
    if (isinf(story->coming_down_s) &&
        is_coming_down(structure, &structure->buildings.items[number], frame->poses))
        story->coming_down_s = frame->time_s;
}

/* Cracks open and close with each swing, so no single frame shows them all. */
static void follow_cracks(aft_pictures_job *job, const aft_run_frame *frame)
{
    const aft_structure *structure = &job->run->structure;
    for (size_t i = 0; i < structure->bonds.count; i++) {
        if (frame->bond_states[i] == AFT_BOND_INTACT)
            continue;
        const int building = structure->fragments.items[structure->bonds.items[i].body_a].building;
        if (frame->time_s <= job->story.buildings[building].coming_down_s)
            job->story.widest_m[i] =
                fmaxf(job->story.widest_m[i],
                      (float)aft_scene_joint_gap_m(job->scene, frame->poses, (int)i));
    }
}

static int frame_of_peak_drift(const moment *moments, int count)
{
    int peak = 0;
    for (int i = 1; i < count; i++)
        if (moments[i].drift > moments[peak].drift)
            peak = i;
    return peak;
}

static double fall_m(const moment *moments, int frame)
{
    return moments[frame].drop_m - moments[frame - 1].drop_m;
}

/* A collapse may come in stages. This is part of the way through the fastest one, while there is
 * still a building to recognise. */
static int frame_of_mid_collapse(const moment *moments, int count)
{
    int peak = 1;
    for (int i = 2; i < count; i++)
        if (fall_m(moments, i) > fall_m(moments, peak))
            peak = i;
    const double lull_m = fall_m(moments, peak) / 5;
    int start = peak - 1, end = peak;
    while (start > 0 && fall_m(moments, start) > lull_m)
        start--;
    while (end + 1 < count && fall_m(moments, end + 1) > lull_m)
        end++;
    const double wanted_m =
        moments[start].drop_m + 0.3 * (moments[end].drop_m - moments[start].drop_m);
    int frame = start + 1;
    while (frame < end && moments[frame].drop_m < wanted_m)
        frame++;
    return frame;
}

static double first_fall_s(const aft_pictures_job *job)
{
    double first_s = INFINITY;
    for (size_t i = 0; i < job->run->structure.buildings.count; i++)
        first_s = aft_min(first_s, job->story.buildings[i].coming_down_s);
    return first_s;
}

/* From the first strong shaking or movement to the last movement, with a pause at each end. */
static void choose_video(aft_pictures_job *job, const moment *moments)
{
    aft_story *story = &job->story;
    const double fps = job->run->fps, telling_s = story->telling_frame / fps;
    const bool falls = isfinite(first_fall_s(job));
    double noticed_m_s = 1e-3;
    for (int i = 0; i < job->frame_count; i++)
        noticed_m_s = aft_max(noticed_m_s, (falls ? 0.01 : 0.1) * moments[i].speed_m_s);
    double start_s = telling_s, end_s = telling_s;
    for (int i = 1; i < job->frame_count; i++)
        if (moments[i].speed_m_s > noticed_m_s) {
            start_s = aft_min(start_s, (i - 1) / fps);
            end_s = aft_max(end_s, i / fps);
        }
    if (job->run->ground.sample_count > 0) {
        start_s = aft_min(start_s, job->run->ground.strong_start_s);
        if (!falls)
            end_s = aft_max(end_s, job->run->ground.strong_end_s);
    }
    start_s =
        aft_max(start_s - lead_in_s, falls ? aft_max(first_fall_s(job) - longest_prelude_s, 0) : 0);
    end_s = aft_min(end_s + lead_out_s, story->duration_s);
    /* When it is too long, the telling moment stays in, with more before it than after. */
    const double latest_start_s =
        aft_min(telling_s - 0.6 * longest_video_s, end_s - longest_video_s);
    story->video_start_s = aft_max(start_s, latest_start_s);
    story->video_end_s = aft_min(end_s, story->video_start_s + longest_video_s);
}

static bool allocate(aft_pictures_job *job)
{
    aft_story *story = &job->story;
    const aft_structure *structure = &job->run->structure;
    story->frames_per_bin = (job->frame_count - 1) / MAX_DRIFT_BINS + 1;
    story->drift_bin_count = (job->frame_count - 1) / story->frames_per_bin + 1;
    const size_t bins = (size_t)story->drift_bin_count;
    story->buildings = AFT_NEW(aft_building_story, structure->buildings.count);
    story->drifts = AFT_NEW(aft_range, 2 * bins * structure->buildings.count);
    story->widest_m = AFT_NEW(float, structure->bonds.count);
    if (!story->buildings || !story->drifts || !story->widest_m)
        return false;
    for (size_t i = 0; i < structure->buildings.count; i++)
        story->buildings[i] = (aft_building_story){
            {story->drifts + 2 * i * bins, story->drifts + (2 * i + 1) * bins}, 0, INFINITY};
    for (size_t i = 0; i < structure->bonds.count; i++)
        story->widest_m[i] = -1;
    return true;
}

static aft_status read_frames(aft_pictures_job *job, reading *work, aft_error *error)
{
    for (int index = 0; index < job->frame_count; index++) {
        aft_run_frame frame;
        AFT_TRY(aft_run_file_frame(job->file, index, &frame, error));
        work->moments[index] = measure(job, &frame, work->previous_m);
        for (size_t i = 0; i < job->run->structure.buildings.count; i++)
            follow_building(job, (int)i, index, &frame);
        follow_cracks(job, &frame);
        if (index % 64 == 0)
            AFT_TRY(aft_pictures_report(job, (double)index / job->frame_count, error));
    }
    job->story.duration_s = (job->frame_count - 1) / job->run->fps;
    job->story.telling_frame = isfinite(first_fall_s(job)) && job->frame_count > 1
                                   ? frame_of_mid_collapse(work->moments, job->frame_count)
                                   : frame_of_peak_drift(work->moments, job->frame_count);
    choose_video(job, work->moments);
    return AFT_OK;
}

aft_status aft_pictures_read_story(aft_pictures_job *job, aft_error *error)
{
    reading work = {AFT_NEW(moment, (size_t)job->frame_count),
                    AFT_NEW(aft_vec3, job->run->structure.fragments.count)};
    const aft_status status = work.moments && work.previous_m && allocate(job)
                                  ? read_frames(job, &work, error)
                                  : aft_fail_memory(error);
    free(work.moments);
    free(work.previous_m);
    return status;
}

void aft_story_free(aft_story *story)
{
    free(story->buildings);
    free(story->drifts);
    free(story->widest_m);
}
