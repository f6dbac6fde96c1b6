// What cglm lacks for vectors and quaternions: tests for bad numbers, and a safe normalisation.
#ifndef TUKOR_MATH_VECTOR_H
#define TUKOR_MATH_VECTOR_H

#include <tukor/math.h>

#include <stdint.h>
#include <string.h>

// A float is finite unless its exponent is all ones, and only then does adding 1 to that carry into
// the sign. Setters test every position, and integers give the answer soonest.
static inline bool tkr__is_finite(vec3s vector) {
    const uint64_t exponents = UINT64_C(0x7f8000007f800000);
    const uint64_t ones = UINT64_C(0x0080000000800000);
    const uint64_t signs = UINT64_C(0x8000000080000000);
    uint64_t xy = 0;
    uint32_t z = 0;
    memcpy(&xy, vector.raw, sizeof xy);
    memcpy(&z, &vector.z, sizeof z);
    return ((((xy & exponents) + ones) | ((z & exponents) + ones)) & signs) == 0;
}

// Whether the quaternion can be normalised.
static inline bool tkr__is_rotation(versors rotation) {
    const float norm = (rotation.x * rotation.x + rotation.y * rotation.y) +
                       (rotation.z * rotation.z + rotation.w * rotation.w);
    return norm > 1e-20F && norm < 1e20F;
}

// Returns the vector at length 1, or `fallback` if it is zero or not finite. The square of any
// float fits a double, so this works for the very short and very long vectors that defeat cglm.
static inline vec3s tkr__normalize_or(vec3s vector, vec3s fallback) {
    const double x = vector.x;
    const double y = vector.y;
    const double z = vector.z;
    const double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0 && length < HUGE_VAL))
        return fallback;
    const double factor = 1 / length;
    return (vec3s){{(float)(x * factor), (float)(y * factor), (float)(z * factor)}};
}

// Some unit vector at right angles to a unit vector.
static inline vec3s tkr__perpendicular(vec3s unit) {
    const vec3s other = fabsf(unit.x) < 0.9F ? (vec3s){{1, 0, 0}} : (vec3s){{0, 0, -unit.x}};
    return tkr__normalize_or(glms_vec3_muladds(unit, -glms_vec3_dot(unit, other), other), other);
}

static inline float tkr__distance_to_segment(vec2s point, vec2s start, vec2s end) {
    const vec2s along = glms_vec2_sub(end, start);
    const float ahead = glms_vec2_dot(glms_vec2_sub(point, start), along);
    const float share = ahead > 0 ? fminf(ahead / glms_vec2_norm2(along), 1) : 0;
    return glms_vec2_distance(point, glms_vec2_lerp(start, end, share));
}

#endif
