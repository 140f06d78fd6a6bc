/* A short, violent run on three threads, small enough for the sanitizers. */
#include "rig.h"

static uint64_t shake(int threads)
{
    const aft_building_def house = house_building(450);
    rig *table = rig_create((rig_def){.buildings = &house,
                                      .building_count = 1,
                                      .ground_friction = 0.7,
                                      .knots = {{0, 3}, {0.2, 3}},
                                      .threads = threads});
    rig_advance(table, 0.4);
    assert_true(rig_report(table).parted_count > 20);
    const uint64_t hash = aft_solver_hash(table->solver);
    rig_destroy(table);
    return hash;
}

static void three_threads_give_the_bits_of_one(void **state)
{
    (void)state;
    assert_int_equal(shake(3), shake(1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(three_threads_give_the_bits_of_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
