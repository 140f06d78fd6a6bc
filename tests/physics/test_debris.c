/* Loose fragments: falling, landing, breaking, sleeping and waking. */
#include "base/random.h"
#include "geometry/polygon.h"
#include "physics/collide.h"
#include "rig.h"

static rig *drop(const aft_box *boxes, int count, aft_material material, int fragments, rig_def def)
{
    aft_building_def buildings[16];
    for (int i = 0; i < count; i++)
        buildings[i] = box_building(&boxes[i], material, fragments, AFT_FOUNDATION_NONE);
    def.buildings = buildings;
    def.building_count = count;
    def.ground_friction = material.friction;
    return rig_create(def);
}

static void block_falls_freely_lands_and_sleeps(void **state)
{
    (void)state;
    const aft_box box = {{0, 0, 5}, {0.4, 0.3, 5.2}};
    rig *table = drop(&box, 1, aft_material_builtin(AFT_BASE_STONE), 1, (rig_def){0});
    rig_advance(table, 0.9);
    assert_within(table->poses[0].displacement_m.z, -G * 0.9 * 0.9 / 2, 1e-4);
    rig_advance(table, 4);
    const aft_solver_report report = rig_report(table);
    assert_near(table->poses[0].displacement_m.z, -5, 1e-3);
    assert_within(report.peak_speed_m_s, sqrt(2 * G * 5), 0.002);
    assert_within(report.energy.damping_j + report.energy.friction_j, 2240 * 0.024 * G * 5, 0.02);
    assert_true(report.at_rest);
    assert_int_equal(report.sleeping_count, 1);
    rig_destroy(table);
}

static void masonry_stays_whole_in_the_air_and_breaks_on_landing(void **state)
{
    (void)state;
    const aft_box box = {{0, 0, 3}, {2, 0.3, 4.2}};
    rig *table = drop(&box, 1, aft_material_builtin(AFT_BASE_BRICK), 24, (rig_def){0});
    rig_advance(table, 0.75);
    assert_true(rig_report(table).energy.fracture_j == 0);
    rig_advance(table, 4);
    assert_true(rig_report(table).parted_count > (int)table->structure.bonds.count / 4);
    assert_true(rig_report(table).energy.peak_created_fraction < 0.02);
    rig_destroy(table);
}

static void blow_wakes_only_what_it_moves(void **state)
{
    (void)state;
    const aft_box boxes[] = {{{0, 0, 0.05}, {0.5, 0.5, 0.35}},
                             {{5, 0, 0.05}, {5.5, 0.5, 0.35}},
                             {{0.4, 0.3, 10}, {0.9, 0.8, 10.3}}};
    rig *table = drop(boxes, 3, aft_material_builtin(AFT_BASE_STONE), 1, (rig_def){0});
    rig_advance(table, 1.2);
    assert_int_equal(rig_report(table).sleeping_count, 2);
    rig_advance(table, 1.45);
    assert_int_equal(rig_report(table).sleeping_count, 1);
    rig_destroy(table);
}

static void shaking_wakes_rubble_which_slides_as_newmark_found(void **state)
{
    (void)state;
    const aft_box box = {{0, 0, 0.02}, {1, 1, 0.22}};
    rig *table = drop(&box, 1, aft_material_builtin(AFT_BASE_STONE), 1,
                      (rig_def){.knots = {{2, 1}, {2.3, 1}}});
    rig_advance(table, 1.9);
    assert_int_equal(rig_report(table).sleeping_count, 1);
    rig_advance(table, 3);
    assert_within(-table->poses[0].displacement_m.x, G * 0.3 * 0.3 * (1 / 0.7 - 1) / 2, 0.03);
    rig_destroy(table);
}

static void thin_slab_slides_fast_without_sinking(void **state)
{
    (void)state;
    const aft_box box = {{0, 0, 0}, {1, 1, 0.02}};
    rig *table = drop(&box, 1, unbreakable(AFT_BASE_STONE, 3e9, 2240, 0.2), 1,
                      (rig_def){.knots = {{0, 1}, {0.8, 1}}});
    rig_advance(table, 5);
    assert_within(-table->poses[0].displacement_m.x, G * 0.8 * 0.8 * (1 / 0.2 - 1) / 2, 0.03);
    assert_near(table->poses[0].displacement_m.z, 0, 1e-3);
    rig_destroy(table);
}

static void heavy_block_does_not_bury_a_light_plate(void **state)
{
    (void)state;
    const aft_box boxes[] = {{{0, 0, 0.001}, {1, 1, 0.021}}, {{0, 0, 1}, {1, 1, 3}}};
    rig *table = drop(boxes, 2, aft_material_builtin(AFT_BASE_CONCRETE), 1, (rig_def){0});
    rig_advance(table, 5);
    assert_near(table->poses[0].displacement_m.z, -0.001, 0.003);
    assert_near(table->poses[1].displacement_m.z, -0.98, 0.006);
    rig_destroy(table);
}

static void faint_shaking_wakes_a_slippery_block(void **state)
{
    (void)state;
    const aft_box box = {{0, 0, 0.001}, {1, 1, 0.2}};
    rig *table = drop(&box, 1, unbreakable(AFT_BASE_STONE, 3e9, 2240, 0.005), 1,
                      (rig_def){.knots = {{2, 0.015}, {4, 0.015}}});
    rig_advance(table, 4);
    assert_within(-table->poses[0].displacement_m.x, 0.01 * G * 2, 0.03);
    rig_destroy(table);
}

static void loose_piece_stays_awake_while_it_vibrates(void **state)
{
    (void)state;
    const aft_box box = {{0, 0, 0.002}, {2, 2, 2}};
    rig *table = drop(&box, 1, unbreakable(AFT_BASE_CONCRETE, 5e6, 2400, 0.7), 20,
                      (rig_def){.knots = {{0.5, 0.002}, {0.6, 0.002}}});
    rig_advance(table, 2.5);
    assert_true(rig_report(table).at_rest);
    assert_int_equal(rig_report(table).sleeping_count, 0);
    rig_destroy(table);
}

static void toppling_creates_no_energy(void **state)
{
    (void)state;
    for (int metres = 3; metres <= 6; metres += 3) {
        const aft_box box = {{0, 0, 0}, {0.3, 1, metres}};
        const double push_g = 1.1 * 0.3 / metres;
        rig *table = drop(&box, 1, aft_material_builtin(AFT_BASE_BRICK), 1,
                          (rig_def){.knots = {{0, 0}, {4, push_g}, {9, push_g}}});
        rig_advance(table, 12);
        assert_int_equal(table->damage.state, AFT_DAMAGE_COLLAPSED);
        assert_between(rig_report(table).energy.peak_created_fraction, 0, 0.02);
        rig_destroy(table);
    }
}

static void dry_stack_starts_and_stays_at_rest(void **state)
{
    (void)state;
    aft_box boxes[8];
    for (int i = 0; i < 8; i++)
        boxes[i] = (aft_box){{0.02 * i, 0, 0.25 * i}, {0.6 + 0.02 * i, 0.4, 0.25 * (i + 1)}};
    rig *table = drop(boxes, 8, aft_material_builtin(AFT_BASE_STONE), 1, (rig_def){0});
    rig_advance(table, 5);
    assert_true(aft_length(table->poses[7].displacement_m) < 1e-7);
    rig_destroy(table);
}

static aft_hull random_hull(aft_random *random)
{
    aft_vec3 points_m[14];
    for (size_t i = 0; i < AFT_COUNT_OF(points_m); i++)
        for (int axis = 0; axis < 3; axis++)
            *aft_component(&points_m[i], axis) = aft_random_between(random, -0.2, 0.2);
    aft_polyhedron shape;
    aft_hull hull;
    assert_true(aft_polyhedron_from_points(points_m, AFT_COUNT_OF(points_m), &shape));
    assert_true(aft_hull_create(&shape, aft_polyhedron_mass(&shape).centroid_m, &hull));
    aft_polyhedron_free(&shape);
    return hull;
}

static double separation_along(const aft_encounter *pair, vec3f direction)
{
    const vec3f axis = scalef(direction, 1 / lengthf(direction));
    aft_interval first = {INFINITY, -INFINITY}, second = first;
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < pair->hulls[side]->vertex_count; i++) {
            const vec3f vertex = pair->hulls[side]->vertices[i];
            const double at = dotf(axis, side ? place(&pair->other_in[0], vertex) : vertex);
            aft_interval *extent = side ? &second : &first;
            *extent = (aft_interval){fmin(extent->low, at), fmax(extent->high, at)};
        }
    return fmax(second.low - first.high, first.low - second.high);
}

static vec3f edge_of(const aft_hull *hull, int edge)
{
    return subf(hull->vertices[hull->edges[edge].to], hull->vertices[hull->edges[edge].from]);
}

/* Tries every face and every pair of edges, with none of the product's pruning. */
static double brute_separation_m(const aft_encounter *pair)
{
    const aft_hull *a = pair->hulls[0], *b = pair->hulls[1];
    double best_m = -INFINITY;
    for (int face = 0; face < a->face_count; face++)
        best_m = fmax(best_m, separation_along(pair, aft_hull_normal(a, face)));
    for (int face = 0; face < b->face_count; face++)
        best_m = fmax(best_m,
                      separation_along(pair, turn(&pair->other_in[0], aft_hull_normal(b, face))));
    for (int i = 0; i < a->edge_count; i++)
        for (int j = 0; j < b->edge_count; j++)
            best_m = fmax(best_m,
                          separation_along(pair, crossf(edge_of(a, i),
                                                        turn(&pair->other_in[0], edge_of(b, j)))));
    return best_m;
}

static void overlap_agrees_with_brute_force(void **state)
{
    (void)state;
    aft_random random = aft_random_stream(1, 0);
    int overlapping = 0;
    for (int trial = 0; trial < 400; trial++) {
        aft_hull a = random_hull(&random), b = random_hull(&random);
        const double angle = aft_random_between(&random, 0, AFT_PI);
        const transform frame =
            make_transform((quatf){0, (float)sin(angle), 0, (float)cos(angle)},
                           (vec3f){(float)aft_random_between(&random, 0.2, 0.38), 0.05F, 0});
        const aft_encounter pair = aft_encounter_make(&a, &b, &frame);
        const double overlap_m = -brute_separation_m(&pair);
        aft_feature feature = {0};
        aft_touch touch;
        aft_collide_hulls(&pair, 0, &feature, &touch);
        if (overlap_m > 0)
            assert_near(aft_overlap_m(&pair), overlap_m, 1e-5);
        else
            assert_true(aft_overlap_m(&pair) <= 1e-5);
        if (overlap_m > 0.005)
            assert_true(touch.count > 0);
        overlapping += overlap_m > 0;
        aft_hull_free(&a);
        aft_hull_free(&b);
    }
    assert_between(overlapping, 100, 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(block_falls_freely_lands_and_sleeps),
        cmocka_unit_test(masonry_stays_whole_in_the_air_and_breaks_on_landing),
        cmocka_unit_test(blow_wakes_only_what_it_moves),
        cmocka_unit_test(shaking_wakes_rubble_which_slides_as_newmark_found),
        cmocka_unit_test(thin_slab_slides_fast_without_sinking),
        cmocka_unit_test(heavy_block_does_not_bury_a_light_plate),
        cmocka_unit_test(faint_shaking_wakes_a_slippery_block),
        cmocka_unit_test(loose_piece_stays_awake_while_it_vibrates),
        cmocka_unit_test(toppling_creates_no_energy),
        cmocka_unit_test(dry_stack_starts_and_stays_at_rest),
        cmocka_unit_test(overlap_agrees_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
