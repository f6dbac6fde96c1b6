// Rotations from matrices; <tukor/transform.h> has those from angles and directions.
#ifndef TUKOR_MATH_TRANSFORM_H
#define TUKOR_MATH_TRANSFORM_H

#include "math/matrix.h"

#include <tukor/transform.h>

// The transform nearest to an affine matrix. A mirror becomes a negative x scale; shear is lost.
tkr_transform tkr__decompose(const struct matrix *matrix);

#endif
