// Simplifying a geometry, from its copy in main memory.
#ifndef TUKOR_GPU_GEOMETRY_SIMPLIFY_H
#define TUKOR_GPU_GEOMETRY_SIMPLIFY_H

#include "asset/simplify.h"
#include "gpu/geometry/geometry.h"

// NULL if there is none. The text is static, and goes on from "the geometry".
const char *tkr__simplifying_obstacle(const struct geometry *geometry);

// Fills a zeroed excerpt: with all triangles if `max_error` is 0. False if memory ran out.
bool tkr__geometry_excerpt(const struct geometry *geometry, float max_error,
                           struct excerpt *excerpt);

// Copies the excerpt's values of one attribute, packed, and returns where they end.
uint8_t *tkr__excerpt_copy(const struct excerpt *excerpt, const struct attribute *attribute,
                           uint8_t *to);

// Has one reference, the caller's. NULL after a message.
struct geometry *tkr__geometry_simplify(const struct geometry *geometry, float max_error);

#endif
