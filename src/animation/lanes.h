// The two forms in which a pose is computed with SIMD: transforms four at a time, and affine
// matrices as three rows.
#ifndef TUKOR_ANIMATION_LANES_H
#define TUKOR_ANIMATION_LANES_H

#include "asset/rig.h"
#include "base/compiler.h"
#include "math/float4.h"
#include "math/transform.h"

enum {
    LANES = 4,
    PATH_COUNT = CHANNEL_WEIGHTS, // the properties of a transform
    // Where each starts among the scalars of a transform.
    ROTATION_SCALAR = 0,
    POSITION_SCALAR = 4,
    SCALE_SCALAR = 7,
    TRANSFORM_SCALARS = 10,
};

// The transforms of four consecutive nodes. Node n is in lane n % LANES of block n / LANES.
struct pose_block {
    float scalars[TRANSFORM_SCALARS][LANES];
};

// A number for each property of the same four nodes.
struct path_weights {
    float paths[PATH_COUNT][LANES];
};

static inline enum channel_path tkr__path_of_scalar(int scalar) {
    if (scalar < POSITION_SCALAR)
        return CHANNEL_ROTATION;
    return scalar < SCALE_SCALAR ? CHANNEL_TRANSLATION : CHANNEL_SCALE;
}

static inline tkr_transform tkr__lane_get(const struct pose_block *block, size_t lane) {
    tkr_transform transform;
    for (int i = 0; i < 4; i++)
        transform.rotation.raw[i] = block->scalars[ROTATION_SCALAR + i][lane];
    for (int i = 0; i < 3; i++) {
        transform.position.raw[i] = block->scalars[POSITION_SCALAR + i][lane];
        transform.scale.raw[i] = block->scalars[SCALE_SCALAR + i][lane];
    }
    return transform;
}

static inline void tkr__lane_set(struct pose_block *block, size_t lane,
                                 const tkr_transform *transform) {
    for (int i = 0; i < 4; i++)
        block->scalars[ROTATION_SCALAR + i][lane] = transform->rotation.raw[i];
    for (int i = 0; i < 3; i++) {
        block->scalars[POSITION_SCALAR + i][lane] = transform->position.raw[i];
        block->scalars[SCALE_SCALAR + i][lane] = transform->scale.raw[i];
    }
}

// A matrix without its last row, which is (0, 0, 0, 1). A shader reads a bone in this form.
struct affine {
    float rows[3][4];
};

static inline struct affine tkr__affine_of(const struct matrix *matrix) {
    struct affine affine;
    for (int i = 0; i < 12; i++)
        affine.rows[i / 4][i % 4] = matrix->columns[i % 4][i / 4];
    return affine;
}

static inline struct matrix tkr__affine_matrix(const struct affine *affine) {
    return tkr__matrix_from_rows((const float *)affine);
}

static inline vec3s tkr__affine_apply(const struct affine *affine, vec3s point) {
    vec3s moved;
    for (int i = 0; i < 3; i++) {
        const float *row = affine->rows[i];
        moved.raw[i] = row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
    }
    return moved;
}

// `product` may be either of the factors.
static inline void tkr__affine_mul(const struct affine *a, const struct affine *b,
                                   struct affine *product) {
    const float4 last_row = float4_load((const float[]){0, 0, 0, 1});
    const float4 rows[] = {float4_load(b->rows[0]), float4_load(b->rows[1]),
                           float4_load(b->rows[2])};
    UNROLL(3)
    for (int i = 0; i < 3; i++) {
        const float *row = a->rows[i];
        const float4 factors[] = {float4_all(row[0]), float4_all(row[1]), float4_all(row[2])};
        float4_store(product->rows[i],
                     float4_add(float4_dot(factors, rows), float4_mul(float4_load(row), last_row)));
    }
}

#endif
