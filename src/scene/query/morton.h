// Morton order: a way to line points up so that neighbours in the line are neighbours in space.
#ifndef TUKOR_SCENE_QUERY_MORTON_H
#define TUKOR_SCENE_QUERY_MORTON_H

#include "scene/query/box.h"

struct ranked {
    uint32_t key;
    uint32_t item;
};

// A grid of cubes over a box.
struct morton_grid {
    vec3s origin;
    float cells_per_unit;
};
struct morton_grid tkr__morton_grid(const tkr_box *box);

// A point outside the grid, or not a number, counts as being at its edge.
uint32_t tkr__morton_key(const struct morton_grid *grid, vec3s point);

// Sorts by key, and keeps the order of equal ones. `items` has room for twice `count`.
void tkr__sort_ranked(struct ranked *items, size_t count);

#endif
