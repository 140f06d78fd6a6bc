/* Each way in which a joint fails, on one anchored block, against its strength and energy. */
#include "rig.h"

static const aft_box slab = {{0, 0, 0}, {1, 1, 0.2}};
#define SLAB_KG (1800 * 0.2)

/* The ground's acceleration grows steadily along a direction, in m/s2 each second. */
static aft_vec3 ramp(const void *context, double time_s)
{
    return aft_scale(*(const aft_vec3 *)context, time_s);
}

static rig *mount(const aft_box *box, aft_material material, const aft_vec3 *jerk_m_s3)
{
    const aft_building_def block = box_building(box, material, 1, AFT_FOUNDATION_CONTACT);
    return rig_create((rig_def){.buildings = &block,
                                .building_count = 1,
                                .ground_friction = 0.7,
                                .ground = ramp,
                                .ground_context = jerk_m_s3});
}

static double time_of_first_damage_s(rig *table)
{
    int sample = 1;
    for (; rig_report(table).energy.fracture_j + rig_report(table).energy.friction_j == 0;
         sample++) {
        assert_true(sample < 3000);
        rig_advance(table, 0.01 * sample);
    }
    return 0.01 * sample;
}

static void anchor_tears_at_its_tensile_strength(void **state)
{
    (void)state;
    const aft_material brick = aft_material_builtin(AFT_BASE_BRICK);
    const aft_vec3 jerk = {0, 0, -100};
    rig *table = mount(&slab, brick, &jerk);
    const double time_s = time_of_first_damage_s(table);
    assert_within(SLAB_KG * (100 * time_s - G), brick.tensile_strength_pa, 0.02);
    rig_advance(table, time_s + 0.1);
    assert_int_equal(rig_report(table).parted_count, 1);
    rig_destroy(table);
}

static void joint_pulled_apart_takes_its_fracture_energy(void **state)
{
    (void)state;
    const aft_box footed[] = {{{-1, -1, 0}, {2, 2, 0.02}}, {{0, 0, 0.02}, {1, 1, 0.22}}};
    const aft_vec3 jerk = {0, 0, -100};
    aft_building_def block =
        box_building(footed, aft_material_builtin(AFT_BASE_BRICK), 2, AFT_FOUNDATION_CONTACT);
    block.box_count = 2;
    rig *table = rig_create((rig_def){
        .buildings = &block, .building_count = 1, .ground = ramp, .ground_context = &jerk});
    rig_advance(table, time_of_first_damage_s(table) + 0.1);
    assert_int_equal(rig_report(table).parted_count, 1);
    assert_within(rig_report(table).energy.fracture_j, block.material.fracture_energy_n_m, 0.1);
    rig_destroy(table);
}

static void light_mast_on_a_heavy_plinth_has_its_own_period(void **state)
{
    (void)state;
    const aft_box parts[] = {{{-2, -2, 0}, {2, 2, 0.5}}, {{0, 0, 0.5}, {0.2, 0.2, 6.5}}};
    aft_building_def mast =
        box_building(parts, aft_material_builtin(AFT_BASE_CONCRETE), 400, AFT_FOUNDATION_CONTACT);
    mast.box_count = 2;
    rig *table = rig_create((rig_def){.buildings = &mast, .building_count = 1});
    assert_within(aft_model_period_s(table->model, 0),
                  2 * AFT_PI / 3.516 * 36 / 0.2 * sqrt(12 * 2400 / 32e9), 0.1);
    rig_destroy(table);
}

static void bed_joint_slides_at_cohesion_plus_friction(void **state)
{
    (void)state;
    const aft_box tile = {{0, 0, 0}, {2, 2, 0.2}};
    aft_material brick = aft_material_builtin(AFT_BASE_BRICK);
    brick.cohesion_pa = 5e3;
    const aft_vec3 jerk = {3, 4, 0};
    rig *table = mount(&tile, brick, &jerk);
    assert_within(SLAB_KG * 5 * time_of_first_damage_s(table), 5e3 + brick.friction * SLAB_KG * G,
                  0.02);
    rig_destroy(table);
}

static void masonry_crushes_at_its_compressive_strength(void **state)
{
    (void)state;
    const aft_material brick = aft_material_builtin(AFT_BASE_BRICK);
    const aft_vec3 jerk = {0, 0, 2000};
    rig *table = mount(&slab, brick, &jerk);
    assert_within(SLAB_KG * (2000 * time_of_first_damage_s(table) + G),
                  brick.compressive_strength_pa, 0.02);
    rig_destroy(table);
}

/* Beam theory: the base's edge stress is 3 rho a H^2 / t, less the weight's rho g H. */
static void wall_cracks_when_its_edge_reaches_the_tensile_strength(void **state)
{
    (void)state;
    const aft_box wall = {{0, 0, 0}, {0.3, 2, 3}};
    const aft_material brick = aft_material_builtin(AFT_BASE_BRICK);
    const aft_vec3 jerk = {0.2, 0, 0};
    rig *table = mount(&wall, brick, &jerk);
    assert_within(0.2 * time_of_first_damage_s(table),
                  (brick.tensile_strength_pa + 1800 * G * 3) * 0.3 / (3 * 1800 * 9), 0.02);
    rig_destroy(table);
}

/* By the logarithmic decrement, at an amplitude of nanometres, where nothing may fall asleep. */
static void vibration_decays_at_the_materials_damping(void **state)
{
    (void)state;
    const aft_box pier = {{0, 0, 0}, {0.3, 0.3, 3}};
    const aft_material brick = aft_material_builtin(AFT_BASE_BRICK);
    const aft_building_def block = box_building(&pier, brick, 20, AFT_FOUNDATION_CONTACT);
    rig *table = rig_create((rig_def){
        .buildings = &block, .building_count = 1, .knots = {{0, 0}, {0.07, 1e-5}, {0.14, 0}}});
    const double period_s = aft_model_period_s(table->model, 0);
    double squares_m2[2] = {0};
    for (int i = 0; i < 2; i++)
        for (int sample = 0; sample < 100; sample++) {
            rig_advance(table, (2 + 6 * i + sample / 100.0) * period_s);
            squares_m2[i] += pow(rig_probe(table, pier.max).x, 2);
        }
    assert_within(log(squares_m2[0] / squares_m2[1]) / (2 * 6 * 2 * AFT_PI), brick.damping_ratio,
                  0.1);
    assert_int_equal(rig_report(table).sleeping_count, 0);
    rig_destroy(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anchor_tears_at_its_tensile_strength),
        cmocka_unit_test(joint_pulled_apart_takes_its_fracture_energy),
        cmocka_unit_test(light_mast_on_a_heavy_plinth_has_its_own_period),
        cmocka_unit_test(bed_joint_slides_at_cohesion_plus_friction),
        cmocka_unit_test(masonry_crushes_at_its_compressive_strength),
        cmocka_unit_test(wall_cracks_when_its_edge_reaches_the_tensile_strength),
        cmocka_unit_test(vibration_decays_at_the_materials_damping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
