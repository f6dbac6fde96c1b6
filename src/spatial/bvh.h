// A tree of boxes over the triangles of one geometry, made when a search first needs it.
#ifndef TUKOR_SPATIAL_BVH_H
#define TUKOR_SPATIAL_BVH_H

#include "gpu/geometry/geometry.h"
#include "math/box.h"
#include "math/ray.h"

typedef void (*triangle_visitor)(uint32_t triangle, void *context);

struct bvh_query {
    // Of a box in the geometry's space. Lower ranks are searched first, and INFINITY means never.
    double (*rank)(const tkr_box *box, const void *context);
    const void *rank_context;
    const double *limit; // nothing that ranks above it is searched; a visit may lower it
    triangle_visitor visit;
    void *context;
};

// Visits at least the triangles whose boxes rank within the limit. The geometry's bounds are
// finite.
void tkr__bvh_search_ranked(struct geometry *geometry, const struct bvh_query *query);

// Visits at least the triangles that the ray meets within `*limit`, which a visit may lower. The
// geometry's bounds are finite.
void tkr__bvh_search(struct geometry *geometry, const struct ray *ray, const double *limit,
                     triangle_visitor visit, void *context);

#endif
