/* A vector of AFT_WIDTH floats: 16 for AVX-512, 8 for AVX2, and otherwise 4, in the compiler's
 * own vector types, which become SSE2, NEON or plain arithmetic. All machine detail is here.
 * The two x86 widths give the same bits; the portable one does not fuse its multiply-adds. */
#ifndef AFT_PHYSICS_KERNELS_WIDE_H
#define AFT_PHYSICS_KERNELS_WIDE_H

#include "physics/batches.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#ifndef AFT_WIDTH
#define AFT_WIDTH 4
#elif !defined(AFT_EMULATED_INTRINSICS) /* tests bring their own, to check AVX-512 anywhere */
#include <immintrin.h>
#endif

#define AFT_PASTE(name, suffix) name##_##suffix
#define AFT_EXPAND(name, suffix) AFT_PASTE(name, suffix)
#define AFT_KERNEL(name) AFT_EXPAND(name, AFT_KERNEL_SUFFIX)

#define WIDE static inline __attribute__((always_inline))

typedef float wide __attribute__((vector_size(4 * AFT_WIDTH), may_alias));
typedef int32_t wide_mask __attribute__((vector_size(4 * AFT_WIDTH)));

WIDE wide splat(float value)
{
    return value - (wide){0};
}

WIDE wide where_positive(wide test, wide then, wide otherwise)
{
    const wide_mask chosen = test > splat(0);
    return (wide)(((wide_mask)then & chosen) | ((wide_mask)otherwise & ~chosen));
}

#if AFT_WIDTH > 4

typedef float whole_row __attribute__((vector_size(32), may_alias));

/* Transposes four rows of four in each half of the registers. */
WIDE void transpose_halves(const __m256 in[4], __m256 out[4])
{
    const __m256 low01 = _mm256_unpacklo_ps(in[0], in[1]),
                 high01 = _mm256_unpackhi_ps(in[0], in[1]);
    const __m256 low23 = _mm256_unpacklo_ps(in[2], in[3]),
                 high23 = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    out[1] = _mm256_shuffle_ps(low01, low23, 0xee);
    out[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    out[3] = _mm256_shuffle_ps(high01, high23, 0xee);
}

WIDE void transpose_eight(const __m256 in[8], __m256 out[8])
{
    __m256 first[4], second[4];
    transpose_halves(in, first);
    transpose_halves(in + 4, second);
    for (int i = 0; i < 4; i++) {
        out[i] = _mm256_permute2f128_ps(first[i], second[i], 0x20);
        out[i + 4] = _mm256_permute2f128_ps(first[i], second[i], 0x31);
    }
}

#endif

#if AFT_WIDTH == 16

#define madd(a, b, c) _mm512_fmadd_ps(a, b, c)
#define nmadd(a, b, c) _mm512_fnmadd_ps(a, b, c)
#define wide_min(a, b) _mm512_min_ps(a, b)
#define wide_max(a, b) _mm512_max_ps(a, b)
#define wide_sqrt(a) _mm512_sqrt_ps(a)
#define any_positive(a) (_mm512_cmp_ps_mask(a, splat(0), _CMP_GT_OQ) != 0)

WIDE void rows_to_columns(const whole_row rows[16], wide columns[8])
{
    __m256 low[8], high[8];
    transpose_eight(rows, low);
    transpose_eight(rows + 8, high);
    for (int i = 0; i < 8; i++)
        columns[i] = _mm512_insertf32x8(_mm512_castps256_ps512(low[i]), high[i], 1);
}

WIDE void columns_to_rows(const wide columns[8], whole_row rows[16])
{
    __m256 low[8], high[8];
    for (int i = 0; i < 8; i++) {
        low[i] = _mm512_castps512_ps256(columns[i]);
        high[i] = _mm256_castpd_ps(_mm512_extractf64x4_pd(_mm512_castps_pd(columns[i]), 1));
    }
    transpose_eight(low, rows);
    transpose_eight(high, rows + 8);
}

#elif AFT_WIDTH == 8

#define madd(a, b, c) _mm256_fmadd_ps(a, b, c)
#define nmadd(a, b, c) _mm256_fnmadd_ps(a, b, c)
#define wide_min(a, b) _mm256_min_ps(a, b)
#define wide_max(a, b) _mm256_max_ps(a, b)
#define wide_sqrt(a) _mm256_sqrt_ps(a)
#define any_positive(a) (_mm256_movemask_ps(_mm256_cmp_ps(a, splat(0), _CMP_GT_OQ)) != 0)
#define rows_to_columns transpose_eight
#define columns_to_rows transpose_eight

#else

typedef float whole_row __attribute__((vector_size(32), may_alias));

#define madd(a, b, c) ((a) * (b) + (c))
#define nmadd(a, b, c) ((c) - (a) * (b))

WIDE wide wide_min(wide a, wide b)
{
    return (wide){a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1], a[2] < b[2] ? a[2] : b[2],
                  a[3] < b[3] ? a[3] : b[3]};
}

WIDE wide wide_max(wide a, wide b)
{
    return (wide){a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1], a[2] > b[2] ? a[2] : b[2],
                  a[3] > b[3] ? a[3] : b[3]};
}

WIDE wide wide_sqrt(wide a)
{
    return (wide){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

WIDE bool any_positive(wide a)
{
    const wide_mask positive = a > splat(0);
    return positive[0] | positive[1] | positive[2] | positive[3];
}

WIDE void rows_to_columns(const whole_row rows[4], wide columns[8])
{
    for (int i = 0; i < 8; i++)
        columns[i] = (wide){rows[0][i], rows[1][i], rows[2][i], rows[3][i]};
}

WIDE void columns_to_rows(const wide columns[8], whole_row rows[4])
{
    for (int i = 0; i < 4; i++)
        rows[i] = (whole_row){columns[0][i], columns[1][i], columns[2][i], columns[3][i],
                              columns[4][i], columns[5][i], columns[6][i], columns[7][i]};
}

#endif

/* The lanes of a batch's member from `lane`, a variable in scope, onwards. */
#define AT(member) (*(wide *)&(member)[lane])
#define ROW(row) (*(whole_row *)(row).values)
#define ROW_AT(rows, offset) (*(whole_row *)((uint64_t *)(rows) + (offset)))

/* A kernel's arithmetic is one long chain, longer than the processor looks ahead. So it is cut into
 * passes over two vectors or more, which the processor overlaps. Longer passes were slower. */
enum {
    PASS_BATCHES = AFT_WIDTH == AFT_LANES ? 2 : 1,
    PASS_VECTORS = PASS_BATCHES * AFT_LANES / AFT_WIDTH
};

WIDE int pass_vectors(int batches_left)
{
    return (batches_left < PASS_BATCHES ? batches_left : PASS_BATCHES) * (AFT_LANES / AFT_WIDTH);
}

/* Two arguments: the batch that holds vector `i` of a pass, and its first lane there. */
#define VECTOR(batches, i)                                                                         \
    &(batches)[(unsigned)(i)*AFT_WIDTH / AFT_LANES], (int)((unsigned)(i)*AFT_WIDTH % AFT_LANES)

WIDE float wide_sum(wide a)
{
    float sum = 0;
    for (int i = 0; i < AFT_WIDTH; i++)
        sum += a[i];
    return sum;
}

#endif
