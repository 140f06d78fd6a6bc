/* cmocka, and comparisons that print both values. */
#ifndef AFT_TESTS_CHECK_H
#define AFT_TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        const double checked = (value);                                                            \
        if (!(checked >= (low) && checked <= (high)))                                              \
            fail_msg("%s is %.9g, outside %.9g to %.9g", #value, checked, (double)(low),           \
                     (double)(high));                                                              \
    } while (0)

#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))

#define assert_within(value, expected, fraction)                                                   \
    assert_near(value, expected, fabs((double)(expected) * (fraction)))

/* For a call that takes `&error`, an aft_error in scope. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if ((call) != 0)                                                                           \
            fail_msg("%s failed: %s", #call, error.message);                                       \
    } while (0)

#endif
