// Random numbers by SplitMix64. Any seed is good, and it gives the same numbers on every platform.
#ifndef TUKOR_BASE_RANDOM_H
#define TUKOR_BASE_RANDOM_H

#include <stdint.h>

static inline uint64_t tkr__random_bits(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

// These two give a number from 0 up to, but not including, 1.
static inline double tkr__random_double(uint64_t *state) {
    return (double)(tkr__random_bits(state) >> 11) * 0x1p-53;
}

static inline float tkr__random_float(uint64_t *state) {
    return (float)(tkr__random_bits(state) >> 40) * 0x1p-24F;
}

#endif
