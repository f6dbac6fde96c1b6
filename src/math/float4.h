// Four floats at a time: one SSE2 register, or where there is none, plain C with the same results.
#ifndef TUKOR_MATH_FLOAT4_H
#define TUKOR_MATH_FLOAT4_H

#include <stdbool.h>

#include "base/compiler.h"

#ifdef HAS_SSE2

#include <emmintrin.h>

typedef __m128 float4;

static inline float4 float4_load(const float *numbers) {
    return _mm_loadu_ps(numbers);
}

static inline void float4_store(float *numbers, float4 a) {
    _mm_storeu_ps(numbers, a);
}

static inline float4 float4_of(float a, float b, float c, float d) {
    return _mm_setr_ps(a, b, c, d);
}

static inline float4 float4_all(float number) {
    return _mm_set1_ps(number);
}

static inline float4 float4_add(float4 a, float4 b) {
    return _mm_add_ps(a, b);
}

static inline float4 float4_sub(float4 a, float4 b) {
    return _mm_sub_ps(a, b);
}

static inline float4 float4_mul(float4 a, float4 b) {
    return _mm_mul_ps(a, b);
}

static inline float4 float4_div(float4 a, float4 b) {
    return _mm_div_ps(a, b);
}

static inline float4 float4_sqrt(float4 a) {
    return _mm_sqrt_ps(a);
}

// Negates each number of `a` for which `sign` has its sign bit set.
static inline float4 float4_flip(float4 a, float4 sign) {
    return _mm_xor_ps(a, _mm_and_ps(sign, _mm_set1_ps(-0.0F)));
}

static inline void float4_transpose(float4 rows[4]) {
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

// These two give `b` where either is not a number.
static inline float4 float4_min(float4 a, float4 b) {
    return _mm_min_ps(a, b);
}

static inline float4 float4_max(float4 a, float4 b) {
    return _mm_max_ps(a, b);
}

static inline float4 float4_abs(float4 a) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), a);
}

// A bit for each number that is below zero.
static inline unsigned float4_negatives(float4 a) {
    return (unsigned)_mm_movemask_ps(_mm_cmplt_ps(a, _mm_setzero_ps()));
}

// A mask that is set in each lane in which a < b or c < d.
static inline float4 float4_either_less(float4 a, float4 b, float4 c, float4 d) {
    return _mm_or_ps(_mm_cmplt_ps(a, b), _mm_cmplt_ps(c, d));
}

static inline bool float4_is_clear(float4 mask) {
    return _mm_movemask_ps(mask) == 0;
}

// A bit for each of four masks that is clear. Packing shrinks each mask to one lane.
static inline unsigned float4_clear_masks(float4 a, float4 b, float4 c, float4 d) {
    const __m128i lanes =
        _mm_packs_epi16(_mm_packs_epi32(_mm_castps_si128(a), _mm_castps_si128(b)),
                        _mm_packs_epi32(_mm_castps_si128(c), _mm_castps_si128(d)));
    return (unsigned)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(lanes, _mm_setzero_si128())));
}

#else

#include <math.h>
#include <string.h>

typedef struct {
    float lanes[4];
} float4;

static inline float4 float4_load(const float *numbers) {
    return (float4){{numbers[0], numbers[1], numbers[2], numbers[3]}};
}

static inline void float4_store(float *numbers, float4 a) {
    memcpy(numbers, a.lanes, sizeof a.lanes);
}

static inline float4 float4_of(float a, float b, float c, float d) {
    return (float4){{a, b, c, d}};
}

static inline float4 float4_all(float number) {
    return (float4){{number, number, number, number}};
}

static inline float4 float4_add(float4 a, float4 b) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] += b.lanes[i];
    return a;
}

static inline float4 float4_sub(float4 a, float4 b) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] -= b.lanes[i];
    return a;
}

static inline float4 float4_mul(float4 a, float4 b) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] *= b.lanes[i];
    return a;
}

static inline float4 float4_div(float4 a, float4 b) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] /= b.lanes[i];
    return a;
}

static inline float4 float4_sqrt(float4 a) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] = sqrtf(a.lanes[i]);
    return a;
}

static inline float4 float4_flip(float4 a, float4 sign) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] = signbit(sign.lanes[i]) ? -a.lanes[i] : a.lanes[i];
    return a;
}

static inline void float4_transpose(float4 rows[4]) {
    const float4 old[] = {rows[0], rows[1], rows[2], rows[3]};
    for (int i = 0; i < 16; i++)
        rows[i / 4].lanes[i % 4] = old[i % 4].lanes[i / 4];
}

static inline float4 float4_min(float4 a, float4 b) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] = a.lanes[i] < b.lanes[i] ? a.lanes[i] : b.lanes[i];
    return a;
}

static inline float4 float4_max(float4 a, float4 b) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] = a.lanes[i] > b.lanes[i] ? a.lanes[i] : b.lanes[i];
    return a;
}

static inline float4 float4_abs(float4 a) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] = fabsf(a.lanes[i]);
    return a;
}

static inline unsigned float4_negatives(float4 a) {
    unsigned bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= (unsigned)(a.lanes[i] < 0) << i;
    return bits;
}

static inline float4 float4_either_less(float4 a, float4 b, float4 c, float4 d) {
    for (int i = 0; i < 4; i++)
        a.lanes[i] = a.lanes[i] < b.lanes[i] || c.lanes[i] < d.lanes[i] ? -1.0F : 0.0F;
    return a;
}

static inline bool float4_is_clear(float4 mask) {
    return float4_negatives(mask) == 0;
}

static inline unsigned float4_clear_masks(float4 a, float4 b, float4 c, float4 d) {
    return (unsigned)(float4_is_clear(a) | float4_is_clear(b) << 1 | float4_is_clear(c) << 2 |
                      float4_is_clear(d) << 3);
}

#endif

// a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
static inline float4 float4_dot(const float4 a[3], const float4 b[3]) {
    const float4 two = float4_add(float4_mul(a[0], b[0]), float4_mul(a[1], b[1]));
    return float4_add(two, float4_mul(a[2], b[2]));
}

#endif
