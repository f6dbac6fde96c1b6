// A mat4 that may live anywhere on the heap. cglm's own needs an alignment that depends on the
// compiler's flags, so it is used on the stack only.
#ifndef TUKOR_SCENE_MATRIX_H
#define TUKOR_SCENE_MATRIX_H

#include <tukor/math.h>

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

// One test in place of three: a sum is finite only if its parts are.
static inline bool tkr__is_finite(vec3s vector) {
    return isfinite(vector.x + vector.y + vector.z);
}

static inline bool tkr__is_rotation(versors rotation) {
    const float norm = (rotation.x * rotation.x + rotation.y * rotation.y) +
                       (rotation.z * rotation.z + rotation.w * rotation.w);
    return norm > 1e-20F && norm < 1e20F;
}

#endif
