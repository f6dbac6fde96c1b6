// Morton order: a way to line points up so that neighbours in the line are neighbours in space.
#ifndef TUKOR_MATH_MORTON_H
#define TUKOR_MATH_MORTON_H

#include "math/box.h"

// A grid of cubes over a box.
struct morton_grid {
    vec3s origin;
    float cells_per_unit;
};
struct morton_grid tkr__morton_grid(const tkr_box *box);

// A point outside the grid, or not a number, counts as being at its edge.
uint32_t tkr__morton_key(const struct morton_grid *grid, vec3s point);

#endif
