/* Seeded random numbers that are the same on every platform. */
#ifndef AFT_BASE_RANDOM_H
#define AFT_BASE_RANDOM_H

#include <stdint.h>

typedef struct aft_random {
    uint64_t state;
} aft_random;

/* The finaliser of SplitMix64 (Steele, Lea and Flood 2014); also a good integer hash. */
static inline uint64_t aft_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Streams of one seed are independent, so that adding a building leaves the others unchanged. */
static inline aft_random aft_random_stream(uint64_t seed, uint64_t stream)
{
    return (aft_random){aft_mix(aft_mix(seed + 1) + stream)};
}

static inline uint64_t aft_random_bits(aft_random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return aft_mix(random->state);
}

static inline double aft_random_between(aft_random *random, double low, double high)
{
    return low + (high - low) * ((double)(aft_random_bits(random) >> 11) * 0x1p-53);
}

#endif
