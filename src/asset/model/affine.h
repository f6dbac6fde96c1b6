// Node transforms. Unlike cglm's mat4 and quaternion, these types need no special alignment.
#ifndef TUKOR_ASSET_MODEL_AFFINE_H
#define TUKOR_ASSET_MODEL_AFFINE_H

#include <tukor/math.h>

struct affine {
    vec3s axes[3];
    vec3s origin;
};

#define AFFINE_IDENTITY ((const struct affine){.axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}})

struct pose {
    vec3s position, scale;
    float rotation[4];
};

// Of length 1, or zero if `vector` is zero or not finite.
static inline vec3s tkr__unit_or_zero(vec3s vector) {
    const double x = vector.x;
    const double y = vector.y;
    const double z = vector.z;
    const double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0 && length < HUGE_VAL))
        return GLMS_VEC3_ZERO;
    const double factor = 1 / length;
    return (vec3s){{(float)(x * factor), (float)(y * factor), (float)(z * factor)}};
}

static inline bool tkr__is_zero(vec3s vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

// Some unit vector at right angles to a unit vector.
vec3s tkr__perpendicular(vec3s unit);

static inline vec3s tkr__affine_turn(const struct affine *transform, vec3s direction) {
    vec3s turned = glms_vec3_scale(transform->axes[0], direction.x);
    turned = glms_vec3_muladds(transform->axes[1], direction.y, turned);
    return glms_vec3_muladds(transform->axes[2], direction.z, turned);
}

static inline vec3s tkr__affine_apply(const struct affine *transform, vec3s point) {
    return glms_vec3_add(tkr__affine_turn(transform, point), transform->origin);
}

bool tkr__affine_is_identity(const struct affine *transform);

// From the first three rows of a matrix for column vectors, written row by row.
struct affine tkr__affine_from_rows(const float rows[12]);
struct affine tkr__affine_from_pose(vec3s position, const float rotation[4], vec3s scale);
struct affine tkr__affine_multiply(const struct affine *outer, const struct affine *inner);

// Writes one pose that equals the transform, or if it shears, an outer and an inner one. A mirror
// becomes a negative scale. Returns how many, or 0 if the transform is not finite.
int tkr__affine_split(const struct affine *transform, struct pose poses[2]);

#endif
