// A tree of boxes over the triangles of one geometry, made when a ray first needs it.
#ifndef TUKOR_SPATIAL_BVH_H
#define TUKOR_SPATIAL_BVH_H

#include "gpu/geometry/geometry.h"
#include "math/box.h"
#include "math/ray.h"

typedef void (*triangle_visitor)(uint32_t triangle, void *context);

// Visits at least the triangles that the ray meets within `*limit`, which a visit may lower. The
// geometry's bounds are finite.
void tkr__bvh_search(struct geometry *geometry, const struct ray *ray, const double *limit,
                     triangle_visitor visit, void *context);

#endif
