/* Sweep and prune along X, within strips of Y so that the cost stays nearly linear. */
#include "geometry/box_pairs.h"

#include <math.h>
#include <string.h>

/* A key is strip << 48 | quantised least X << 32 | box number. */
enum { STRIP_SHIFT = 48, X_SHIFT = 32, LAST_X = 0xffff, LAST_STRIP = 255 };

typedef struct grid {
    float origin[2], per_metre[2];
} grid;

static grid fit_grid(const aft_float_box *boxes, int count)
{
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY}, depth_sum_m = 0;
    for (int i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = boxes[i].min[axis] < low[axis] ? boxes[i].min[axis] : low[axis];
            high[axis] = boxes[i].max[axis] > high[axis] ? boxes[i].max[axis] : high[axis];
        }
        depth_sum_m += boxes[i].max[1] - boxes[i].min[1];
    }
    const float strip_m = fmaxf(2 * depth_sum_m / (float)count, (high[1] - low[1]) / LAST_STRIP);
    return (grid){{low[0], low[1]}, {LAST_X / (high[0] - low[0] + 1), 1 / (strip_m + 1e-3F)}};
}

static uint64_t cell_of(grid cells, int axis, float position_m)
{
    return (uint64_t)(int)((position_m - cells.origin[axis]) * cells.per_metre[axis]);
}

static bool make_keys(aft_box_pairs *pairs, const aft_float_box *boxes, int count, grid cells)
{
    pairs->keys.count = 0;
    for (int i = 0; i < count; i++) {
        const uint64_t rest = cell_of(cells, 0, boxes[i].min[0]) << X_SHIFT | (uint64_t)i;
        const uint64_t last = cell_of(cells, 1, boxes[i].max[1]);
        for (uint64_t strip = cell_of(cells, 1, boxes[i].min[1]); strip <= last; strip++)
            if (!aft_array_push(&pairs->keys, strip << STRIP_SHIFT | rest))
                return false;
    }
    return aft_array_reserve(&pairs->spare_keys, pairs->keys.count) &&
           aft_array_reserve(&pairs->sorted, pairs->keys.count);
}

static void sort_by_byte(const uint64_t *from, uint64_t *to, size_t count, int shift)
{
    uint32_t next[257] = {0};
    for (size_t i = 0; i < count; i++)
        next[(from[i] >> shift & 0xff) + 1]++;
    for (int digit = 1; digit < 256; digit++)
        next[digit] += next[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[next[from[i] >> shift & 0xff]++] = from[i];
}

static bool sweep(aft_box_pairs *pairs, const uint64_t *keys, size_t count, grid cells)
{
    const aft_float_box *sorted = pairs->sorted.items;
    pairs->found.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!aft_array_reserve(&pairs->found, pairs->found.count + count))
            return false;
        const aft_float_box a = sorted[i];
        const uint64_t strip = keys[i] >> STRIP_SHIFT;
        const uint64_t end =
            (strip << STRIP_SHIFT) + ((cell_of(cells, 0, a.max[0]) + 1) << X_SHIFT);

        /* A pair that shares several strips belongs to the first of them. */
        const bool a_starts_here = cell_of(cells, 1, a.min[1]) == strip;
        uint64_t *next = pairs->found.items + pairs->found.count;
        for (size_t j = i + 1; j < count && keys[j] < end; j++) {
            const aft_float_box b = sorted[j];
            *next = keys[i] << 32 | (uint32_t)keys[j];
            next += (b.min[2] <= a.max[2]) & (a.min[2] <= b.max[2]) & (b.min[1] <= a.max[1]) &
                    (a.min[1] <= b.max[1]) & (b.min[0] <= a.max[0]) & (a.min[0] <= b.max[0]) &
                    (a_starts_here | (cell_of(cells, 1, b.min[1]) == strip));
        }
        pairs->found.count = (size_t)(next - pairs->found.items);
    }
    return true;
}

/* A stable counting sort by the lower or the higher box of each pair. It leaves in first[i + 1]
 * the end of box i's run. */
static void sort_by_box(const uint64_t *from, uint64_t *to, size_t count, int *first, int box_count,
                        int shift)
{
    memset(first, 0, ((size_t)box_count + 2) * sizeof *first);
    for (size_t i = 0; i < count; i++)
        first[(uint32_t)(from[i] >> shift) + 2]++;
    for (int i = 2; i < box_count + 2; i++)
        first[i] += first[i - 1];
    for (size_t i = 0; i < count; i++)
        to[first[(uint32_t)(from[i] >> shift) + 1]++] = from[i];
}

static bool list_partners(aft_box_pairs *pairs, int box_count)
{
    const size_t count = pairs->found.count;
    if (!aft_array_reserve(&pairs->first, (size_t)box_count + 2) ||
        !aft_array_reserve(&pairs->partners, count) || !aft_array_reserve(&pairs->keys, count))
        return false;
    uint64_t *found = pairs->found.items;
    for (size_t i = 0; i < count; i++) {
        const uint64_t swapped = found[i] << 32 | found[i] >> 32;
        found[i] = found[i] < swapped ? found[i] : swapped;
    }
    sort_by_box(found, pairs->keys.items, count, pairs->first.items, box_count, 0);
    sort_by_box(pairs->keys.items, found, count, pairs->first.items, box_count, 32);
    for (size_t i = 0; i < count; i++)
        pairs->partners.items[i] = (int)(uint32_t)found[i];
    pairs->partners.count = count;
    return true;
}

bool aft_box_pairs_find(aft_box_pairs *pairs, const aft_float_box *boxes, int count)
{
    const grid cells = fit_grid(boxes, count);
    if (!make_keys(pairs, boxes, count, cells))
        return false;
    const size_t key_count = pairs->keys.count;
    uint64_t *keys = pairs->spare_keys.items;
    sort_by_byte(pairs->keys.items, keys, key_count, X_SHIFT);
    sort_by_byte(keys, pairs->keys.items, key_count, X_SHIFT + 8);
    sort_by_byte(pairs->keys.items, keys, key_count, STRIP_SHIFT);
    for (size_t i = 0; i < key_count; i++)
        pairs->sorted.items[i] = boxes[(uint32_t)keys[i]];
    return sweep(pairs, keys, key_count, cells) && list_partners(pairs, count);
}

void aft_box_pairs_free(aft_box_pairs *pairs)
{
    free(pairs->first.items);
    free(pairs->partners.items);
    free(pairs->keys.items);
    free(pairs->spare_keys.items);
    free(pairs->found.items);
    free(pairs->sorted.items);
    *pairs = (aft_box_pairs){0};
}
