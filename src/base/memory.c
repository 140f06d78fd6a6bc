#include "base/memory.h"

#include <stdint.h>
#include <string.h>

static void *allocate_aligned(size_t count, size_t item_size)
{
    if (count > (SIZE_MAX - AFT_CACHE_LINE) / item_size)
        return NULL;
    const size_t lines = count * item_size / AFT_CACHE_LINE + 1;
    return aligned_alloc(AFT_CACHE_LINE, lines * AFT_CACHE_LINE);
}

void *aft_allocate(size_t count, size_t item_size)
{
    void *memory = allocate_aligned(count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

bool aft_array_grow(void *items_address, size_t *capacity, size_t wanted, size_t item_size)
{
    const size_t grown = *capacity + *capacity / 2 + 8;
    const size_t new_capacity = wanted > grown ? wanted : grown;
    void *items = allocate_aligned(new_capacity, item_size);
    if (!items)
        return false;
    void *old_items;
    memcpy(&old_items, items_address, sizeof old_items);
    if (old_items)
        memcpy(items, old_items, *capacity * item_size);
    free(old_items);
    memcpy(items_address, &items, sizeof items);
    *capacity = new_capacity;
    return true;
}
