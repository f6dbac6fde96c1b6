// The lower half of the spatial index: for one group, a tree over its spans. scene_index.h has the
// tree over all groups.
//
// The tree's shape follows from the number of objects alone, so a move only widens or narrows the
// nodes above one span, and only when the index is next wanted. What makes the nodes tight is the
// order of the objects; see arrange.h.
#ifndef TUKOR_SPATIAL_INDEX_H
#define TUKOR_SPATIAL_INDEX_H

#include "spatial/arrange.h"
#include "spatial/extent.h"
#include "spatial/meshes.h"

enum {
    INDEX_BRANCHES = 8,
    FEWEST_INDEXED = 8, // a smaller group is gone through in less time than its index is found
    INDEX_LEVELS = 10,  // enough for ID_INDEX_LIMIT leaves, and then some
};

// A tree whose nodes lie in one array, level after level, with the leaves first and the root last.
struct tree_shape {
    size_t level_count;
    size_t starts[INDEX_LEVELS + 2]; // of each level, and the end of the last
};

void tkr__tree_lay_out(struct tree_shape *shape, size_t leaf_count);

// How many a node above the leaves has. They start at `node * INDEX_BRANCHES` in the level below.
static inline size_t tkr__tree_children(const struct tree_shape *shape, size_t level, size_t node) {
    const size_t left = shape->starts[level] - shape->starts[level - 1] - node * INDEX_BRANCHES;
    return left < INDEX_BRANCHES ? left : INDEX_BRANCHES;
}

// The boxes of single objects, for one box in their own space. Those of a span are made only once
// the edge of a view or of a query cuts it.
struct box_cache {
    tkr_box local;
    stamp used_at;
    ARRAY(stamp) made_at;           // for each span; 0 for never
    ARRAY(struct span_boxes) boxes; // likewise
};

enum {
    BOX_CACHES = 4 // for the meshes and levels of one group; more take turns
};

struct group_index {
    struct resource resource;
    stamp updated_at;
    size_t span_count; // as of then
    struct tree_shape shape;
    ARRAY(struct extent) nodes;
    struct box_cache caches[BOX_CACHES];
    struct arrangement arrangement;
};

// As it was last left. NULL if memory ran out.
struct group_index *tkr__index_of(struct group *group);

// Brings the group's index up to date with its matrices. NULL if memory ran out.
const struct group_index *tkr__index_update(struct group *group);

// For a group whose index is up to date. NULL if memory ran out.
struct box_cache *tkr__box_cache(struct group *group, const tkr_box *local);

// Where each `modelMatrix` of a span puts the cache's box. NULL if one of them is not affine.
const struct span_boxes *tkr__span_boxes(const struct group *group, struct box_cache *cache,
                                         size_t span);

struct index_search {
    // Optional: boxes of lower rank are searched first. INFINITY means never.
    double (*rank)(const struct index_search *search, const tkr_box *box);
    // Optional: a bit for each of the boxes that may have a rank.
    uint64_t (*select)(const struct index_search *search, const struct span_boxes *boxes,
                       size_t count);
    void (*visit)(struct index_search *search, const struct group *group,
                  const struct local_bounds *local, uint32_t place);
    double limit;  // nothing that ranks above it is searched; a visit may lower it
    tkr_box reach; // a box that is apart from this one is not searched
    // Optional: takes the place of `visit` for an object whose bounds the index has at hand.
    void (*visit_bounds)(struct index_search *search, uint32_t row, const tkr_box *bounds);
};

// Some nodes of one level, and how soon to look into each.
struct candidates {
    size_t count;
    double ranks[INDEX_BRANCHES]; // rising
    size_t nodes[INDEX_BRANCHES];
};

// Leaves out one that the search never wants.
void tkr__candidates_add(struct candidates *candidates, const struct index_search *search,
                         const tkr_box *box, size_t node);

// Visits at least the objects whose `local` bounds have a rank within the limit.
void tkr__index_search(struct group *group, const struct local_bounds *local,
                       struct index_search *search);

#endif
