/* The camera's geometry, and what a scene answers without drawing. */
#include "blocks.h"
#include "check.h"

#include "sensor/camera.h"

static aft_vec3 corner_of(aft_box box, int corner)
{
    return (aft_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                      corner & 4 ? box.max.z : box.min.z};
}

static void framing_fills_the_picture_with_any_scene(void **state)
{
    (void)state;
    const aft_box scenes_m[] = {{{0, 0, 0}, {0.2, 0.2, 2}},
                                {{0, 0, 0}, {10, 8, 8}},
                                {{-30, 0, 0}, {70, 8, 6}},
                                {{5e5, 4e6, 0}, {5e5 + 10, 4e6 + 8, 0.1}}};
    for (int scene = 0; scene < 4; scene++) {
        aft_vec3 corners_m[8];
        for (int i = 0; i < 8; i++)
            corners_m[i] = corner_of(scenes_m[scene], i);
        const aft_camera camera =
            aft_camera_framing(corners_m, 8, (aft_vec2){-0.6, 0.8}, 0.2, 1280, 720);
        aft_box covered_px = AFT_BOX_EMPTY;
        for (int i = 0; i < 8; i++) {
            aft_vec2 pixel;
            assert_true(aft_camera_project(&camera, corners_m[i], &pixel));
            assert_between(pixel.x, 30, 1250);
            assert_between(pixel.y, 30, 690);
            covered_px = aft_box_include(covered_px, (aft_vec3){pixel.x / 1280, pixel.y / 720, 0});
        }
        const aft_vec3 filled = aft_sub(covered_px.max, covered_px.min);
        assert_between(aft_max(filled.x, filled.y), 0.8, 0.95);
        assert_true(camera.position_m.z > 0);
    }
}

static void a_resized_camera_keeps_its_view(void **state)
{
    (void)state;
    const aft_vec3 points_m[] = {{0, 0, 0}, {3, 1, 2}};
    const aft_camera large = aft_camera_framing(points_m, 2, (aft_vec2){0, 1}, 0.3, 1280, 720);
    const aft_camera small = aft_camera_resized(&large, 640, 360);
    const aft_vec3 direction = aft_camera_direction(&large, (aft_vec2){100, 600});
    aft_vec2 pixel;
    assert_true(aft_camera_project(&small, aft_add_scaled(large.position_m, direction, 7), &pixel));
    assert_near(pixel.x, 50, 1e-9);
    assert_near(pixel.y, 300, 1e-9);
    assert_false(aft_camera_project(&small, aft_sub(large.position_m, direction), &pixel));
}

static void rays_meet_a_body_where_its_pose_puts_it(void **state)
{
    (void)state;
    aft_error error;
    const double east_m = 5e5;
    blocks set = {0};
    blocks_add(&set, (aft_box){{east_m - 1, -0.25, 0}, {east_m + 1, 0.25, 1}}, AFT_BASE_STONE);
    blocks_finish(&set);
    set.poses[0] = (aft_pose){{3, 0, 0}, {0, 0, sqrt(0.5), sqrt(0.5)}}; /* a quarter turn */
    assert_ok(aft_scene_pose(set.scene, set.poses, NULL, &error));
    aft_scene_hit hit;
    assert_false(aft_scene_cast(set.scene, (aft_vec3){east_m, -5, 0.5}, (aft_vec3){0, 1, 0}, &hit));
    assert_true(
        aft_scene_cast(set.scene, (aft_vec3){east_m + 3, -5, 0.5}, (aft_vec3){0, 1, 0}, &hit));
    assert_near(hit.point_m.y, -1, 1e-3);
    assert_near(hit.normal.y, -1, 1e-9);
    blocks_free(&set);
}

static void a_gap_is_opening_or_slip_but_not_squeezing(void **state)
{
    (void)state;
    blocks set = {0};
    blocks_add_halved(&set, (aft_box){{-1, -0.1, 0}, {1, 0.1, 2}}, AFT_BASE_BRICK);
    blocks_finish(&set);
    assert_int_equal(aft_scene_joint_between(set.scene, 1, 0), 0);
    assert_int_equal(aft_scene_joint_between(set.scene, 0, -1), -1);
    set.poses[1].displacement_m = (aft_vec3){0.003, 0, 0.004};
    assert_near(aft_scene_joint_gap_m(set.scene, set.poses, 0), 0.005, 1e-12);
    set.poses[1].displacement_m = (aft_vec3){0.003, 0, -0.004};
    assert_near(aft_scene_joint_gap_m(set.scene, set.poses, 0), 0.003, 1e-12);
    /* Rocking by a milliradian about the east end lifts the west end 2 mm. */
    set.poses[1] = (aft_pose){{0.0005, 0, 0.001}, {0, sin(0.0005), 0, cos(0.0005)}};
    assert_near(aft_scene_joint_gap_m(set.scene, set.poses, 0), 0.002, 1e-5);
    blocks_free(&set);
}

static void only_the_inside_of_a_wall_is_indoors_even_under_eaves(void **state)
{
    (void)state;
    const aft_box walls_m[] = {
        {{0, 0, 0}, {9, 0.3, 2.7}}, {{0, 0, 2.7}, {9, 0.3, 3}}, {{0, 4, 0}, {9, 4.3, 3}}};
    blocks set = {0};
    for (int i = 0; i < 3; i++)
        blocks_add(&set, walls_m[i], AFT_BASE_BRICK)->finish = AFT_FINISH_FACADE;
    blocks_add(&set, (aft_box){{-0.4, -0.4, 3}, {9.4, 4.7, 3.2}}, AFT_BASE_TIMBER);
    blocks_finish(&set);
    for (int body = 0; body < 2; body++) {
        const double z_m = set.bodies[body].centroid_m.z;
        aft_scene_hit hit;
        assert_true(aft_scene_cast(set.scene, (aft_vec3){4, -2, z_m}, (aft_vec3){0, 1, 0}, &hit));
        assert_int_equal(hit.body, body);
        assert_false(hit.indoors);
        assert_true(aft_scene_cast(set.scene, (aft_vec3){4, 2, z_m}, (aft_vec3){0, -1, 0}, &hit));
        assert_true(hit.indoors);
    }
    blocks_free(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(framing_fills_the_picture_with_any_scene),
        cmocka_unit_test(a_resized_camera_keeps_its_view),
        cmocka_unit_test(rays_meet_a_body_where_its_pose_puts_it),
        cmocka_unit_test(a_gap_is_opening_or_slip_but_not_squeezing),
        cmocka_unit_test(only_the_inside_of_a_wall_is_indoors_even_under_eaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
