/* The solver against textbook results, each at several sizes and fragment counts. Every case prints
 * its error, which is where the figures in docs/validation.md come from. */
#include "rig.h"

typedef struct specimen {
    aft_vec3 size_m;
    int fragments;
    aft_material_base base;
} specimen;

static void compare(const char *what, specimen block, double measured, double expected,
                    double tolerance)
{
    print_message(
        "%-18s %4.2f x %4.2f x %5.2f m, %-8s %3d fragments: %9.5g, theory %9.5g, %+5.2f%%\n", what,
        block.size_m.x, block.size_m.y, block.size_m.z, aft_material_builtin(block.base).name,
        block.fragments, measured, expected, 100 * (measured / expected - 1));
    assert_within(measured, expected, tolerance);
}

static rig *mount(specimen block, aft_material material, aft_foundation foundation, rig_def def)
{
    const aft_box box = {{0, 0, 0}, block.size_m};
    const aft_building_def building = box_building(&box, material, block.fragments, foundation);
    def.buildings = &building;
    def.building_count = 1;
    def.ground_friction = material.friction;
    def.seed = (uint64_t)block.fragments;
    return rig_create(def);
}

static aft_vec3 top_of(specimen block)
{
    return (aft_vec3){block.size_m.x / 2, block.size_m.y / 2, block.size_m.z};
}

/* Newmark 1965: a pulse of A g for t seconds slides a block A g t^2 (A / friction - 1) / 2. */
static void slides_as_newmark_found(void **state)
{
    (void)state;
    static const struct {
        specimen block;
        double pulse_g, pulse_s, friction;
    } cases[] = {
        {{{1, 1, 0.5}, 1, AFT_BASE_STONE}, 0.5, 0.5, 0.2},
        {{{0.1, 0.1, 0.05}, 1, AFT_BASE_CONCRETE}, 0.5, 0.5, 0.2},
        {{{4, 3, 1}, 1, AFT_BASE_BRICK}, 0.5, 0.5, 0.2},
        {{{1, 1, 0.5}, 12, AFT_BASE_CONCRETE}, 0.8, 0.3, 0.5},
        {{{2, 2, 0.6}, 60, AFT_BASE_BRICK}, 0.4, 0.4, 0.3},
        {{{0.5, 0.5, 0.5}, 1, AFT_BASE_TIMBER}, 0.7, 0.2, 0.6},
    };
    for (size_t i = 0; i < AFT_COUNT_OF(cases); i++) {
        const double a = cases[i].pulse_g, t = cases[i].pulse_s, friction = cases[i].friction;
        aft_material material = aft_material_builtin(cases[i].block.base);
        material.friction = friction;
        rig *table = mount(cases[i].block, material, AFT_FOUNDATION_NONE,
                           (rig_def){.knots = {{0, a}, {t, a}}});
        rig_advance(table, t * a / friction + 0.3);
        compare("sliding, m", cases[i].block, -rig_probe(table, top_of(cases[i].block)).x,
                a * G * t * t * (a / friction - 1) / 2, 0.03);
        rig_destroy(table);
    }
}

/* From the top's crossings of its rest position, once the higher modes have died away. */
static double measure_period_s(rig *table, aft_vec3 point_m, double roughly_s)
{
    double first_s = 0, last_s = 0, before_m = 0;
    int crossings = 0;
    const double interval_s = roughly_s / 50;
    for (int sample = 100; sample < 350; sample++) {
        rig_advance(table, sample * interval_s);
        const double now_m = rig_probe(table, point_m).x;
        if (before_m < 0 && now_m >= 0) {
            last_s = (sample - now_m / (now_m - before_m)) * interval_s;
            first_s = crossings++ ? first_s : last_s;
        }
        before_m = now_m;
    }
    assert_true(crossings >= 4);
    return (last_s - first_s) / (crossings - 1);
}

static void cantilever_has_the_period_of_beam_theory(void **state)
{
    (void)state;
    static const specimen cases[] = {
        {{0.3, 0.3, 3}, 6, AFT_BASE_CONCRETE},   {{0.3, 0.3, 3}, 10, AFT_BASE_CONCRETE},
        {{0.3, 0.3, 3}, 20, AFT_BASE_CONCRETE},  {{0.3, 0.3, 3}, 30, AFT_BASE_CONCRETE},
        {{0.3, 0.3, 3}, 50, AFT_BASE_CONCRETE},  {{0.3, 0.3, 3}, 100, AFT_BASE_CONCRETE},
        {{0.3, 0.3, 3}, 400, AFT_BASE_CONCRETE}, {{0.1, 0.1, 1.5}, 40, AFT_BASE_CONCRETE},
        {{0.6, 1.2, 9}, 150, AFT_BASE_CONCRETE}, {{0.2, 0.2, 4}, 25, AFT_BASE_TIMBER},
        {{0.3, 0.3, 3}, 12, AFT_BASE_BRICK},     {{0.3, 0.3, 3}, 200, AFT_BASE_BRICK},
        {{0.3, 0.3, 3}, 60, AFT_BASE_STONE},     {{0.35, 2, 4}, 80, AFT_BASE_BRICK},
    };
    for (size_t i = 0; i < AFT_COUNT_OF(cases); i++) {
        const aft_material material = aft_material_builtin(cases[i].base);
        const aft_vec3 size = cases[i].size_m;
        const double theory_s = 2 * AFT_PI / 3.516 * size.z * size.z / size.x *
                                sqrt(12 * material.density_kg_m3 / material.young_modulus_pa);
        const rig_def pulse = {.knots = {{0, 0}, {theory_s / 3, 1e-4}, {2 * theory_s / 3, 0}}};
        rig *table = mount(cases[i], material, AFT_FOUNDATION_CONTACT, pulse);
        const double period_s = measure_period_s(table, top_of(cases[i]), theory_s);
        compare("cantilever, s", cases[i], period_s, theory_s, 0.03);
        compare("  as reported", cases[i], aft_model_period_s(table->model, 0), theory_s, 0.03);
        rig_destroy(table);
    }
}

/* Whether a steady acceleration, reached gently, turns the block by a tenth of its slenderness. */
static bool tips(specimen block, aft_material material, aft_foundation foundation,
                 double acceleration_g)
{
    const double pace_s = sqrt(block.size_m.z);
    rig *table = mount(block, material, foundation,
                       (rig_def){.knots = {{0, 0},
                                           {pace_s, 0.9 * acceleration_g},
                                           {2 * pace_s, acceleration_g},
                                           {4 * pace_s, acceleration_g}}});
    bool tipped = false;
    for (int sample = 1; sample <= 40 && !tipped; sample++) {
        rig_advance(table, 0.1 * sample * pace_s);
        tipped = -rig_probe(table, top_of(block)).x > 0.5 * block.size_m.x;
    }
    rig_destroy(table);
    return tipped;
}

static double tipping_threshold_g(specimen block, aft_material material, aft_foundation foundation,
                                  double near_g)
{
    double low_g = 0.8 * near_g, high_g = 1.25 * near_g;
    for (int round = 0; round < 6; round++) {
        const double middle_g = (low_g + high_g) / 2;
        *(tips(block, material, foundation, middle_g) ? &high_g : &low_g) = middle_g;
    }
    return (low_g + high_g) / 2;
}

static aft_material granite(aft_material_base base)
{
    return unbreakable(base, 5e10, 2700, 0.7);
}

/* Housner 1963: a free block lifts, and under a steady push falls, at a / g = breadth / height. */
static void lifts_at_its_slenderness(void **state)
{
    (void)state;
    static const specimen cases[] = {{{0.25, 0.25, 1}, 1, AFT_BASE_STONE},
                                     {{0.2, 0.2, 2}, 1, AFT_BASE_STONE},
                                     {{0.1, 0.3, 0.25}, 1, AFT_BASE_STONE},
                                     {{1, 2, 5}, 10, AFT_BASE_CONCRETE}};
    for (size_t i = 0; i < AFT_COUNT_OF(cases); i++) {
        const double theory_g = cases[i].size_m.x / cases[i].size_m.z;
        compare(
            "uplift, g", cases[i],
            tipping_threshold_g(cases[i], granite(cases[i].base), AFT_FOUNDATION_NONE, theory_g),
            theory_g, 0.05);
    }
}

/* Housner 1963: from a peak angle a block takes acosh(1 / (1 - peak / slenderness)) / p to come
 * upright, which is a quarter of its period; each impact keeps 1 - 1.5 sin^2 of its speed. */
static void rocks_with_housners_period(void **state)
{
    (void)state;
    static const specimen cases[] = {
        {{0.25, 0.25, 1}, 1, AFT_BASE_STONE},  {{0.2, 0.2, 2}, 1, AFT_BASE_STONE},
        {{0.06, 0.2, 0.3}, 1, AFT_BASE_STONE}, {{1, 1, 4}, 1, AFT_BASE_STONE},
        {{0.5, 0.5, 2}, 8, AFT_BASE_CONCRETE}, {{0.3, 1, 3}, 20, AFT_BASE_STONE}};
    for (size_t i = 0; i < AFT_COUNT_OF(cases); i++) {
        const aft_vec3 size = cases[i].size_m;
        const double slenderness = atan(size.x / size.z), p = sqrt(1.5 * G / hypot(size.x, size.z));
        const double pulse_g = 2 * tan(slenderness), pulse_s = 0.52 / p, interval_s = 0.002 / p;
        rig *table = mount(cases[i], granite(cases[i].base), AFT_FOUNDATION_NONE,
                           (rig_def){.knots = {{0, -pulse_g}, {pulse_s, -pulse_g}}});
        double peaks[3] = {0}, upright_s[3] = {0};
        for (int sample = 1, swing = 0; swing < 3; sample++) {
            assert_true(sample < 20000);
            rig_advance(table, sample * interval_s);
            const double angle = 2 * asin(table->poses[0].rotation.y) * (swing % 2 ? -1 : 1);
            peaks[swing] = fmax(peaks[swing], angle);
            if (angle < 0 && peaks[swing] > 0.05 * slenderness)
                upright_s[swing++] = sample * interval_s;
        }
        assert_between(peaks[0] / slenderness, 0.3, 0.8);
        for (int swing = 1; swing < 3; swing++)
            compare("rocking period, s", cases[i], 2 * (upright_s[swing] - upright_s[swing - 1]),
                    4 / p * acosh(1 / (1 - peaks[swing] / slenderness)), 0.05);
        const double kept = sqrt((cos(slenderness - peaks[1]) - cos(slenderness)) /
                                 (cos(slenderness - peaks[0]) - cos(slenderness)));
        compare("  restitution", cases[i], kept, 1 - 1.5 * pow(sin(slenderness), 2), 0.05);
        rig_destroy(table);
    }
}

/* Once its base has cracked, a facade is a rigid block, and falls at a / g = thickness / height.
 * Strong mortar holds on longer, until the base's edge stress reaches its strength. */
static void anchored_wall_cracks_and_overturns(void **state)
{
    (void)state;
    static const specimen cases[] = {{{0.3, 2, 3}, 1, AFT_BASE_BRICK},
                                     {{0.3, 2, 3}, 30, AFT_BASE_BRICK},
                                     {{0.3, 2, 3}, 150, AFT_BASE_BRICK},
                                     {{0.23, 1, 1.5}, 20, AFT_BASE_BRICK},
                                     {{0.6, 3, 5}, 60, AFT_BASE_STONE}};
    for (size_t i = 0; i < AFT_COUNT_OF(cases); i++) {
        const double weight_pa =
            aft_material_builtin(cases[i].base).density_kg_m3 * G * cases[i].size_m.z;
        static const double strengths[] = {0.01, 0.3, 1, 3}; /* over the stress of its weight */
        for (size_t k = 0; k < AFT_COUNT_OF(strengths); k++) {
            const aft_material mortar =
                with_tensile_strength(cases[i].base, strengths[k] * weight_pa);
            const double theory_g =
                cases[i].size_m.x / cases[i].size_m.z * fmax(1, (strengths[k] + 1) / 3);
            compare("overturning, g", cases[i],
                    tipping_threshold_g(cases[i], mortar, AFT_FOUNDATION_CONTACT, theory_g),
                    theory_g, 0.1);
        }
    }
}

/* A jolt cracks sound mortar at the base, and the wall is left to settle. It carries a floor of
 * weight N on its centre line, so it then falls at (W + N) t / (W H + 2 N H). */
static bool cracked_facade_falls(double floor_share, double acceleration_g)
{
    const aft_box wall = {{0, 0, 0}, {0.3, 1, 3}}, floor = {{0, 0, 3}, {0.3, 1, 3.02}};
    aft_building_def buildings[2] = {
        box_building(&wall, aft_material_builtin(AFT_BASE_BRICK), 10, AFT_FOUNDATION_CONTACT)};
    buildings[1] = box_building(
        &floor, unbreakable(AFT_BASE_CONCRETE, 1e9, floor_share * 1800 * 3 / 0.02, 0.7), 1,
        AFT_FOUNDATION_NONE);
    rig *table = rig_create((rig_def){
        .buildings = buildings,
        .building_count = floor_share > 0 ? 2 : 1,
        .ground_friction = 0.7,
        .knots = {
            {0, 0}, {0.1, 0.3}, {0.2, 0}, {20, 0}, {24, acceleration_g}, {32, acceleration_g}}});
    rig_advance(table, 20);
    assert_true(rig_report(table).cracked_count + rig_report(table).parted_count > 0);
    assert_near(rig_probe(table, wall.max).x, 0, 0.01);
    rig_advance(table, 32);
    const bool fell = table->damage.state == AFT_DAMAGE_COLLAPSED;
    rig_destroy(table);
    return fell;
}

static void cracked_facade_overturns_with_or_without_a_floor(void **state)
{
    (void)state;
    for (int floors = 0; floors < 2; floors++) {
        const double share = floors * 10 / 16.2, theory_g = 0.1 * (1 + share) / (1 + 2 * share);
        assert_false(cracked_facade_falls(share, 0.92 * theory_g));
        assert_true(cracked_facade_falls(share, 1.08 * theory_g));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slides_as_newmark_found),
        cmocka_unit_test(cantilever_has_the_period_of_beam_theory),
        cmocka_unit_test(lifts_at_its_slenderness),
        cmocka_unit_test(rocks_with_housners_period),
        cmocka_unit_test(anchored_wall_cracks_and_overturns),
        cmocka_unit_test(cracked_facade_overturns_with_or_without_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
