// From position, rotation and scale to a matrix, straight from the quaternion.
#ifndef TUKOR_MATH_COMPOSE_H
#define TUKOR_MATH_COMPOSE_H

#include "math/matrix.h"

#include <tukor/transform.h>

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
