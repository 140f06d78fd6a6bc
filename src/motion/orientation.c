/* From channels that point anywhere to east, north and up. */
#include "motion/direction.h"
#include "motion/record.h"

/* Within 30 degrees of parallel, solving for two components more than doubles their errors. */
static const double MAX_COSINE = 0.8661;

static bool is_oblique(aft_vec3 direction)
{
    return direction.x != 0 && direction.y != 0;
}

static bool is_free(const aft_record *record, aft_vec3 direction)
{
    for (int i = 0; i < record->channel_count; i++) {
        const aft_vec3 taken = record->channels[i].direction;
        if (is_oblique(taken) || aft_dot(taken, direction) != 0)
            return false;
    }
    return true;
}

static aft_status assume_direction(aft_record *record, aft_channel *channel, aft_error *error)
{
    static const aft_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (aft_axis axis = 0; axis < AFT_AXIS_COUNT; axis++) {
        if (is_free(record, axes[axis])) {
            channel->direction = axes[axis];
            return aft_warn(&record->warnings, error,
                            "%s: '%s' has no stated direction and is taken as %s; to change that, "
                            "name it in the file's header (or, for plain columns, with --columns)",
                            channel->path, channel->name.text, aft_axis_name(axis));
        }
    }
    return aft_fail(error, AFT_ERROR_INPUT,
                    "%s:%d: the direction of '%s' is unknown; write its azimuth, or UP, there",
                    channel->path, channel->line, channel->name.text);
}

static aft_status refuse_pair(const aft_channel *first, const aft_channel *second,
                              const char *cause, aft_error *error)
{
    return aft_fail(error, AFT_ERROR_INPUT,
                    "%s:%d: '%s' %s '%s' (%s:%d); give each component of one record once",
                    second->path, second->line, second->name.text, cause, first->name.text,
                    first->path, first->line);
}

static aft_status check_distinct(const aft_record *record, aft_error *error)
{
    const aft_channel *channels = record->channels;
    int horizontal_count = 0;
    for (int i = 0; i < record->channel_count; i++) {
        for (int other = 0; other < i; other++)
            if (fabs(aft_dot(channels[i].direction, channels[other].direction)) > MAX_COSINE)
                return refuse_pair(&channels[other], &channels[i], "lies along the same axis as",
                                   error);
        if (channels[i].direction.z == 0 && ++horizontal_count > 2)
            return refuse_pair(&channels[0], &channels[i], "is a third horizontal, beside", error);
    }
    return AFT_OK;
}

/* A component that comes from one channel alone keeps that channel's samples. */
static aft_status combine(const aft_channel *const pair[2], double first_weight,
                          double second_weight, aft_series *component, aft_error *error)
{
    const aft_series *first = &pair[0]->series;
    const aft_series *second = &pair[1]->series;
    if (second_weight == 0)
        return aft_series_copy(first, first_weight, component, error);
    if (first_weight == 0)
        return aft_series_copy(second, second_weight, component, error);
    const double duration_s = aft_max(aft_series_duration_s(first), aft_series_duration_s(second));
    const aft_status status =
        aft_series_create(aft_min(first->dt_s, second->dt_s), duration_s, component, error);
    if (status != AFT_OK) {
        aft_error_prefix(error, "%s:%d: ", pair[1]->path, pair[1]->line);
        return status;
    }
    aft_series_accumulate(component, first, first_weight);
    aft_series_accumulate(component, second, second_weight);
    return AFT_OK;
}

/* Each channel is the ground's motion dotted with its direction. Inverting that, rather than
 * rotating, is also right for pairs that are skewed or left-handed. */
static aft_status solve_pair(aft_record *record, const aft_channel *const pair[2], aft_error *error)
{
    const aft_vec3 a = pair[0]->direction;
    const aft_vec3 b = pair[1]->direction;
    const double determinant = a.x * b.y - a.y * b.x;
    AFT_TRY(combine(pair, b.y / determinant, -a.y / determinant, &record->components[AFT_AXIS_EAST],
                    error));
    AFT_TRY(combine(pair, -b.x / determinant, a.x / determinant,
                    &record->components[AFT_AXIS_NORTH], error));
    const double skew_degrees = asin(fabs(aft_dot(a, b))) * 180 / AFT_PI;
    if (skew_degrees < 1.5)
        return AFT_OK;
    return aft_warn(&record->warnings, error,
                    "%s: '%s' and '%s' are %.0f degrees off a right angle; check their azimuths",
                    pair[1]->path, pair[0]->name.text, pair[1]->name.text, skew_degrees);
}

static aft_status project(aft_record *record, const aft_channel *channel, aft_error *error)
{
    const double weights[] = {channel->direction.x, channel->direction.y, channel->direction.z};
    for (aft_axis axis = 0; axis < AFT_AXIS_COUNT; axis++)
        if (weights[axis] != 0)
            AFT_TRY(
                aft_series_copy(&channel->series, weights[axis], &record->components[axis], error));
    if (!is_oblique(channel->direction))
        return AFT_OK;
    return aft_warn(&record->warnings, error,
                    "%s: '%s' is the only horizontal channel, so east and north hold just the "
                    "motion along it",
                    channel->path, channel->name.text);
}

static aft_status compare_sampling(aft_record *record, const aft_channel *first,
                                   const aft_channel *second, aft_error *error)
{
    if (fabs(first->info.dt_s - second->info.dt_s) > 1e-6 * first->info.dt_s)
        AFT_TRY(aft_warn(&record->warnings, error,
                         "%s: '%s' has a step of %g s, but '%s' of %g s; each is taken as linear "
                         "between its samples",
                         second->path, second->name.text, second->info.dt_s, first->name.text,
                         first->info.dt_s));

    /* Agencies' channels commonly differ by a percent or so. */
    if (fabs(first->info.duration_s - second->info.duration_s) <= 0.05 * first->info.duration_s)
        return AFT_OK;
    return aft_warn(&record->warnings, error,
                    "%s: '%s' lasts %g s, but '%s' %g s; the shorter is zero after its end",
                    second->path, second->name.text, second->info.duration_s, first->name.text,
                    first->info.duration_s);
}

aft_status aft_record_orient(aft_record *record, aft_error *error)
{
    for (int i = 0; i < record->channel_count; i++)
        if (!aft_direction_is_known(record->channels[i].direction))
            AFT_TRY(assume_direction(record, &record->channels[i], error));
    AFT_TRY(check_distinct(record, error));

    const aft_channel *horizontals[AFT_AXIS_COUNT];
    int horizontal_count = 0;
    for (int i = 0; i < record->channel_count; i++) {
        const aft_channel *channel = &record->channels[i];
        AFT_TRY(compare_sampling(record, &record->channels[0], channel, error));
        if (channel->direction.z == 0)
            horizontals[horizontal_count++] = channel;
        else
            AFT_TRY(project(record, channel, error));
    }
    if (horizontal_count == 2)
        return solve_pair(record, horizontals, error);
    return horizontal_count == 1 ? project(record, horizontals[0], error) : AFT_OK;
}
