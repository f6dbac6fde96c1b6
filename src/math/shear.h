// A matrix as one transform or, if it shears, as the product of two.
#ifndef TUKOR_MATH_SHEAR_H
#define TUKOR_MATH_SHEAR_H

#include "math/transform.h"

// Writes one transform that equals an affine matrix, or an outer and an inner one. A mirror becomes
// a negative scale on the axis that leaves the least rotation. Returns how many it wrote, or 0 if
// the matrix is not finite.
int tkr__split_shear(const struct matrix *matrix, tkr_transform transforms[2]);

#endif
