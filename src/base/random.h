/* Random numbers as a function of a seed and a purpose. No draw depends on any other, so looking
 * ahead, or going back, changes nothing. */
#ifndef EAR_BASE_RANDOM_H
#define EAR_BASE_RANDOM_H

#include "base/hash.h"

static inline uint64_t ear_random(uint64_t seed, uint64_t purpose) {
    return ear_scramble(seed + (purpose + 1) * UINT64_C(0x9E3779B97F4A7C15));
}

/* From 0, up to but not including 1. */
static inline double ear_random_unit(uint64_t seed, uint64_t purpose) {
    return (double)(ear_random(seed, purpose) >> 11) * 0x1p-53;
}

static inline uint32_t ear_random_below(uint64_t seed, uint64_t purpose, uint32_t count) {
    return (uint32_t)(((ear_random(seed, purpose) >> 32) * count) >> 32);
}

#endif
