// Casting a ray or a sphere through the colliders of a scene.
#ifndef TUKOR_SPATIAL_COLLISION_CAST_H
#define TUKOR_SPATIAL_COLLISION_CAST_H

#include "spatial/collision/search.h"

// `direction` has length 1, and `limit` is the longest distance.
tkr_cast_hit tkr__cast(const struct collider_set *set, const struct collider_filter *filter,
                       const struct convex *sphere, double3 direction, double limit);

#endif
