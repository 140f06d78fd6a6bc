#include "blocks.h"
#include "check.h"

#include "sensor/renderer.h"

#include <stdlib.h>

/* Neither is a whole number of tiles. */
enum { WIDTH = 121, HEIGHT = 101 };

typedef struct picture {
    uint32_t pixels[WIDTH * HEIGHT];
} picture;

static const aft_vec3 southern_sun = {0, -0.8, 0.6};
static const aft_box wall_m = {{-0.45, 0, 0}, {0.45, 0.2, 0.9}};

/* 4 m south of the wall's face, where a pixel is 1 cm. The face covers columns 15 to 104 and rows
 * 5 to 94, and a height of 0.45 m is the border of rows 49 and 50. */
static aft_renderer_def facing_wall(const blocks *set, aft_quality quality)
{
    const aft_camera camera = {{0, -4, 0.45}, {1, 0, 0}, {0, 0, -1}, {0, 1, 0},
                               400,           {60, 50},  WIDTH,      HEIGHT};
    return (aft_renderer_def){set->scene, NULL, camera, southern_sun, quality};
}

static picture draw(const aft_renderer_def *def)
{
    aft_error error;
    aft_renderer *renderer = NULL;
    assert_ok(aft_renderer_create(def, &renderer, &error));
    picture drawn;
    aft_renderer_draw(renderer, drawn.pixels);
    aft_renderer_destroy(renderer);
    return drawn;
}

static void pose(blocks *set, bool broken)
{
    aft_error error;
    const uint8_t states[MAX_BLOCKS] = {broken};
    assert_ok(aft_scene_pose(set->scene, set->poses, states, &error));
}

static int red(const picture *drawn, int x, int y)
{
    return (int)(drawn->pixels[y * WIDTH + x] >> 16 & 255);
}

static int green(const picture *drawn, int x, int y)
{
    return (int)(drawn->pixels[y * WIDTH + x] >> 8 & 255);
}

static double row_green(const picture *drawn, int y)
{
    double sum = 0;
    for (int x = 20; x < 100; x++)
        sum += green(drawn, x, y);
    return sum / 80;
}

static int largest_difference(const picture *a, const picture *b)
{
    int largest = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            largest = (int)aft_max(largest, abs(green(a, x, y) - green(b, x, y)));
    return largest;
}

static void a_box_covers_the_pixels_that_geometry_says(void **state)
{
    (void)state;
    blocks set = {0};
    blocks_add(&set, wall_m, AFT_BASE_TIMBER);
    blocks_finish(&set);
    for (aft_quality quality = AFT_QUALITY_FAST; quality <= AFT_QUALITY_FINE; quality++) {
        const aft_renderer_def def = facing_wall(&set, quality);
        const picture drawn = draw(&def);
        /* Timber is redder than anything above the horizon. */
        for (int y = 0; y < 49; y++)
            for (int x = 0; x < WIDTH; x++)
                assert_int_equal(red(&drawn, x, y) > green(&drawn, x, y) + 15,
                                 x >= 15 && x < 105 && y >= 5);
    }
    blocks_free(&set);
}

static void an_edge_through_a_pixel_gives_it_a_colour_between(void **state)
{
    (void)state;
    blocks set = {0};
    blocks_add(&set, wall_m, AFT_BASE_TIMBER);
    blocks_finish(&set);
    set.poses[0].displacement_m.x = 0.005;
    pose(&set, false);
    for (aft_quality quality = AFT_QUALITY_FAST; quality <= AFT_QUALITY_FINE; quality++) {
        const aft_renderer_def def = facing_wall(&set, quality);
        const picture drawn = draw(&def);
        assert_between(green(&drawn, 15, 10), green(&drawn, 16, 10) + 10,
                       green(&drawn, 14, 10) - 10);
    }
    blocks_free(&set);
}

/* The brightness of the ground at a point, as a share of what it was. */
static double dimming(const aft_camera *camera, const picture *now, const picture *was, double x_m,
                      double y_m)
{
    aft_vec2 at;
    assert_true(aft_camera_project(camera, (aft_vec3){x_m, y_m, 0}, &at));
    return (double)green(now, (int)at.x, (int)at.y) / green(was, (int)at.x, (int)at.y);
}

static void a_shadow_falls_where_the_sun_says(void **state)
{
    (void)state;
    blocks set = {0};
    blocks_add(&set, (aft_box){{-0.3, -0.3, 0}, {0.3, 0.3, 1.5}}, AFT_BASE_CONCRETE);
    blocks_finish(&set);
    const aft_camera overhead = {{0, 0, 30}, {1, 0, 0}, {0, -1, 0}, {0, 0, -1},
                                 500,        {60, 50},  WIDTH,      HEIGHT};
    for (aft_quality quality = AFT_QUALITY_FAST; quality <= AFT_QUALITY_FINE; quality++) {
        aft_renderer_def def = {set.scene, NULL, overhead, {0.8, 0, 0.6}, quality};
        const picture from_east = draw(&def);
        def.to_sun = southern_sun;
        const picture from_south = draw(&def);
        /* The shadow reaches 1.5 * 0.8 / 0.6 = 2 m beyond the north face. */
        assert_between(dimming(&overhead, &from_south, &from_east, 0, 0.6), 0.2, 0.7);
        assert_between(dimming(&overhead, &from_south, &from_east, 0.2, 2.2), 0.2, 0.7);
        assert_near(dimming(&overhead, &from_south, &from_east, 0, 2.42), 1, 0.02);
        assert_near(dimming(&overhead, &from_south, &from_east, 0.42, 1.5), 1, 0.02);
        assert_between(dimming(&overhead, &from_east, &from_south, -2.2, 0), 0.2, 0.7);
    }
    blocks_free(&set);
}

static void a_canopy_keeps_sky_light_off_a_shaded_wall(void **state)
{
    (void)state;
    blocks set = {0};
    blocks_add(&set, wall_m, AFT_BASE_CONCRETE);
    blocks_add(&set, (aft_box){{-1, -0.5, 0.9}, {1, 0.2, 1}}, AFT_BASE_TIMBER);
    blocks_finish(&set);
    aft_renderer_def def = facing_wall(&set, AFT_QUALITY_FAST);
    def.to_sun = (aft_vec3){0, 0.8, 0.6};
    const picture sheltered = draw(&def);
    set.poses[1].displacement_m.y = 30;
    pose(&set, false);
    const picture open = draw(&def);
    assert_between(row_green(&sheltered, 12) / row_green(&open, 12), 0.2, 0.75);
    blocks_free(&set);
}

static void bed_joints_lie_at_whole_courses_above_the_base(void **state)
{
    (void)state;
    const double raised_m = 0.03;
    blocks set = {0};
    blocks_add(&set, (aft_box){{-0.45, 0, raised_m}, {0.45, 0.2, 0.9}}, AFT_BASE_BRICK);
    blocks_finish(&set);
    const aft_renderer_def def = facing_wall(&set, AFT_QUALITY_FINE);
    const picture drawn = draw(&def);
    for (int course = 1; course < 11; course += 2) {
        const int row = (int)(95 - 100 * (raised_m + 0.075 * course));
        assert_true(row_green(&drawn, row) > row_green(&drawn, row + 3) + 20);
        assert_true(row_green(&drawn, row) > row_green(&drawn, row - 3) + 20);
    }
    blocks_free(&set);
}

static void a_texture_travels_with_its_body(void **state)
{
    (void)state;
    blocks set = {0};
    blocks_add(&set, wall_m, AFT_BASE_BRICK);
    blocks_finish(&set);
    const aft_renderer_def def = facing_wall(&set, AFT_QUALITY_FINE);
    const picture upright = draw(&def);
    set.poses[0].rotation = (aft_quat){0, 1, 0, 0}; /* half a turn about the line of sight */
    pose(&set, false);
    const picture inverted = draw(&def);
    for (int y = 10; y < 90; y++)
        for (int x = 20; x < 100; x++)
            assert_near(green(&inverted, 119 - x, 99 - y), green(&upright, x, y), 6);
    blocks_free(&set);
}

static void a_whole_joint_does_not_show(void **state)
{
    (void)state;
    blocks whole = {0}, halved = {0};
    blocks_add(&whole, wall_m, AFT_BASE_BRICK);
    blocks_add_halved(&halved, wall_m, AFT_BASE_BRICK);
    blocks_finish(&whole);
    blocks_finish(&halved);
    halved.poses[1].displacement_m.z = 5e-5; /* elastic strain */
    pose(&halved, false);
    for (aft_quality quality = AFT_QUALITY_FAST; quality <= AFT_QUALITY_FINE; quality++) {
        const aft_renderer_def one = facing_wall(&whole, quality);
        const aft_renderer_def two = facing_wall(&halved, quality);
        const picture a = draw(&one), b = draw(&two);
        assert_between(largest_difference(&a, &b), 0, 4);
    }
    blocks_free(&whole);
    blocks_free(&halved);
}

static double crack_darkness(blocks *set, aft_vec3 gap_m)
{
    const aft_renderer_def def = facing_wall(set, AFT_QUALITY_FAST);
    set->poses[1].displacement_m = gap_m;
    pose(set, false);
    const picture whole = draw(&def);
    pose(set, true);
    const picture cracked = draw(&def);
    assert_near(row_green(&cracked, 40), row_green(&whole, 40), 0.5);
    double darkness = 0;
    for (int y = 45; y < 55; y++)
        darkness += row_green(&whole, y) - row_green(&cracked, y);
    return darkness;
}

static void a_crack_darkens_with_its_opening_or_slip(void **state)
{
    (void)state;
    blocks set = {0};
    blocks_add_halved(&set, wall_m, AFT_BASE_CONCRETE);
    blocks_finish(&set);
    const double hairline = crack_darkness(&set, (aft_vec3){0, 0, 0});
    const double opened = crack_darkness(&set, (aft_vec3){0, 0, 0.003});
    assert_between(hairline, 5, 30);
    assert_true(opened > 4 * hairline);
    assert_within(crack_darkness(&set, (aft_vec3){0.003, 0, 0}), opened, 0.3);
    blocks_free(&set);
}

static void a_broken_face_differs_from_a_weathered_one(void **state)
{
    (void)state;
    blocks joined = {0}, stacked = {0};
    blocks_add_halved(&joined, wall_m, AFT_BASE_TIMBER);
    blocks_add_halved(&stacked, wall_m, AFT_BASE_TIMBER);
    stacked.joint_count = 0;
    double brightness[2];
    for (int i = 0; i < 2; i++) {
        blocks *set = i ? &joined : &stacked;
        blocks_finish(set);
        /* The upper half is lifted, and turns its underside to the camera. */
        set->poses[1] = (aft_pose){{0, 0, 0.1}, {-sqrt(0.5), 0, 0, sqrt(0.5)}};
        pose(set, true);
        const aft_renderer_def def = facing_wall(set, AFT_QUALITY_FAST);
        const picture drawn = draw(&def);
        brightness[i] = row_green(&drawn, 14) + row_green(&drawn, 17) + row_green(&drawn, 20);
        blocks_free(set);
    }
    assert_true(brightness[1] > 1.25 * brightness[0]);
}

static void pixels_depend_on_neither_threads_nor_earlier_frames(void **state)
{
    (void)state;
    aft_error error;
    blocks set = {0};
    blocks_add_halved(&set, (aft_box){{-0.1, 0, 0}, {0.1, 0.1, 0.3}}, AFT_BASE_BRICK);
    blocks_finish(&set);
    for (aft_quality quality = AFT_QUALITY_FAST; quality <= AFT_QUALITY_FINE; quality++) {
        aft_renderer_def def = facing_wall(&set, quality);
        assert_ok(aft_tasks_create(2, &def.tasks, &error));
        aft_renderer *renderer = NULL;
        assert_ok(aft_renderer_create(&def, &renderer, &error));
        picture reused;
        for (int step = 3; step >= 0; step--) {
            set.poses[1].displacement_m = (aft_vec3){0.15 * step, 0, 0.02 + 0.2 * step};
            pose(&set, true);
            aft_renderer_draw(renderer, reused.pixels);
        }
        aft_renderer_destroy(renderer);
        aft_tasks_destroy(def.tasks);
        def.tasks = NULL;
        const picture fresh = draw(&def);
        assert_memory_equal(reused.pixels, fresh.pixels, sizeof fresh.pixels);
    }
    blocks_free(&set);
}

static void map_coordinates_draw_as_well_as_small_ones(void **state)
{
    (void)state;
    const aft_vec3 shifts_m[] = {{0, 0, 0}, {5e5, 4e6, 0}};
    picture drawn[2];
    for (int i = 0; i < 2; i++) {
        blocks set = {0};
        blocks_add(&set,
                   (aft_box){aft_add(wall_m.min, shifts_m[i]), aft_add(wall_m.max, shifts_m[i])},
                   AFT_BASE_BRICK);
        blocks_finish(&set);
        aft_renderer_def def = facing_wall(&set, AFT_QUALITY_FAST);
        def.camera.position_m = aft_add(def.camera.position_m, shifts_m[i]);
        drawn[i] = draw(&def);
        blocks_free(&set);
    }
    assert_between(largest_difference(&drawn[0], &drawn[1]), 0, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_covers_the_pixels_that_geometry_says),
        cmocka_unit_test(an_edge_through_a_pixel_gives_it_a_colour_between),
        cmocka_unit_test(a_shadow_falls_where_the_sun_says),
        cmocka_unit_test(a_canopy_keeps_sky_light_off_a_shaded_wall),
        cmocka_unit_test(bed_joints_lie_at_whole_courses_above_the_base),
        cmocka_unit_test(a_texture_travels_with_its_body),
        cmocka_unit_test(a_whole_joint_does_not_show),
        cmocka_unit_test(a_crack_darkens_with_its_opening_or_slip),
        cmocka_unit_test(a_broken_face_differs_from_a_weathered_one),
        cmocka_unit_test(pixels_depend_on_neither_threads_nor_earlier_frames),
        cmocka_unit_test(map_coordinates_draw_as_well_as_small_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
