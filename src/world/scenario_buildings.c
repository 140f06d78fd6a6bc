/* The scenario's `buildings` section. */
#include "world/scenario.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define THINNEST_BOX_M 0.001
#define ROUNDING_M 1e-9

enum { MAX_BUILDINGS = 5000 };

static const aft_range fragment_size_range = {0.001, 1000, "m"};
static const aft_range storey_height_range = {2.4, 6, "m"};
static const aft_range overhang_range = {0, 0.5, "m"};
static const aft_range wall_thickness_range = {0.1, 1, "m"};

/* Tells a word that later versions will take from a mere misspelling. */
static aft_status refuse_planned(aft_field field, const char *const *planned, const char *cure)
{
    for (; field.value && *planned; planned++)
        if (strcasecmp(field.value->text, *planned) == 0)
            return aft_field_fail(field, "%s '%s' is not supported in this version; %s", field.key,
                                  *planned, cure);
    return AFT_OK;
}

static aft_status read_type(aft_field type)
{
    AFT_TRY(refuse_planned(type, (const char *const[]){"stone", "timber", "concrete", NULL},
                           "use brick, or 'boxes' of that 'material'"));
    int choice = 0;
    return aft_field_choice(type, (const char *const[]){"brick", NULL}, &choice);
}

static aft_status read_footprint(aft_scenario_building *building, aft_field footprint)
{
    AFT_TRY(aft_field_list(footprint, AFT_MAX_FOOTPRINT_CORNERS));
    const int count = aft_field_count(footprint);
    building->footprint_m = AFT_NEW(aft_vec2, (size_t)count);
    if (!building->footprint_m)
        return aft_fail_memory(footprint.error);
    for (int i = 0; i < count; i++) {
        double corner_m[2] = {0};
        AFT_TRY(aft_field_point(aft_field_item(footprint, i), 2, 2, corner_m));
        building->footprint_m[i] = (aft_vec2){corner_m[0], corner_m[1]};
    }
    building->def.footprint_m = building->footprint_m;
    building->def.corner_count = count;
    return aft_field_blame(footprint,
                           aft_footprint_check(building->footprint_m, count, footprint.error));
}

static aft_status read_house_form(aft_building_def *def, aft_field item)
{
    static const char *const roofs[] = {"pitched", "flat", NULL};
    int roof = (int)def->roof;
    int64_t storeys = def->storeys;
    AFT_TRY(aft_field_choice(aft_field_find(item, "roof"), roofs, &roof));
    AFT_TRY(aft_field_integer(aft_field_find(item, "storeys"), 1, AFT_MAX_STOREYS, &storeys));
    def->roof = (aft_roof)roof;
    def->storeys = (int)storeys;
    AFT_TRY(aft_field_number(aft_field_find(item, "storey_height"), storey_height_range,
                             &def->storey_height_m));
    AFT_TRY(aft_field_number(aft_field_find(item, "overhang"), overhang_range, &def->overhang_m));
    return aft_field_number(aft_field_find(item, "wall_thickness"), wall_thickness_range,
                            &def->wall_thickness_m);
}

static aft_status read_house(aft_scenario_building *building, aft_field item)
{
    building->def.kind = AFT_BUILDING_BRICK_HOUSE;
    AFT_TRY(read_type(aft_field_find(item, "type")));
    const aft_field footprint = aft_field_find(item, "footprint");
    if (!footprint.value)
        return aft_field_fail(item, "the building has no shape; give it a 'footprint' or 'boxes'");
    if (building->def.position_m.z < 0)
        return aft_field_fail(aft_field_find(item, "position"),
                              "position: the house would be under the ground; raise z to 0");
    AFT_TRY(read_house_form(&building->def, item));
    return read_footprint(building, footprint);
}

static aft_status read_box(aft_field item, double lift_m, aft_box *box)
{
    AFT_TRY(aft_field_mapping(item, (const char *const[]){"min", "max", NULL}));
    const aft_field min = aft_field_find(item, "min");
    const aft_field max = aft_field_find(item, "max");
    if (!min.value || !max.value)
        return aft_field_fail(item, "the box has no '%s'; write {min: [x, y, z], max: [x, y, z]}",
                              min.value ? "max" : "min");
    double min_m[3] = {0};
    double max_m[3] = {0};
    AFT_TRY(aft_field_point(min, 3, 3, min_m));
    AFT_TRY(aft_field_point(max, 3, 3, max_m));
    for (int axis = 0; axis < 3; axis++)
        if (max_m[axis] - min_m[axis] < THINNEST_BOX_M - ROUNDING_M)
            return aft_field_fail(item,
                                  "the box is flat or inside out, with %c from %g to %g; make "
                                  "'max' at least %g m more than 'min'",
                                  "xyz"[axis], min_m[axis], max_m[axis], THINNEST_BOX_M);
    if (min_m[2] + lift_m < -ROUNDING_M)
        return aft_field_fail(item, "the box reaches %g m under the ground; raise it to z = 0",
                              -(min_m[2] + lift_m));
    *box = (aft_box){{min_m[0], min_m[1], min_m[2]}, {max_m[0], max_m[1], max_m[2]}};
    return AFT_OK;
}

static aft_status read_boxes(aft_scenario_building *building, aft_field item)
{
    static const char *const house_keys[] = {"footprint",      "type", "storeys",  "storey_height",
                                             "wall_thickness", "roof", "overhang", NULL};
    AFT_TRY(aft_field_forbid(item, house_keys,
                             "belongs to a generated house, not to 'boxes'; remove one of them"));
    const aft_field boxes = aft_field_find(item, "boxes");
    AFT_TRY(aft_field_list(boxes, AFT_MAX_BOXES));
    const int count = aft_field_count(boxes);
    if (count == 0)
        return aft_field_fail(boxes, "boxes: the list is empty; add {min: [...], max: [...]}");
    building->boxes_m = AFT_NEW(aft_box, (size_t)count);
    if (!building->boxes_m)
        return aft_fail_memory(item.error);
    for (int i = 0; i < count; i++)
        AFT_TRY(
            read_box(aft_field_item(boxes, i), building->def.position_m.z, &building->boxes_m[i]));
    building->def.kind = AFT_BUILDING_BOXES;
    building->def.boxes_m = building->boxes_m;
    building->def.box_count = count;
    return AFT_OK;
}

static aft_status read_fragmentation(aft_building_def *def, aft_field item)
{
    const aft_field count = aft_field_find(item, "fragments");
    const aft_field size = aft_field_find(item, "fragment_size");
    if (count.value && size.value)
        return aft_field_fail(size, "'fragment_size' and 'fragments' both set how finely it "
                                    "breaks; remove one");
    int64_t fragment_count = 0;
    AFT_TRY(aft_field_integer(count, 1, AFT_MAX_FRAGMENTS, &fragment_count));
    def->fragment_count = (int)fragment_count;
    return aft_field_number(size, fragment_size_range, &def->fragment_size_m);
}

static aft_status read_siting(aft_building_def *def, aft_field item)
{
    const aft_field foundation = aft_field_find(item, "foundation");
    int choice = (int)def->foundation;
    AFT_TRY(
        refuse_planned(foundation, (const char *const[]){"outline", NULL}, "use contact or none"));
    AFT_TRY(aft_field_choice(foundation, (const char *const[]){"contact", "none", NULL}, &choice));
    def->foundation = (aft_foundation)choice;

    double position_m[3] = {0};
    AFT_TRY(aft_field_point(aft_field_find(item, "position"), 2, 3, position_m));
    def->position_m = (aft_vec3){position_m[0], position_m[1], position_m[2]};
    return AFT_OK;
}

static aft_status read_code(aft_building_def *def, aft_field code)
{
    static const char *const codes[] = {"pre", "low", "moderate", "high", NULL};
    int choice = (int)def->code;
    AFT_TRY(aft_field_choice(code, codes, &choice));
    def->code = (aft_code_level)choice;
    return AFT_OK;
}

static aft_status read_name(aft_scenario *scenario, size_t index, aft_field field)
{
    aft_scenario_building *buildings = scenario->buildings.items;
    char *name = buildings[index].def.name;
    snprintf(name, AFT_NAME_SIZE, "building%zu", index + 1);
    AFT_TRY(aft_field_name(field, name));
    for (size_t i = 0; i < index; i++)
        if (strcmp(buildings[i].def.name, name) == 0)
            return aft_field_fail(field, "the building on line %d is also named '%s'; rename one",
                                  buildings[i].line, name);
    return AFT_OK;
}

static aft_status check_keys(aft_field item)
{
    static const char *const keys[] = {"name",
                                       "type",
                                       "code",
                                       "footprint",
                                       "storeys",
                                       "storey_height",
                                       "wall_thickness",
                                       "roof",
                                       "fragments",
                                       "fragment_size",
                                       "material",
                                       "position",
                                       "foundation",
                                       "boxes",
                                       "mesh",
                                       "units",
                                       "up",
                                       "overhang",
                                       NULL};
    AFT_TRY(aft_field_mapping(item, keys));
    return aft_field_forbid(item, (const char *const[]){"mesh", "units", "up", NULL},
                            "is for imported meshes, which are not supported in this version; "
                            "use 'footprint' or 'boxes'");
}

static aft_status read_building(aft_scenario *scenario, aft_field item)
{
    AFT_TRY(check_keys(item));
    const size_t index = scenario->buildings.count;
    const aft_scenario_building blank = {.def = aft_building_default(), .line = item.line};
    if (!aft_array_push(&scenario->buildings, blank))
        return aft_fail_memory(item.error);

    aft_scenario_building *building = &scenario->buildings.items[index];
    aft_building_def *def = &building->def;
    def->material = scenario->materials.items[AFT_BASE_BRICK];
    def->timber = scenario->materials.items[AFT_BASE_TIMBER];
    def->lintel = scenario->materials.items[AFT_BASE_CONCRETE];
    AFT_TRY(read_name(scenario, index, aft_field_find(item, "name")));
    AFT_TRY(aft_scenario_find_material(scenario, aft_field_find(item, "material"), &def->material));
    AFT_TRY(read_code(def, aft_field_find(item, "code")));
    AFT_TRY(read_siting(def, item));
    AFT_TRY(read_fragmentation(def, item));
    return aft_field_find(item, "boxes").value ? read_boxes(building, item)
                                               : read_house(building, item);
}

aft_status aft_scenario_read_buildings(aft_scenario *scenario, aft_field buildings)
{
    AFT_TRY(aft_field_list(buildings, MAX_BUILDINGS));
    if (aft_field_count(buildings) == 0)
        return aft_field_fail(buildings, "there is nothing to shake; list some 'buildings'");
    int fragment_count = 0;
    for (int i = 0; i < aft_field_count(buildings); i++) {
        const aft_field item = aft_field_item(buildings, i);
        AFT_TRY(read_building(scenario, item));
        fragment_count += scenario->buildings.items[i].def.fragment_count;
        if (fragment_count > AFT_MAX_FRAGMENTS)
            return aft_field_fail(
                aft_field_find(item, "fragments"),
                "fragments: the buildings so far ask for %d; keep the total to %d", fragment_count,
                AFT_MAX_FRAGMENTS);
    }
    return AFT_OK;
}
