// Transforms: making a matrix of one, and taking a matrix apart.
#ifndef TUKOR_MATH_TRANSFORM_H
#define TUKOR_MATH_TRANSFORM_H

#include "math/matrix.h"

#include <tukor/transform.h>

#define IDENTITY_TRANSFORM ((tkr_transform){.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}})

static inline bool tkr__scale_mirrors(vec3s scale) {
    return ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0);
}

// The transform nearest to an affine matrix. A mirror becomes a negative x scale; shear is lost.
tkr_transform tkr__decompose(const struct matrix *matrix);

// ---- From position, rotation and scale to a matrix, straight from the quaternion

struct composition {
    const tkr_transform *transform;
    struct matrix *matrix;
};

// The portable way.
void tkr__compose(const tkr_transform *transform, struct matrix *matrix);

// The fastest way that the processor has, with the very same results.
void tkr__compose_many(const struct composition *jobs, size_t count);

// With SSE2, and with AVX2. Each returns how many of the first jobs it did: none if it cannot run.
size_t tkr__compose_fours(const struct composition *jobs, size_t count);
size_t tkr__compose_eights(const struct composition *jobs, size_t count);

static inline const float *tkr__floats_at(const tkr_transform *transform, size_t offset) {
    return (const float *)((const char *)transform + offset);
}

#endif
