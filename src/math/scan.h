// Passes over the long arrays of a mesh, several numbers at a time.
#ifndef TUKOR_MATH_SCAN_H
#define TUKOR_MATH_SCAN_H

#include "math/box.h"

// 0 if there are none.
uint32_t tkr__highest_index(const uint32_t *indices, size_t count);

bool tkr__are_finite(const float *numbers, size_t count);

// The box around `count` finite points, each of three floats.
tkr_box tkr__box_around(const float *points, size_t count);

#endif
