/* Raising and passing on errors inside the library. */
#ifndef AFT_BASE_ERROR_H
#define AFT_BASE_ERROR_H

#include <aftershock/error.h>

/* Fills in `error`, which may be NULL. */
void aft_error_set(aft_error *error, aft_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Puts context, such as "house.yaml:12: ", before the message already in `error`. */
void aft_error_prefix(aft_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* `return aft_fail(...)`. A macro, so that static analysis sees which status comes back. */
#define aft_fail(error, status, ...) (aft_error_set(error, status, __VA_ARGS__), (status))
#define aft_fail_memory(error) aft_fail(error, AFT_ERROR_SYSTEM, "out of memory")

/* Returns early when a call fails. Use it only where nothing is left to free. */
#define AFT_TRY(call)                                                                              \
    do {                                                                                           \
        const aft_status try_status = (call);                                                      \
        if (try_status != AFT_OK)                                                                  \
            return try_status;                                                                     \
    } while (0)

#endif
