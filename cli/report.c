#include "report.h"

#include <aftershock/run.h>
#include <aftershock/run_file.h>

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_BUILDINGS_SHOWN = 10 };

/* Neither can fail, since the structs are initialised and the building exists. */
static aft_summary summary_of(const aft_simulation *simulation)
{
    aft_summary summary = AFT_SUMMARY_INIT;
    aft_simulation_summary(simulation, &summary, NULL);
    return summary;
}

static aft_building_summary building_of(const aft_simulation *simulation, int index)
{
    aft_building_summary building = AFT_BUILDING_SUMMARY_INIT;
    aft_simulation_building(simulation, index, &building, NULL);
    return building;
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static void report_record(const aft_summary *summary)
{
    if (summary->record_file_count == 0) {
        fputs("Record     none: the ground is still\n", stderr);
        return;
    }
    for (int i = 0; i < summary->record_file_count; i++)
        fprintf(stderr, "%-10s %s\n", i == 0 ? "Record" : "", summary->record_files[i]);
    fprintf(stderr, "           %.2f s long, strong from %.2f to %.2f s\n",
            summary->record_duration_s, summary->strong_start_s, summary->strong_end_s);
    if (summary->record_scale == 1)
        fprintf(stderr, "Scaling    none: horizontal peak %.3g g\n", summary->pga_g);
    else
        fprintf(stderr, "Scaling    scaled by %.4g to a horizontal peak of %.3g g\n",
                summary->record_scale, summary->pga_g);
}

static void report_buildings(const aft_simulation *simulation, int count,
                             void (*report)(const aft_building_summary *))
{
    for (int i = 0; i < count && i < MAX_BUILDINGS_SHOWN; i++) {
        const aft_building_summary building = building_of(simulation, i);
        report(&building);
    }
    if (count > MAX_BUILDINGS_SHOWN)
        fprintf(stderr, "           and %d more, in summary.json\n", count - MAX_BUILDINGS_SHOWN);
}

static void report_build(const aft_building_summary *building)
{
    fprintf(stderr, "Building   %s: %d fragment%s, %.4g t, ", building->name,
            building->fragment_count, plural(building->fragment_count), building->mass_kg / 1000);
    if (building->period_s > 0)
        fprintf(stderr, "first period %.3g s\n", building->period_s);
    else
        fputs("unsupported\n", stderr);
}

static void report_damage(const aft_building_summary *building)
{
    fprintf(stderr, "Damage     %s: %s; peak drift %.3f%%, %.0f%% of its mass fallen\n",
            building->name, building->damage_state, 100 * building->peak_drift,
            100 * building->fallen_fraction);
}

void aft_cli_report_setup(const aft_simulation *simulation)
{
    const aft_summary summary = summary_of(simulation);
    report_record(&summary);
    for (int i = 0; i < summary.warning_count; i++)
        fprintf(stderr, "Warning    %s\n", summary.warnings[i]);
    report_buildings(simulation, summary.building_count, report_build);
    fprintf(stderr,
            "Solver     %s kernel on %d thread%s; %d bond%s, step %.3g ms, seed %" PRId64 "\n",
            summary.kernel, summary.thread_count, plural(summary.thread_count), summary.bond_count,
            plural(summary.bond_count), 1000 * summary.time_step_s, summary.seed);
}

void aft_cli_report_outcome(const aft_simulation *simulation)
{
    const aft_summary summary = summary_of(simulation);
    fprintf(stderr, "Simulated  %.2f s, ending %s; %d bond%s cracked and %d parted\n",
            summary.simulated_s, summary.at_rest ? "at rest" : "before rest", summary.cracked_count,
            plural(summary.cracked_count), summary.parted_count);
    fprintf(stderr, "Speed      real-time factor %.2f; %.2f in the worst second",
            summary.realtime_factor, summary.worst_second_realtime_factor);
    if (summary.strong_part_realtime_factor > 0)
        fprintf(stderr, "; %.2f over the strong part", summary.strong_part_realtime_factor);
    fputc('\n', stderr);
    report_buildings(simulation, summary.building_count, report_damage);
}

void aft_cli_report_files(const char *folder)
{
    fprintf(stderr, "Files      in %s:", folder);
    for (const char *const *name = aft_run_output_names(); *name; name++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, *name);
        if (access(path, F_OK) == 0)
            fprintf(stderr, " %s", *name);
    }
    fputc('\n', stderr);
}

void aft_cli_report_kept(const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, AFT_RUN_FILE_NAME);
    aft_run_file *file;
    if (aft_run_file_open(path, &file, NULL) != AFT_OK)
        return;
    const int count = aft_run_file_frame_count(file);
    if (count > 0)
        fprintf(stderr,
                "Kept       %d frame%s, up to %.2f s, in %s and probes.csv\n"
                "           `aftershock render %s` draws them\n",
                count, plural(count), (count - 1) / aft_run_file_fps(file), path, folder);
    aft_run_file_close(file);
}
