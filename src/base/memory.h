/* Allocation. Everything here is released with free(). */
#ifndef AFT_BASE_MEMORY_H
#define AFT_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define AFT_CACHE_LINE 64
#define AFT_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed and aligned to a cache line. NULL means failure, even when `count` is zero. */
void *aft_allocate(size_t count, size_t item_size);
#define AFT_NEW(type, count) ((type *)aft_allocate(count, sizeof(type)))

/* A growing array, empty when zeroed. Its items stay aligned to a cache line. */
#define AFT_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

bool aft_array_grow(void *items_address, size_t *capacity, size_t wanted, size_t item_size);

/* Both return false, leaving the array as it was, when memory runs out. */
#define aft_array_reserve(array, wanted)                                                           \
    ((wanted) <= (array)->capacity ||                                                              \
     aft_array_grow(&(array)->items, &(array)->capacity, wanted, sizeof *(array)->items))
#define aft_array_push(array, item)                                                                \
    (aft_array_reserve(array, (array)->count + 1) &&                                               \
     ((array)->items[(array)->count] = (item), ++(array)->count))

#endif
