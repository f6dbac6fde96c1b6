// The spatial index, which culling and queries share: for each group, a tree over its spans.
//
// The tree's shape follows from the number of objects alone, so a move only widens or narrows the
// nodes above one span, and only when the index is next wanted. What makes the nodes tight is the
// order of the objects; see arrange.h.
#ifndef TUKOR_SPATIAL_INDEX_H
#define TUKOR_SPATIAL_INDEX_H

#include "spatial/arrange.h"
#include "spatial/extent.h"

enum {
    INDEX_BRANCHES = 8,
    FEWEST_INDEXED = 8, // a smaller group is gone through in less time than its index is found
    INDEX_LEVELS = 7,   // enough for ID_INDEX_LIMIT objects
};

struct group_index {
    struct resource resource;
    stamp updated_at;
    size_t span_count;               // as of then
    size_t level_count;              // the first has the spans, and the last one node
    size_t starts[INDEX_LEVELS + 1]; // of each level in `nodes`
    ARRAY(struct extent) nodes;
    struct arrangement arrangement;
};

// As it was last left. NULL if memory ran out.
struct group_index *tkr__index_of(struct group *group);

// Brings the group's index up to date with its matrices. NULL if memory ran out.
const struct group_index *tkr__index_update(struct group *group);

// Of a node above the spans. They start at `node * INDEX_BRANCHES` in the level below.
static inline size_t tkr__index_children(const struct group_index *index, size_t level,
                                         size_t node) {
    const size_t left = index->starts[level] - index->starts[level - 1] - node * INDEX_BRANCHES;
    return left < INDEX_BRANCHES ? left : INDEX_BRANCHES;
}

// Some consecutive objects of a group.
struct place_range {
    uint32_t first, count;
};

struct index_search {
    // Boxes of lower rank are searched first. INFINITY means never.
    double (*rank)(const struct index_search *search, const tkr_box *box);
    void (*visit)(struct index_search *search, const struct group *group,
                  struct place_range places);
    double limit; // nothing that ranks above it is searched; a visit may lower it
};

// Visits at least the spans in which some object's `local` box has a rank within the limit.
void tkr__index_search(struct group *group, const tkr_box *local, struct index_search *search);

#endif
