/* Damage states, from constructed poses. */
#include "building/damage.h"
#include "check.h"
#include "houses.h"

typedef struct scene {
    aft_structure structure;
    aft_pose *poses;
} scene;

static scene at_rest(const aft_building_def *def)
{
    scene made = {.structure = build(def, 1)};
    made.poses = AFT_NEW(aft_pose, made.structure.fragments.count);
    for (size_t i = 0; i < made.structure.fragments.count; i++)
        made.poses[i].rotation.w = 1;
    return made;
}

static void free_scene(scene *self)
{
    aft_structure_free(&self->structure);
    free(self->poses);
}

static aft_damage assess(const scene *self)
{
    aft_damage damage = {0};
    aft_damage_update(&damage, &self->structure, 0, self->poses);
    return damage;
}

static void slide_above(const scene *self, double z_m, double east_m)
{
    for (size_t i = 0; i < self->structure.fragments.count; i++)
        self->poses[i].displacement_m.x =
            self->structure.fragments.items[i].centroid_m.z > z_m ? east_m : 0;
}

static void storey_drift_is_graded_by_the_hazus_thresholds(void **state)
{
    (void)state;
    static const double thresholds[2][4] = {{0.0024, 0.0048, 0.012, 0.028},
                                            {0.003, 0.006, 0.015, 0.035}};
    for (aft_code_level code = AFT_CODE_PRE; code <= AFT_CODE_LOW; code++) {
        aft_building_def def = house_on(outline_called("rectangle"), 500);
        def.code = code;
        scene house = at_rest(&def);
        for (int grade = 0; grade < 4; grade++) {
            slide_above(&house, 1.5, 0.99 * 3 * thresholds[code][grade]);
            assert_int_equal(assess(&house).state, grade);
            slide_above(&house, 1.5, 1.01 * 3 * thresholds[code][grade]);
            assert_int_equal(assess(&house).state, grade + 1);
        }
        free_scene(&house);
    }
}

static void the_peak_is_kept_and_sliding_on_the_ground_is_no_drift(void **state)
{
    (void)state;
    const aft_building_def def = house_on(outline_called("rectangle"), 500);
    scene house = at_rest(&def);
    slide_above(&house, 4.5, 0.03);
    aft_damage damage = assess(&house);
    assert_near(damage.roof_drift.x, 0.005, 1e-12);
    slide_above(&house, -1, 2);
    aft_damage_update(&damage, &house.structure, 0, house.poses);
    assert_near(damage.roof_drift.x, 0, 1e-12);
    assert_near(damage.peak_drift, 0.01, 1e-12);
    assert_string_equal(aft_damage_state_name(damage.state), "moderate");
    free_scene(&house);
}

static void a_flat_roof_on_the_course_below_its_nominal_height_still_drifts(void **state)
{
    (void)state;
    aft_building_def def = house_on(outline_called("rectangle"), 500);
    def.storeys = 1;
    def.storey_height_m = 2.72;
    def.roof = AFT_ROOF_FLAT;
    scene house = at_rest(&def);
    slide_above(&house, 1.5, 0.027);
    assert_near(assess(&house).peak_drift, 0.01, 1e-12);
    free_scene(&house);
}

static aft_damage_state after_drop(const scene *self, double mass_fraction, double drop_m)
{
    double left_kg = mass_fraction * self->structure.buildings.items[0].mass_kg;
    for (size_t i = self->structure.fragments.count; i-- > 0;) {
        self->poses[i].displacement_m.z = left_kg > 0 ? -drop_m : 0;
        left_kg -= self->structure.fragments.items[i].mass_kg;
    }
    return assess(self).state;
}

static void check_collapse(const aft_building_def *def, double drop_m)
{
    scene building = at_rest(def);
    assert_int_equal(after_drop(&building, 0.26, 1.01 * drop_m), AFT_DAMAGE_COLLAPSED);
    assert_int_equal(after_drop(&building, 0.23, 2 * drop_m), AFT_DAMAGE_NONE);
    assert_int_equal(after_drop(&building, 1, 0.99 * drop_m), AFT_DAMAGE_NONE);
    free_scene(&building);
}

static aft_building_def pillar_of(const aft_box *box_m, int fragment_count)
{
    aft_building_def def = aft_building_default();
    def.kind = AFT_BUILDING_BOXES;
    def.boxes_m = box_m;
    def.box_count = 1;
    def.fragment_count = fragment_count;
    return def;
}

static void collapse_is_a_quarter_of_the_mass_down_by_half_a_storey(void **state)
{
    (void)state;
    aft_building_def def = house_on(outline_called("rectangle"), 500);
    def.storey_height_m = 4;
    check_collapse(&def, 2);
}

static void without_storeys_the_drop_is_half_the_height_up_to_a_limit(void **state)
{
    (void)state;
    const aft_box low_m = {{0, 0, 0}, {1, 1, 2}}, tall_m = {{0, 0, 0}, {1, 1, 10}};
    const aft_building_def low = pillar_of(&low_m, 200), tall = pillar_of(&tall_m, 200);
    check_collapse(&low, 1);
    check_collapse(&tall, 1.5);
}

static void a_pillar_that_topples_in_one_piece_has_collapsed(void **state)
{
    (void)state;
    const aft_box box_m = {{0, 0, 0}, {0.2, 0.2, 2}};
    const aft_building_def def = pillar_of(&box_m, 1);
    scene pillar = at_rest(&def);
    pillar.poses[0] = (aft_pose){{1.1, 0, -0.9}, {0, sqrt(0.5), 0, sqrt(0.5)}};

    /* All that stood above 1.1 m now lies at 0.1 m. */
    assert_near(assess(&pillar).fallen_fraction, 0.45, 1e-9);
    assert_int_equal(assess(&pillar).state, AFT_DAMAGE_COLLAPSED);
    free_scene(&pillar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(storey_drift_is_graded_by_the_hazus_thresholds),
        cmocka_unit_test(the_peak_is_kept_and_sliding_on_the_ground_is_no_drift),
        cmocka_unit_test(a_flat_roof_on_the_course_below_its_nominal_height_still_drifts),
        cmocka_unit_test(collapse_is_a_quarter_of_the_mass_down_by_half_a_storey),
        cmocka_unit_test(without_storeys_the_drop_is_half_the_height_up_to_a_limit),
        cmocka_unit_test(a_pillar_that_topples_in_one_piece_has_collapsed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
