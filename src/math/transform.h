// What the library needs of transforms, beyond the public <tukor/transform.h>.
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

#endif
