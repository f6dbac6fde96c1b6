// The spatial index, which culling and queries share: for each group, a tree over its spans.
//
// The tree's shape follows from the number of members alone, so a move only widens or narrows the
// nodes above one span, and only when the index is next wanted. What makes the nodes tight is the
// order of the members; see arrange.h.
#ifndef TUKOR_SCENE_QUERY_INDEX_H
#define TUKOR_SCENE_QUERY_INDEX_H

#include "scene/object/group.h"
#include "scene/query/box.h"

enum {
    INDEX_BRANCHES = 8,
    INDEX_LEVELS = 7, // enough for ID_INDEX_LIMIT members
};

// What the model matrices of some members have in common. It holds for any mesh, so all the meshes
// of a group share it. The fourth number of each row only pads.
struct extent {
    float lowest[4], highest[4]; // of the origins; infinite if a matrix is not affine
    float longest[3][4];         // each axis, number by number and without sign
};

struct group_index {
    struct resource resource;
    uint64_t updated_at;             // by tkr__change_clock
    size_t span_count;               // as of then
    size_t level_count;              // the first has the spans, and the last one node
    size_t starts[INDEX_LEVELS + 1]; // of each level in `nodes`
    ARRAY(struct extent) nodes;
};

// Brings the group's index up to date with its matrices. NULL if memory ran out.
const struct group_index *tkr__index_update(struct group *group);

// Around where any of the matrices puts a point that is within `furthest` of zero on each axis.
tkr_box tkr__extent_box(const struct extent *extent, vec3s furthest);

// The `furthest` of a box; zero for an empty one.
vec3s tkr__box_furthest(const tkr_box *box);

// Some consecutive members of a group.
struct members {
    uint32_t first, count;
};

struct index_search {
    // How soon to look into a box, or INFINITY for never.
    double (*rank)(const struct index_search *search, const tkr_box *box);
    void (*visit)(struct index_search *search, const struct group *group, struct members members);
    double limit; // nothing that ranks above it is looked into; a visit may lower it
};

// Visits at least the spans in which a member puts `local` where the search wants to look.
void tkr__index_search(struct group *group, const tkr_box *local, struct index_search *search);

#endif
