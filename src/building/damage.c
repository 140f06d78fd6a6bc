#include "building/damage.h"

#include "building/plan.h"

#define ON_LEVEL_M 1e-6
#define COLLAPSED_FRACTION 0.25
#define GREATEST_DROP_M 1.5 /* that counts as fallen, without storeys */

/* Storey drifts for slight, moderate, extensive and complete damage, by code level, from the Hazus
 * earthquake manual. It lists unreinforced masonry at the two lowest levels only. */
static const double unreinforced_masonry[4][4] = {{0.0024, 0.0048, 0.012, 0.028},
                                                  {0.003, 0.006, 0.015, 0.035},
                                                  {0.003, 0.006, 0.015, 0.035},
                                                  {0.003, 0.006, 0.015, 0.035}};
static const double concrete_frame[4][4] = {{0.004, 0.0064, 0.016, 0.04},
                                            {0.005, 0.008, 0.02, 0.05},
                                            {0.005, 0.0087, 0.0233, 0.06},
                                            {0.005, 0.01, 0.03, 0.08}};
static const double light_timber[4][4] = {{0.0032, 0.0079, 0.0245, 0.06},
                                          {0.004, 0.0099, 0.0306, 0.075},
                                          {0.004, 0.0099, 0.0306, 0.075},
                                          {0.004, 0.012, 0.04, 0.1}};

static aft_damage_state grade(const aft_building_def *def, const aft_damage *damage)
{
    if (damage->fallen_fraction >= COLLAPSED_FRACTION)
        return AFT_DAMAGE_COLLAPSED;
    const double *thresholds = unreinforced_masonry[def->code];
    if (def->material.base == AFT_BASE_CONCRETE)
        thresholds = concrete_frame[def->code];
    if (def->material.base == AFT_BASE_TIMBER)
        thresholds = light_timber[def->code];
    int state = AFT_DAMAGE_NONE;
    while (state < AFT_DAMAGE_COMPLETE && damage->peak_drift >= thresholds[state])
        state++;
    return (aft_damage_state)state;
}

/* The walls' mean displacement at the base and at the top of each storey. */
typedef struct levels {
    int storeys;
    double z_m[AFT_MAX_STOREYS + 1];
    aft_vec3 moment_kg_m[AFT_MAX_STOREYS + 1];
    double mass_kg[AFT_MAX_STOREYS + 1];
} levels;

static void add_to_levels(levels *gauge, const aft_fragment *fragment, aft_pose pose)
{
    if (fragment->part == AFT_PART_FLOOR || fragment->part == AFT_PART_ROOF)
        return;
    for (int level = 0; level <= gauge->storeys; level++) {
        const double z_m = gauge->z_m[level];
        const double inside_m = z_m + (level ? -ON_LEVEL_M : ON_LEVEL_M);
        if (inside_m < fragment->bottom_m || inside_m > fragment->top_m)
            continue;
        const aft_vec3 arm_m = {0, 0, z_m - fragment->centroid_m.z};
        gauge->moment_kg_m[level] = aft_add_scaled(
            gauge->moment_kg_m[level], aft_pose_displacement(pose, arm_m), fragment->mass_kg);
        gauge->mass_kg[level] += fragment->mass_kg;
    }
}

static void update_drift(aft_damage *damage, const levels *gauge)
{
    aft_vec3 below_m = aft_scale(gauge->moment_kg_m[0], 1 / gauge->mass_kg[0]);
    const aft_vec3 base_m = below_m;
    for (int level = 1; level <= gauge->storeys && gauge->mass_kg[level] > 0; level++) {
        const aft_vec3 here_m = aft_scale(gauge->moment_kg_m[level], 1 / gauge->mass_kg[level]);
        const double storey_m = gauge->z_m[level] - gauge->z_m[level - 1];
        const double height_m = gauge->z_m[level] - gauge->z_m[0];
        const double drift = hypot(here_m.x - below_m.x, here_m.y - below_m.y) / storey_m;
        damage->peak_drift = aft_max(damage->peak_drift, drift);
        damage->roof_drift =
            (aft_vec2){(here_m.x - base_m.x) / height_m, (here_m.y - base_m.y) / height_m};
        below_m = here_m;
    }
}

/* Takes the mass as spread along the fragment's height, so that a toppled pillar counts. */
static double fallen_mass_kg(const aft_fragment *fragment, aft_pose pose, double drop_m)
{
    const aft_quat q = pose.rotation;
    const double spread_m = 2 * (q.x * q.x + q.y * q.y) * (fragment->top_m - fragment->bottom_m);
    const double beyond_m = -pose.displacement_m.z - drop_m;
    return fragment->mass_kg * aft_clamp(0.5 + beyond_m / aft_max(spread_m, ON_LEVEL_M), 0, 1);
}

void aft_damage_update(aft_damage *damage, const aft_structure *structure, int building,
                       const aft_pose *poses)
{
    const aft_building *whole = &structure->buildings.items[building];
    const bool storeyed = whole->def.kind != AFT_BUILDING_BOXES;
    const double height_m = whole->bounds_m.max.z - whole->bounds_m.min.z;
    const double storey_m = storeyed ? whole->def.storey_height_m : height_m;
    const double drop_m = storeyed ? storey_m / 2 : aft_min(height_m / 2, GREATEST_DROP_M);
    levels gauge = {.storeys = storeyed ? whole->def.storeys : 1};
    for (int level = 0; level <= gauge.storeys; level++)
        gauge.z_m[level] =
            whole->bounds_m.min.z +
            (storeyed ? aft_on_course_m(&whole->def, level * storey_m) : level * storey_m);

    double fallen_kg = 0;
    for (int i = whole->first_fragment; i < whole->first_fragment + whole->fragment_count; i++) {
        add_to_levels(&gauge, &structure->fragments.items[i], poses[i]);
        fallen_kg += fallen_mass_kg(&structure->fragments.items[i], poses[i], drop_m);
    }
    update_drift(damage, &gauge);
    damage->fallen_fraction = fallen_kg / whole->mass_kg;
    damage->state = grade(&whole->def, damage);
}

const char *aft_damage_state_name(aft_damage_state state)
{
    static const char *const names[] = {"none",      "slight",   "moderate",
                                        "extensive", "complete", "collapsed"};
    return names[state];
}
