// A mat4 that may live anywhere on the heap. cglm's own needs an alignment that depends on the
// compiler's flags, so it is used on the stack only.
#ifndef TUKOR_MATH_MATRIX_H
#define TUKOR_MATH_MATRIX_H

#include "math/vector.h"

struct matrix {
    float columns[4][4];
};

#define IDENTITY_MATRIX ((struct matrix){GLM_MAT4_IDENTITY_INIT})

static inline mat4s tkr__matrix_load(const struct matrix *matrix) {
    mat4s loaded;
    memcpy(loaded.raw, matrix->columns, sizeof matrix->columns);
    return loaded;
}

static inline void tkr__matrix_store(struct matrix *matrix, const mat4s *value) {
    memcpy(matrix->columns, value->raw, sizeof matrix->columns);
}

static inline struct matrix tkr__matrix_mul(const struct matrix *a, const struct matrix *b) {
    const mat4s product = glms_mat4_mul(tkr__matrix_load(a), tkr__matrix_load(b));
    struct matrix stored;
    tkr__matrix_store(&stored, &product);
    return stored;
}

static inline vec3s tkr__matrix_column(const struct matrix *matrix, int column) {
    const float *numbers = matrix->columns[column];
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

// From the first three rows of an affine matrix, written row by row.
static inline struct matrix tkr__matrix_from_rows(const float rows[12]) {
    struct matrix matrix = IDENTITY_MATRIX;
    for (int i = 0; i < 12; i++)
        matrix.columns[i % 4][i / 4] = rows[i];
    return matrix;
}

static inline bool tkr__is_identity(const struct matrix *matrix) {
    bool is_same = true;
    for (int i = 0; i < 16; i++)
        is_same &= matrix->columns[i / 4][i % 4] == (i / 4 == i % 4 ? 1.0F : 0.0F);
    return is_same;
}

static inline bool tkr__is_affine(const struct matrix *matrix) {
    return matrix->columns[0][3] == 0 && matrix->columns[1][3] == 0 && matrix->columns[2][3] == 0 &&
           matrix->columns[3][3] == 1;
}

// The square of the most that a matrix stretches any of its axes.
static inline float tkr__stretch_squared(const struct matrix *matrix) {
    float most = 0;
    for (int axis = 0; axis < 3; axis++)
        most = glm_max(glms_vec3_norm2(tkr__matrix_column(matrix, axis)), most);
    return most;
}

#endif
