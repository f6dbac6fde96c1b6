// A mesh: a provider that draws a geometry with the material below it.
#ifndef TUKOR_WORLD_MESH_H
#define TUKOR_WORLD_MESH_H

#include "gpu/geometry/geometry.h"
#include "uniform/provider.h"

struct mesh {
    struct provider provider;
    struct geometry *geometry; // holds a reference
    // Until it is edited, a mesh is no more than its material and its geometry, and its objects
    // are batched with those of any mesh that has the same two.
    bool is_edited;
    struct archetype *batched_archetype; // the one that relies on that; not a reference
};

// Has no handle yet. NULL if memory ran out.
struct mesh *tkr__mesh_new(struct provider *material, struct geometry *geometry);

// NULL, with a message, for a bad handle.
static inline struct mesh *tkr__mesh_resolve(tkr_mesh handle) {
    return (struct mesh *)tkr__resolve(handle.id, KIND_MESH);
}

void tkr__mesh_mark_edited(struct mesh *mesh);

#endif
