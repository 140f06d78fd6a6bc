#include "check.h"
#include "geometry/region.h"
#include "geometry/voronoi.h"

static const aft_vec2 east = {1, 0};

static aft_vec2 any_axis(aft_random *random)
{
    const double angle = aft_random_between(random, 0, 2 * AFT_PI);
    return (aft_vec2){cos(angle), sin(angle)};
}

static aft_interval any_interval(aft_random *random)
{
    const double low_m = aft_random_between(random, -2, 0.5);
    return (aft_interval){low_m, low_m + aft_random_between(random, 0.2, 3)};
}

static aft_polygon any_rectangle(aft_random *random, aft_vec2 axis)
{
    const aft_interval along_m = any_interval(random);
    return aft_polygon_rectangle(axis, along_m, any_interval(random));
}

static double common_area_m2(aft_polygon a, const aft_polygon *b)
{
    for (int i = 0; i < b->count; i++) {
        const aft_vec2 out =
            aft_left(aft_direction2(b->corners[(i + 1) % b->count], b->corners[i]));
        aft_polygon_clip(&a, out, aft_dot2(out, b->corners[i]));
    }
    return aft_polygon_area_m2(&a);
}

/* Only a convex polygon survives being clipped by its own sides. */
static double area_of_tiling_m2(const aft_polygons *pieces)
{
    double sum_m2 = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        const double area_m2 = aft_polygon_area_m2(&pieces->items[i]);
        for (size_t j = 0; j <= i; j++)
            assert_near(common_area_m2(pieces->items[i], &pieces->items[j]), i == j ? area_m2 : 0,
                        1e-5);
        sum_m2 += area_m2;
    }
    return sum_m2;
}

static double combined_area_m2(const aft_polygon pair[2], aft_vec2 axis, int weight, int least)
{
    aft_region region = {.axis = axis};
    aft_polygons pieces = {0};
    aft_region_add_polygon(&region, &pair[0], 1);
    aft_region_add_polygon(&region, &pair[1], weight);
    assert_true(aft_region_divide(&region, least, &pieces));
    const double area_m2 = area_of_tiling_m2(&pieces);
    free(pieces.items);
    return area_m2;
}

static void check_combinations(const aft_polygon pair[2], aft_vec2 axis)
{
    const double first_m2 = aft_polygon_area_m2(&pair[0]);
    const double second_m2 = aft_polygon_area_m2(&pair[1]);
    const double common_m2 = common_area_m2(pair[0], &pair[1]);
    assert_near(combined_area_m2(pair, axis, -1, 1), first_m2 - common_m2, 1e-5);
    assert_near(combined_area_m2(pair, axis, 1, 1), first_m2 + second_m2 - common_m2, 1e-5);
    assert_near(combined_area_m2(pair, axis, 1, 2), common_m2, 1e-5);
}

static void clipping_a_square_on_its_diagonal_leaves_a_triangle(void **state)
{
    (void)state;
    aft_polygon shape = aft_polygon_rectangle(east, (aft_interval){0, 2}, (aft_interval){0, 2});
    aft_polygon_clip(&shape, (aft_vec2){sqrt(0.5), sqrt(0.5)}, sqrt(2));
    assert_int_equal(shape.count, 3);
    assert_near(aft_polygon_area_m2(&shape), 2, 1e-12);
    assert_near(aft_polygon_width_m(&shape), sqrt(2), 1e-12);
    aft_polygon_clip(&shape, east, 0);
    assert_int_equal(shape.count, 0);
}

static void subtraction_union_and_intersection_conserve_area(void **state)
{
    (void)state;
    aft_random random = aft_random_stream(1, 0);
    for (int i = 0; i < 500; i++) {
        aft_polygon pair[2];
        for (int j = 0; j < 2; j++)
            pair[j] = any_rectangle(&random, any_axis(&random));
        check_combinations(pair, any_axis(&random));
    }
}

static void edges_nearly_square_to_the_axis_conserve_area(void **state)
{
    (void)state;
    aft_random random = aft_random_stream(2, 0);
    for (int i = 0; i < 2000; i++) {
        const double skew = pow(10, aft_random_between(&random, -9, -3));
        const aft_polygon pair[2] = {
            aft_polygon_rectangle(east, (aft_interval){0, 2}, (aft_interval){-0.1, 0.1}),
            aft_polygon_rectangle((aft_vec2){cos(skew), i % 2 ? sin(skew) : -sin(skew)},
                                  (aft_interval){i % 4 < 2 ? -1 : 0, 0.5}, any_interval(&random))};
        check_combinations(pair, east);
    }
}

static void a_region_is_cut_only_where_it_must_be(void **state)
{
    (void)state;
    const aft_vec2 ell[] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {0, 2}};
    const aft_polygon notch =
        aft_polygon_rectangle(east, (aft_interval){1, 3}, (aft_interval){1, 2});
    for (int filled = 0; filled < 2; filled++) {
        aft_region region = {.axis = east};
        aft_polygons pieces = {0};
        aft_region_add(&region, ell, 6, 1);
        aft_region_add_polygon(&region, &notch, filled);
        assert_true(aft_region_divide(&region, 1, &pieces));
        assert_int_equal(pieces.count, filled ? 1 : 2);
        assert_int_equal(pieces.items[0].count, 4);
        assert_near(area_of_tiling_m2(&pieces), filled ? 6 : 4, 1e-12);
        free(pieces.items);
    }
}

static void a_curve_with_many_corners_loses_none(void **state)
{
    (void)state;
    enum { SIDES = 200 };
    aft_vec2 corners[SIDES];
    for (int i = 0; i < SIDES; i++)
        corners[i] = (aft_vec2){cos(2 * AFT_PI * i / SIDES), sin(2 * AFT_PI * i / SIDES)};
    aft_region region = {.axis = east};
    aft_polygons pieces = {0};
    aft_region_add(&region, corners, SIDES, 1);
    assert_true(aft_region_divide(&region, 1, &pieces));
    assert_near(area_of_tiling_m2(&pieces), SIDES * sin(2 * AFT_PI / SIDES) / 2, 1e-9);
    free(pieces.items);
}

static void voronoi_cells_fill_their_polygon(void **state)
{
    (void)state;
    aft_random random = aft_random_stream(3, 0);
    for (int i = 0; i < 50; i++) {
        const aft_polygon whole = any_rectangle(&random, any_axis(&random));
        const aft_site_pattern pattern = {any_axis(&random), 0.5, 0.25, 0.1 * i, {-9, 9}};
        aft_polygons cells = {0};
        assert_true(aft_voronoi_polygon(&whole, pattern, &random, &cells));
        assert_near(area_of_tiling_m2(&cells), aft_polygon_area_m2(&whole), 1e-6);
        free(cells.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clipping_a_square_on_its_diagonal_leaves_a_triangle),
        cmocka_unit_test(subtraction_union_and_intersection_conserve_area),
        cmocka_unit_test(edges_nearly_square_to_the_axis_conserve_area),
        cmocka_unit_test(a_region_is_cut_only_where_it_must_be),
        cmocka_unit_test(a_curve_with_many_corners_loses_none),
        cmocka_unit_test(voronoi_cells_fill_their_polygon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
