#include "base/random.h"
#include "check.h"
#include "geometry/box_pairs.h"

enum { MOST_BOXES = 600 };

static bool overlap(const aft_float_box *a, const aft_float_box *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->max[axis] < b->min[axis] || b->max[axis] < a->min[axis])
            return false;
    return true;
}

static void compare_with_brute_force(aft_box_pairs *pairs, const aft_float_box *boxes, int count)
{
    assert_true(aft_box_pairs_find(pairs, boxes, count));
    int next = 0;
    for (int a = 0; a < count; a++) {
        assert_int_equal(pairs->first.items[a], next);
        for (int b = a + 1; b < count; b++)
            if (overlap(&boxes[a], &boxes[b]))
                assert_int_equal(pairs->partners.items[next++], b);
    }
    assert_int_equal(pairs->partners.count, next);
}

static void scattered_boxes_pair_as_by_brute_force(void **state)
{
    (void)state;
    static const int counts[] = {MOST_BOXES, 1, 2, 50};
    aft_random random = aft_random_stream(1, 0);
    aft_float_box boxes[MOST_BOXES];
    aft_box_pairs pairs = {0};
    for (int round = 0; round < 20; round++) {
        const double spread_m = pow(10, round % 5 - 1);
        for (int i = 0; i < MOST_BOXES; i++)
            for (int axis = 0; axis < 3; axis++) {
                const double longest_m = i % 40 ? 1 : spread_m;
                boxes[i].min[axis] = (float)aft_random_between(&random, -spread_m, spread_m);
                boxes[i].max[axis] =
                    boxes[i].min[axis] + (float)aft_random_between(&random, 0, longest_m);
            }
        compare_with_brute_force(&pairs, boxes, counts[round % 4]);
    }
    aft_box_pairs_free(&pairs);
}

static void boxes_that_only_touch_are_paired(void **state)
{
    (void)state;
    enum { SIDE = 12 };
    aft_float_box boxes[SIDE * SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            boxes[y * SIDE + x] = (aft_float_box){{x, y, 0}, {x + 1, y + 1, 1}};
    aft_box_pairs pairs = {0};
    compare_with_brute_force(&pairs, boxes, SIDE * SIDE);
    assert_int_equal(pairs.partners.count, 2 * (SIDE - 1) * (2 * SIDE - 1));
    aft_box_pairs_free(&pairs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_boxes_pair_as_by_brute_force),
        cmocka_unit_test(boxes_that_only_touch_are_paired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
