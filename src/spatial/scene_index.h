// The spatial index of a scene, which culling and queries share: one tree of boxes over all of its
// groups. A large group goes on in a tree of its own; see index.h.
//
// A group that moved only changes the boxes above it. A new one is added at the end, and one that
// has gone leaves a hole. When that has happened often enough, all are sorted by position again.
#ifndef TUKOR_SPATIAL_SCENE_INDEX_H
#define TUKOR_SPATIAL_SCENE_INDEX_H

#include "spatial/index.h"
#include "world/scene.h"

struct index_leaf {
    struct group *group;       // holds a reference; NULL in a hole
    struct local_bounds local; // of its archetype
    tkr_box drawn;             // around all that its meshes may draw, in their own space
    stamp measured_at;         // when those two were found
    stamp placed_at;           // when its box was
};

struct scene_index {
    struct resource resource;
    stamp updated_at;
    ARRAY(struct index_leaf) leaves;
    struct tree_shape shape; // has room for some more leaves, whose boxes are empty
    ARRAY(tkr_box) nodes;
    size_t disorder;               // grows with every change, until the next sort
    ARRAY(struct sort_item) items; // room for that sort
    size_t changed_count;          // of leaves, in the latest update
    bool has_failed;               // memory ran out in it
};

// Brings it up to date with the world matrices. NULL if memory ran out.
const struct scene_index *tkr__scene_index_update(struct scene *scene);

// Visits at least the objects, of those that are not hidden, that have a rank within the limit.
void tkr__scene_search(struct scene *scene, struct index_search *search);

#endif
