// A tree of boxes over things that come, move and go. A scene has one over its groups, and one over
// its colliders.
//
// A leaf that moved only changes the boxes above it. A new one is added at the end, and one that
// has gone leaves a hole. When that has happened often enough, all are sorted by position again.
#ifndef TUKOR_SPATIAL_BOX_TREE_H
#define TUKOR_SPATIAL_BOX_TREE_H

#include "spatial/index.h"

// The start of each leaf. Its owner has a field for the leaf's number, which the tree keeps right
// when it sorts. The numbers start at 1, so that 0 can mean none.
struct tree_leaf {
    uint32_t *number; // that field; NULL in a hole
};

// Start with zeros and a `leaf_size`.
struct box_tree {
    size_t leaf_size;              // of the owner's struct, which starts with a tree_leaf
    size_t leaf_count;             // holes included
    ARRAY(unsigned char) leaves;   // those structs, and room for one more
    struct tree_shape shape;       // has room for some more leaves, whose boxes are empty
    ARRAY(tkr_box) nodes;          // the leaves' boxes first
    ARRAY(struct sort_item) items; // room for a sort
    size_t changed_count;          // of leaves, since the tree was last settled
    size_t disorder;               // grows with every change, until the next sort
    size_t measured_disorder;      // what it was when the spread was last measured
    float sorted_spread;           // the sizes of the nodes above the leaves, after the last sort
};

void tkr__box_tree_free(struct box_tree *tree);

// `index` is one less than the number. The pointer lasts until the tree is added to or settled.
static inline struct tree_leaf *tkr__tree_leaf(const struct box_tree *tree, size_t index) {
    return (struct tree_leaf *)(void *)(tree->leaves.items + index * tree->leaf_size);
}

// ---- Changes. Settle the tree after them, before it is searched.

// The new leaf is zeroed, and its box is empty. False if memory ran out.
bool tkr__box_tree_add(struct box_tree *tree, uint32_t *number);
void tkr__box_tree_remove(struct box_tree *tree, uint32_t *number);
void tkr__box_tree_move(struct box_tree *tree, uint32_t number, const tkr_box *box);

// Queries suffer more from loose nodes than culling does, so for them it sorts more carefully.
void tkr__box_tree_settle(struct box_tree *tree, bool is_for_queries);

// ---- Searching. A visit must not change the tree.

typedef void (*leaf_visitor)(struct index_search *search, struct tree_leaf *leaf);

// Visits at least the leaves that meet the search's reach and have a rank within its limit.
void tkr__box_tree_search(const struct box_tree *tree, struct index_search *search,
                          leaf_visitor visit);

// Visits each pair of leaves whose boxes meet, once.
typedef void (*leaf_pair_visitor)(const struct tree_leaf *a, const struct tree_leaf *b,
                                  void *context);
void tkr__box_tree_pairs(const struct box_tree *tree, leaf_pair_visitor visit, void *context);

#endif
