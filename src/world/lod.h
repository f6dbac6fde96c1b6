// A mesh's levels of detail. They are one child of the mesh, and the meshes among them are the
// children of that, so values gather from every level and nothing else needs to know of them.
#ifndef TUKOR_WORLD_LOD_H
#define TUKOR_WORLD_LOD_H

#include "world/mesh.h"

#include <tukor/lod.h>

enum {
    MOST_LEVELS = TKR_MAX_LOD_LEVELS + 1
};

#define DEFAULT_MAX_ERROR 0.002F
#define DEFAULT_HYSTERESIS 0.1F

// It has one of the two. The first level, which is the mesh itself, has neither.
struct level {
    struct geometry *geometry; // holds a reference
    struct mesh *mesh;         // one of the children
    bool is_simplified;        // the geometry was made from the mesh's own
};

struct lod {
    struct provider provider;
    unsigned count; // of levels; as a level's number, it means that nothing is drawn
    struct level levels[MOST_LEVELS];
    float least_sizes[MOST_LEVELS]; // below its own, a level gives way to the next
    float hysteresis;               // 1 or more: by what those grow for the way back
    float fade; // the share of each of those, on either side, over which levels blend; or 0
    float given_hysteresis, given_max_error; // as in tkr_lod_desc, for saving
};

extern const struct provider_class tkr__lod_class;

// NULL if it is any other provider.
static inline struct lod *tkr__as_lod(struct provider *provider) {
    return provider->class == &tkr__lod_class ? (struct lod *)provider : NULL;
}

// NULL if it has none.
static inline struct lod *tkr__mesh_lod(const struct mesh *mesh) {
    ARRAY_EACH (struct provider *, child, &mesh->provider.children)
        if (tkr__as_lod(*child))
            return tkr__as_lod(*child);
    return NULL;
}

// The level for a screen size, with no regard to what was drawn before.
static inline unsigned tkr__lod_level(const struct lod *lod, float size) {
    unsigned level = 0;
    for (unsigned i = 0; i < lod->count; i++)
        level += size < lod->least_sizes[i];
    return level;
}

#endif
