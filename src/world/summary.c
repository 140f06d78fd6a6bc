/* What a simulation reports, as structs and as JSON. docs/outputs.md explains each key. */
#include "world/simulation.h"

#include "world/c_locale.h"
#include "world/sized.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>

enum { SUMMARY_FORMAT = 1, SIGNIFICANT_DIGITS = 12 };

static aft_summary summarize(const aft_simulation *simulation)
{
    const aft_scenario *scenario = simulation->scenario;
    const aft_solver_report report = aft_solver_summarize(simulation->solver);
    return (aft_summary){.size = sizeof(aft_summary),
                         .seed = (int64_t)simulation->seed,
                         .kernel = aft_solver_kernel_name(simulation->solver),
                         .thread_count = aft_tasks_thread_count(simulation->tasks),
                         .building_count = (int)simulation->structure.buildings.count,
                         .fragment_count = (int)simulation->structure.fragments.count,
                         .bond_count = (int)simulation->structure.bonds.count,
                         .time_step_s = aft_model_time_step_s(simulation->model),
                         .preparation_s = simulation->preparation_s,
                         .warnings = (const char *const *)simulation->warnings.items,
                         .warning_count = (int)simulation->warnings.count,
                         .record_file_count = (int)scenario->ground_paths.count,
                         .record_files = (const char *const *)scenario->ground_paths.items,
                         .record_duration_s = aft_ground_motion_duration_s(&scenario->ground),
                         .record_scale =
                             scenario->ground_paths.count > 0 ? scenario->ground.scale : 1,
                         .pga_g = scenario->ground.pga_m_s2 / AFT_GRAVITY_M_S2,
                         .strong_start_s = scenario->ground.strong_start_s,
                         .strong_end_s = scenario->ground.strong_end_s,
                         .simulated_s = simulation->time_s,
                         .state_hash = aft_solver_hash(simulation->solver),
                         .peak_speed_m_s = report.peak_speed_m_s,
                         .cracked_count = report.cracked_count,
                         .parted_count = report.parted_count,
                         .at_rest = report.at_rest,
                         .realtime_factor = aft_pace_overall(&simulation->pace),
                         .worst_second_realtime_factor = aft_pace_worst_second(&simulation->pace),
                         .strong_part_realtime_factor = aft_pace_strong_part(&simulation->pace)};
}

aft_status aft_simulation_summary(const aft_simulation *simulation, aft_summary *summary,
                                  aft_error *error)
{
    const aft_summary whole = summarize(simulation);
    return AFT_SIZED_WRITE(summary, &whole, error);
}

static aft_building_summary summarize_building(const aft_simulation *simulation, int index)
{
    const aft_building *building = &simulation->structure.buildings.items[index];
    const aft_damage damage = aft_simulation_damage(simulation, index);
    return (aft_building_summary){.size = sizeof(aft_building_summary),
                                  .name = building->def.name,
                                  .damage_state = aft_damage_state_name(damage.state),
                                  .mass_kg = building->mass_kg,
                                  .period_s = aft_model_period_s(simulation->model, index),
                                  .peak_drift = damage.peak_drift,
                                  .fallen_fraction = damage.fallen_fraction,
                                  .fragment_count = building->fragment_count};
}

aft_status aft_simulation_building(const aft_simulation *simulation, int building,
                                   aft_building_summary *summary, aft_error *error)
{
    const int count = (int)simulation->structure.buildings.count;
    if (building < 0 || building >= count)
        return aft_fail(error, AFT_ERROR_INPUT, "the scenario has %d buildings, and no building %d",
                        count, building);
    const aft_building_summary whole = summarize_building(simulation, building);
    return AFT_SIZED_WRITE(summary, &whole, error);
}

/* From Linux's own count: getrusage would report the larger peak of whatever launched us. */
static double peak_memory_mb(void)
{
    static const char label[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "re");
    if (!status)
        return 0;
    double kibibytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0)
            kibibytes = strtod(line + strlen(label), NULL);
    fclose(status);
    return kibibytes * 1024 / 1e6;
}

/* A value of NULL, which Jansson gives when it fails, makes its whole object NULL. */
typedef struct member {
    const char *key;
    json_t *value;
} member;

static json_t *object_of(const member *members, size_t count)
{
    json_t *object = json_object();
    int failures = 0;
    for (size_t i = 0; i < count; i++)
        failures += json_object_set_new(object, members[i].key, members[i].value) != 0;
    if (failures == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *with_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *measured(double value)
{
    return value > 0 ? number(value) : json_null();
}

static json_t *buildings_json(const aft_simulation *simulation)
{
    json_t *array = json_array();
    for (size_t i = 0; i < simulation->structure.buildings.count; i++) {
        const aft_building_summary building = summarize_building(simulation, (int)i);
        const member members[] = {
            {"name", json_string(building.name)},
            {"fragments", json_integer(building.fragment_count)},
            {"mass_kg", number(building.mass_kg)},
            {"period_s", number(building.period_s)},
            {"peak_drift", number(building.peak_drift)},
            {"fallen_fraction", number(building.fallen_fraction)},
            {"damage_state", json_string(building.damage_state)},
        };
        array = with_item(array, object_of(members, AFT_COUNT_OF(members)));
    }
    return array;
}

static json_t *ground_json(const aft_summary *summary)
{
    const member members[] = {
        {"duration_s", number(summary->record_duration_s)},
        {"scale", number(summary->record_scale)},
        {"pga_g", number(summary->pga_g)},
        {"strong_start_s", number(summary->strong_start_s)},
        {"strong_end_s", number(summary->strong_end_s)},
    };
    return object_of(members, AFT_COUNT_OF(members));
}

static json_t *energy_json(aft_energy energy)
{
    const member members[] = {
        {"ground_work_j", number(energy.ground_work_j)},
        {"gravity_work_j", number(energy.gravity_work_j)},
        {"kinetic_j", number(energy.kinetic_j)},
        {"strain_j", number(energy.strain_j)},
        {"damping_j", number(energy.damping_j)},
        {"friction_j", number(energy.friction_j)},
        {"fracture_j", number(energy.fracture_j)},
        {"imbalance_j", number(energy.imbalance_j)},
        {"peak_created_fraction", number(energy.peak_created_fraction)},
    };
    return object_of(members, AFT_COUNT_OF(members));
}

static json_t *summary_json(const aft_simulation *simulation, double penetration_m)
{
    const aft_summary summary = summarize(simulation);
    const member members[] = {
        {"format", json_integer(SUMMARY_FORMAT)},
        {"version", json_string(AFT_VERSION)},
        {"seed", json_integer(summary.seed)},
        {"fps", number(simulation->scenario->fps)},
        {"simulated_s", number(summary.simulated_s)},
        {"at_rest", json_boolean(summary.at_rest)},
        {"state_hash", json_sprintf("%016" PRIx64, summary.state_hash)},
        {"fragments", json_integer(summary.fragment_count)},
        {"bonds", json_integer(summary.bond_count)},
        {"cracked_bonds", json_integer(summary.cracked_count)},
        {"parted_bonds", json_integer(summary.parted_count)},
        {"peak_speed_m_s", number(summary.peak_speed_m_s)},
        {"penetration_p99_m", number(penetration_m)},
        {"buildings", buildings_json(simulation)},
        {"victims", json_array()},
        {"ground", ground_json(&summary)},
        {"energy", energy_json(aft_solver_summarize(simulation->solver).energy)},
        {"kernel", json_string(summary.kernel)},
        {"threads", json_integer(summary.thread_count)},
        {"time_step_s", number(summary.time_step_s)},
        {"realtime_factor", measured(summary.realtime_factor)},
        {"worst_second_realtime_factor", measured(summary.worst_second_realtime_factor)},
        {"strong_part_realtime_factor", measured(summary.strong_part_realtime_factor)},
        {"preparation_s", number(summary.preparation_s)},
        {"peak_memory_mb", measured(peak_memory_mb())},
    };
    return object_of(members, AFT_COUNT_OF(members));
}

/* Ends with a newline, and comes from our own allocator rather than Jansson's. */
static char *json_text(const json_t *json)
{
    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS);
    const size_t size = json_dumpb(json, NULL, 0, flags);
    char *text = size > 0 ? AFT_NEW(char, size + 2) : NULL;
    if (text) {
        json_dumpb(json, text, size, flags);
        text[size] = '\n';
    }
    return text;
}

aft_status aft_simulation_summary_json(aft_simulation *simulation, const char **json,
                                       aft_error *error)
{
    if (!simulation->summary_json) {
        double penetration_m = 0;
        AFT_TRY(aft_solver_overlap_m(simulation->solver, 0.99, &penetration_m, error));
        locale_t host_locale = aft_c_locale_enter();
        json_t *root = summary_json(simulation, penetration_m);
        simulation->summary_json = root ? json_text(root) : NULL;
        json_decref(root);
        aft_c_locale_leave(host_locale);
    }
    *json = simulation->summary_json;
    return *json ? AFT_OK : aft_fail_memory(error);
}
