/** @file
 * Vectors, quaternions and matrices. They are cglm's: `vec3s`, `versors`, `mat4s` and the `glms_`
 * functions. Matrices in C always multiply column vectors, and angles are in radians.
 */
#ifndef TUKOR_MATH_H
#define TUKOR_MATH_H

// Without this, cglm leaves out `.x`, `.y` and `.z` in C++.
#if defined(__cplusplus) && !defined(CGLM_USE_ANONYMOUS_STRUCT)
#define CGLM_USE_ANONYMOUS_STRUCT 1
#endif

#include <cglm/struct.h>

#endif
