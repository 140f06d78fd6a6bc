#include "building/generators.h"
#include "building/joints.h"

#define DEFAULT_SIZE_M 0.4
#define DEFAULT_MOST_FRAGMENTS 5000.0
#define SURVEY_SIZE_M 1.5

/* A building's shape, from which it can be cut at any size. */
typedef struct design {
    const aft_building_def *def;
    aft_plan plan;
    aft_boxes boxes;
    aft_random random;
} design;

aft_building_def aft_building_default(void)
{
    return (aft_building_def){.material = aft_material_builtin(AFT_BASE_BRICK),
                              .timber = aft_material_builtin(AFT_BASE_TIMBER),
                              .lintel = aft_material_builtin(AFT_BASE_CONCRETE),
                              .storeys = 2,
                              .storey_height_m = 3};
}

static void keep_fragments(aft_structure *structure, size_t count)
{
    while (structure->fragments.count > count)
        aft_polyhedron_free(&structure->fragments.items[--structure->fragments.count].shape);
}

/* Replaces the last building's fragments. */
static aft_status cut(aft_structure *structure, const design *shape, double size_m, double stretch)
{
    aft_building *building = &structure->buildings.items[structure->buildings.count - 1];
    keep_fragments(structure, (size_t)building->first_fragment);
    aft_cutter cutter = {
        .structure = structure, .random = shape->random, .size_m = size_m, .stretch = stretch};
    if (shape->def->kind == AFT_BUILDING_BOXES)
        aft_generate_boxes(&cutter, shape->def, &shape->boxes);
    else
        aft_generate_house(&cutter, shape->def, &shape->plan);

    building->fragment_count = (int)structure->fragments.count - building->first_fragment;
    building->mass_kg = 0;
    building->bounds_m = AFT_BOX_EMPTY;
    for (size_t i = (size_t)building->first_fragment; i < structure->fragments.count; i++) {
        const aft_fragment *fragment = &structure->fragments.items[i];
        building->mass_kg += fragment->mass_kg;
        building->bounds_m =
            aft_box_union(building->bounds_m, aft_polyhedron_bounds(&fragment->shape));
    }
    return cutter.status;
}

/* The volume that the fragment size is measured against. A house's comes from a coarse cut. */
static aft_status survey(aft_structure *structure, const design *shape, double *volume_m3)
{
    *volume_m3 = 0;
    for (size_t i = 0; i < shape->boxes.count; i++)
        *volume_m3 += aft_box_volume(shape->boxes.items[i]);
    if (shape->def->kind == AFT_BUILDING_BOXES)
        return AFT_OK;
    AFT_TRY(cut(structure, shape, SURVEY_SIZE_M, 1));
    *volume_m3 = structure->buildings.items[structure->buildings.count - 1].mass_kg /
                 shape->def->material.density_kg_m3;
    return AFT_OK;
}

/* Courses and openings make the count a ragged function of the size, so blocks are stretched until
 * it is near enough. */
static aft_status cut_to_count(aft_structure *structure, const design *shape, double size_m,
                               double count)
{
    const aft_building *building = &structure->buildings.items[structure->buildings.count - 1];
    double stretch = 1, best_stretch = 1, best_miss = INFINITY;
    for (int attempt = 0; attempt < 6; attempt++) {
        AFT_TRY(cut(structure, shape, size_m, stretch));
        const double ratio = building->fragment_count / count;
        if (fabs(ratio - 1) < 0.02)
            return AFT_OK;
        if (fabs(ratio - 1) < best_miss) {
            best_miss = fabs(ratio - 1);
            best_stretch = stretch;
        }
        stretch = aft_clamp(stretch * ratio, 0.6, 2);
    }
    return cut(structure, shape, size_m, best_stretch);
}

static aft_status fracture(aft_structure *structure, const design *shape, aft_error *error)
{
    const aft_building_def *def = shape->def;
    const size_t before = structure->fragments.count;
    double volume_m3;
    aft_status status = survey(structure, shape, &volume_m3);
    double count = def->fragment_count;
    if (count == 0 && def->fragment_size_m > 0)
        count = aft_max(1, volume_m3 / pow(def->fragment_size_m, 3));
    else if (count == 0)
        count = aft_clamp(volume_m3 / pow(DEFAULT_SIZE_M, 3), 1, DEFAULT_MOST_FRAGMENTS);

    const double total = (double)before + aft_max(count, (double)shape->boxes.count);
    if (status == AFT_OK && total <= AFT_MAX_FRAGMENTS)
        status = cut_to_count(structure, shape, cbrt(volume_m3 / count), count);
    if (status == AFT_ERROR_SYSTEM)
        return aft_fail_memory(error);
    if (status != AFT_OK || total > AFT_MAX_FRAGMENTS)
        return aft_fail(error, AFT_ERROR_INPUT,
                        "building '%s' takes the scene past the limit of %d fragments; ask for "
                        "fewer fragments, or a larger fragment_size",
                        def->name, AFT_MAX_FRAGMENTS);
    if (structure->fragments.count == before)
        return aft_fail(error, AFT_ERROR_INPUT,
                        "building '%s' has no volume; give its sizes in metres", def->name);
    return AFT_OK;
}

aft_status aft_structure_add(aft_structure *structure, const aft_building_def *def, uint64_t seed,
                             aft_error *error)
{
    aft_building building = {.def = *def, .first_fragment = (int)structure->fragments.count};
    building.def.footprint_m = NULL;
    building.def.boxes_m = NULL;
    building.def.corner_count = building.def.box_count = 0;
    design shape = {.def = def, .random = aft_random_stream(seed, structure->buildings.count)};
    if (!aft_array_push(&structure->buildings, building))
        return aft_fail_memory(error);

    aft_status status;
    if (def->kind == AFT_BUILDING_BOXES)
        status = aft_separate_boxes(def, &shape.boxes) ? AFT_OK : aft_fail_memory(error);
    else
        status = aft_plan_create(def, &shape.plan, error);
    if (status == AFT_OK)
        status = fracture(structure, &shape, error);
    if (status != AFT_OK) {
        keep_fragments(structure, (size_t)building.first_fragment);
        structure->buildings.count--;
    }
    aft_plan_free(&shape.plan);
    free(shape.boxes.items);
    return status;
}

aft_status aft_structure_create_model(const aft_structure *structure, double ground_friction,
                                      aft_tasks *tasks, aft_model **model, aft_error *error)
{
    aft_body_def *bodies = AFT_NEW(aft_body_def, structure->fragments.count);
    if (!bodies)
        return aft_fail_memory(error);
    for (size_t i = 0; i < structure->fragments.count; i++) {
        const aft_fragment *fragment = &structure->fragments.items[i];
        const aft_material *material = aft_fragment_material(structure, fragment);
        bodies[i] =
            (aft_body_def){&fragment->shape, fragment->density_kg_m3, material->young_modulus_pa,
                           material->friction, fragment->building};
    }
    const aft_model_def def = {.bodies = bodies,
                               .bonds = structure->bonds.items,
                               .body_count = (int)structure->fragments.count,
                               .bond_count = (int)structure->bonds.count,
                               .group_count = (int)structure->buildings.count,
                               .ground_friction = ground_friction};
    const aft_status status = aft_model_create(&def, tasks, model, error);
    free(bodies);
    return status;
}

int aft_structure_nearest(const aft_structure *structure, aft_vec3 point_m, double *distance_m)
{
    int nearest = -1;
    *distance_m = INFINITY;
    for (size_t i = 0; i < structure->fragments.count; i++) {
        const double to_it_m =
            aft_polyhedron_distance(&structure->fragments.items[i].shape, point_m);
        if (to_it_m < *distance_m) {
            *distance_m = to_it_m;
            nearest = (int)i;
        }
    }
    return nearest;
}

void aft_structure_free(aft_structure *structure)
{
    keep_fragments(structure, 0);
    free(structure->buildings.items);
    free(structure->fragments.items);
    free(structure->bonds.items);
    *structure = (aft_structure){0};
}
