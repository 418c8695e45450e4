/** @file
 *  Seeded hashing and random numbers (SplitMix64), the same on every machine. Not for secrets.
 *  Terrain depends on these exact values.
 */
#pragma once

#include <stdint.h>

static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

/** Hashes a seed and three coordinates. */
static inline uint64_t random_at(uint64_t seed, int32_t x, int32_t y, int32_t z) {
    uint64_t flat = (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
    return random_mix(random_mix(seed + flat) + (uint32_t)y * 0x9e3779b97f4a7c15U);
}

/** Any state is a good seed. */
typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    return random_mix(random->state += 0x9e3779b97f4a7c15U);
}

/** Returns a number from `low` to `high`, both included. */
static inline int random_between(Random *random, int low, int high) {
    return low + (int)(random_next(random) % (uint64_t)(high - low + 1));
}

/** Returns a number from 0 up to, but not including, 1. */
static inline double random_unit(Random *random) { return (double)(random_next(random) >> 11) * 0x1p-53; }
