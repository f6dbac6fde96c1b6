// Vectors of three doubles, which cglm lacks. They serve where a small gap must be measured beside
// something large.
#ifndef TUKOR_MATH_DOUBLE3_H
#define TUKOR_MATH_DOUBLE3_H

#include "math/matrix.h"

typedef struct {
    double x, y, z;
} double3;

static inline double3 double3_from(vec3s a) {
    return (double3){a.x, a.y, a.z};
}

// Adding zero turns -0 into 0, which is what a user expects to see printed.
static inline vec3s double3_round(double3 a) {
    return (vec3s){{(float)a.x + 0.0F, (float)a.y + 0.0F, (float)a.z + 0.0F}};
}

static inline double3 double3_add(double3 a, double3 b) {
    return (double3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline double3 double3_sub(double3 a, double3 b) {
    return (double3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double3 double3_scale(double3 a, double factor) {
    return (double3){a.x * factor, a.y * factor, a.z * factor};
}

// a + b * factor
static inline double3 double3_add_scaled(double3 a, double3 b, double factor) {
    return double3_add(a, double3_scale(b, factor));
}

static inline double double3_dot(double3 a, double3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double3 double3_cross(double3 a, double3 b) {
    return (double3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double double3_length(double3 a) {
    return sqrt(double3_dot(a, a));
}

static inline double3 double3_normalize_or(double3 a, double3 fallback) {
    const double length = double3_length(a);
    return length > 0 ? double3_scale(a, 1 / length) : fallback;
}

// The part of `a` that is at right angles to a unit vector.
static inline double3 double3_reject(double3 a, double3 unit) {
    return double3_add_scaled(a, unit, -double3_dot(a, unit));
}

static inline double3 double3_column(const struct matrix *matrix, int column) {
    return double3_from(tkr__matrix_column(matrix, column));
}

// Where an affine matrix puts a point.
static inline double3 double3_transform(const struct matrix *matrix, vec3s point) {
    double3 sum = double3_add_scaled(double3_column(matrix, 3), double3_column(matrix, 0), point.x);
    sum = double3_add_scaled(sum, double3_column(matrix, 1), point.y);
    return double3_add_scaled(sum, double3_column(matrix, 2), point.z);
}

// Finds the vector that an affine matrix turns into `vector`. False if the matrix flattens space.
static inline bool double3_solve(const struct matrix *matrix, double3 vector, double3 *solution) {
    double3 rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] =
            double3_cross(double3_column(matrix, (i + 1) % 3), double3_column(matrix, (i + 2) % 3));
    const double volume = double3_dot(rows[0], double3_column(matrix, 0));
    if (!(fabs(volume) > 0))
        return false;
    *solution =
        (double3){double3_dot(rows[0], vector) / volume, double3_dot(rows[1], vector) / volume,
                  double3_dot(rows[2], vector) / volume};
    return true;
}

#endif
