// Finding the convex shapes that lie near a shape, or near the way that it takes. Each triangle of
// a mesh collider is a shape of its own, so those who search need not know about meshes.
#ifndef TUKOR_SPATIAL_COLLISION_SEARCH_H
#define TUKOR_SPATIAL_COLLISION_SEARCH_H

#include "math/ray.h"
#include "spatial/collision/collider.h"

struct collider_filter {
    const struct collider *self; // may be NULL; it and those that its layers rule out are left out
    tkr_id ignored;              // may be 0; this object and its transform children are left out
    uint32_t ignored_layers;
    bool wants_solids;
    bool wants_triggers;
    tkr_id carrier; // may be 0; this object alone is left out
};

// Put it at the start of a struct, and `visit` can get back to that.
struct collider_search {
    struct index_search index; // its limit is a time, which a visit may lower
    struct ray ray;            // of the middle of the box that moves
    vec3s half_size;           // of that box
    struct collider_filter filter;
    void (*visit)(struct collider_search *search, const struct collider *collider,
                  const struct convex *shape);
};

// Aims the search at all that is within `margin` of a box.
void tkr__search_around(struct collider_search *search, tkr_box box, double margin);

// Aims it at all that the swept shape may reach.
void tkr__search_along(struct collider_search *search, const struct sweep *sweep);

bool tkr__filter_passes(const struct collider_filter *filter, const struct collider *collider);

// Visits at least the shapes that the search is aimed at. The first does not use the filter.
void tkr__search_collider(struct collider_search *search, const struct collider *collider);
void tkr__search_set(struct collider_search *search, const struct collider_set *set);

#endif
