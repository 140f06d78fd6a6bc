/* Memory, random numbers, rotations and errors. */
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/vector.h"
#include "check.h"

static void arrays_keep_their_items_and_alignment_as_they_grow(void **state)
{
    (void)state;
    AFT_ARRAY(int) numbers = {0};
    for (int i = 0; i < 1000; i++) {
        assert_true(aft_array_push(&numbers, i));
        assert_int_equal((uintptr_t)numbers.items % AFT_CACHE_LINE, 0);
    }
    assert_false(aft_array_reserve(&numbers, SIZE_MAX / 2));
    for (size_t i = 0; i < numbers.count; i++)
        assert_int_equal(numbers.items[i], i);
    assert_int_equal(numbers.count, 1000);
    free(numbers.items);
}

static void random_numbers_are_uniform_and_streams_are_unrelated(void **state)
{
    (void)state;
    enum { DRAWS = 40000 };
    aft_random first = aft_random_stream(7, 0), second = aft_random_stream(7, 1);
    double mean = 0, variance = 0, covariance = 0;
    for (int i = 0; i < DRAWS; i++) {
        const double value = aft_random_between(&first, -1, 1);
        assert_between(value, -1, 1);
        mean += value / DRAWS;
        variance += value * value / DRAWS;
        covariance += value * aft_random_between(&second, -1, 1) / DRAWS;
    }
    assert_near(mean, 0, 0.01);
    assert_near(variance, 1.0 / 3, 0.01);
    assert_near(covariance, 0, 0.01);
}

static void rotations_are_right_handed_and_precise_when_tiny(void **state)
{
    (void)state;
    const aft_vec3 north = aft_rotate((aft_quat){0, 0, sqrt(0.5), sqrt(0.5)}, (aft_vec3){1, 0, 0});
    assert_near(north.x, 0, 1e-15);
    assert_near(north.y, 1, 1e-15);
    const aft_vec3 offset = aft_rotation_offset((aft_quat){0, 0, 0.5e-20, 1}, (aft_vec3){1, 1, 0});
    assert_within(offset.x, -1e-20, 1e-12);
}

static void context_goes_before_an_error_message(void **state)
{
    (void)state;
    aft_error error;
    assert_int_equal(aft_fail(&error, AFT_ERROR_INPUT, "%d storeys", 9), AFT_ERROR_INPUT);
    aft_error_prefix(&error, "%s:%d: ", "house.yaml", 12);
    assert_string_equal(error.message, "house.yaml:12: 9 storeys");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_keep_their_items_and_alignment_as_they_grow),
        cmocka_unit_test(random_numbers_are_uniform_and_streams_are_unrelated),
        cmocka_unit_test(rotations_are_right_handed_and_precise_when_tiny),
        cmocka_unit_test(context_goes_before_an_error_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
