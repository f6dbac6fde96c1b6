// A mat4 that may live anywhere on the heap. cglm's own needs an alignment that depends on the
// compiler's flags, so it is used on the stack only.
#ifndef TUKOR_SCENE_MATRIX_H
#define TUKOR_SCENE_MATRIX_H

#include <tukor/math.h>

#include <stdint.h>
#include <string.h>

struct matrix {
    float columns[4][4];
};

static inline mat4s tkr__matrix_load(const struct matrix *matrix) {
    mat4s loaded;
    memcpy(loaded.raw, matrix->columns, sizeof matrix->columns);
    return loaded;
}

static inline void tkr__matrix_store(struct matrix *matrix, const mat4s *value) {
    memcpy(matrix->columns, value->raw, sizeof matrix->columns);
}

static inline vec3s tkr__matrix_column(const struct matrix *matrix, int column) {
    const float *numbers = matrix->columns[column];
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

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

static inline bool tkr__is_rotation(versors rotation) {
    const float norm = (rotation.x * rotation.x + rotation.y * rotation.y) +
                       (rotation.z * rotation.z + rotation.w * rotation.w);
    return norm > 1e-20F && norm < 1e20F;
}

#endif
