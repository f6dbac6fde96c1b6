// Keeping a tree of boxes tight while its leaves change, and searching it.
#include "spatial/box_tree.h"

#include "base/compiler.h"
#include "spatial/split.h"

// What each kind of change adds to the disorder. A sort is due when that is one for each leaf.
enum {
    DISORDER_UNIT = 16,
    MOVED = 1,
    CAME_OR_WENT = 256,
};

// For queries, the nodes may get this much wider before it is worth sorting again.
static const float tolerated_spread = 1.2F;

void tkr__box_tree_free(struct box_tree *tree) {
    ARRAY_FREE(&tree->leaves);
    ARRAY_FREE(&tree->nodes);
    ARRAY_FREE(&tree->items);
}

// ---- Fitting the nodes

static tkr_box *boxes_of_level(const struct box_tree *tree, size_t level) {
    return &tree->nodes.items[tree->shape.starts[level]];
}

static size_t width_of_level(const struct box_tree *tree, size_t level) {
    return tree->shape.starts[level + 1] - tree->shape.starts[level];
}

static inline tkr_box box_around_children(const struct box_tree *tree, size_t level, size_t node) {
    return tkr__boxes_union(boxes_of_level(tree, level - 1) + node * INDEX_BRANCHES,
                            tkr__tree_children(&tree->shape, level, node));
}

// It stops at a node that stays as it was.
static void fit_above(struct box_tree *tree, size_t node) {
    for (size_t level = 1; level < tree->shape.level_count; level++) {
        node /= INDEX_BRANCHES;
        const tkr_box fitted = box_around_children(tree, level, node);
        tkr_box *box = &boxes_of_level(tree, level)[node];
        if (glms_vec3_eqv(fitted.min, box->min) && glms_vec3_eqv(fitted.max, box->max))
            return;
        *box = fitted;
    }
}

static void fit_all(struct box_tree *tree) {
    for (size_t level = 1; level < tree->shape.level_count; level++)
        for (size_t node = 0; node < width_of_level(tree, level); node++)
            boxes_of_level(tree, level)[node] = box_around_children(tree, level, node);
}

// Empty and endless nodes do not count.
static float measure_spread(const struct box_tree *tree) {
    float spread = 0;
    for (size_t node = 0; tree->shape.level_count > 1 && node < width_of_level(tree, 1); node++) {
        const tkr_box *box = &boxes_of_level(tree, 1)[node];
        const vec3s size = glms_vec3_sub(box->max, box->min);
        spread += tkr__is_finite(size) ? size.x + size.y + size.z : 0;
    }
    return spread;
}

// ---- Sorting

// Holes get the highest key, so they end up last. Returns how many leaves are no holes.
static size_t rank_leaves(struct box_tree *tree) {
    const tkr_box *boxes = tree->nodes.items;
    tkr_box all = EMPTY_BOX;
    size_t count = 0;
    for (size_t i = 0; i < tree->leaf_count; i++)
        if (tkr__is_finite(boxes[i].min))
            tkr__box_include_point(&all, boxes[i].min);
    const struct morton_grid grid = tkr__morton_grid(&all);
    for (uint32_t i = 0; i < tree->leaf_count; i++) {
        const bool is_hole = !tkr__tree_leaf(tree, i)->number;
        tree->items.items[i] =
            (struct sort_item){is_hole ? UINT32_MAX : tkr__morton_key(&grid, boxes[i].min), i};
        count += !is_hole;
    }
    tkr__sort(tree->items.items, tree->leaf_count);
    return count;
}

static void copy_leaf(struct box_tree *tree, size_t to, size_t from) {
    memcpy(tkr__tree_leaf(tree, to), tkr__tree_leaf(tree, from), tree->leaf_size);
    tree->nodes.items[to] = tree->nodes.items[from];
}

// Follows one cycle of the permutation. Its first leaf waits in the room after the last.
static void move_cycle(struct box_tree *tree, uint32_t start) {
    struct sort_item *items = tree->items.items;
    copy_leaf(tree, tree->leaf_count, start);
    for (uint32_t to = start; items[to].index != to;) {
        const uint32_t from = items[to].index;
        copy_leaf(tree, to, from == start ? tree->leaf_count : from);
        if (tkr__tree_leaf(tree, to)->number)
            *tkr__tree_leaf(tree, to)->number = to + 1;
        items[to].index = to;
        to = from;
    }
}

// An eighth more, and then up to a whole node, so that each node above the leaves is full.
static size_t room_for(size_t leaf_count) {
    return ((leaf_count + leaf_count / INDEX_BRANCHES) / INDEX_BRANCHES + 1) * INDEX_BRANCHES;
}

static void rebuild(struct box_tree *tree, bool is_for_queries) {
    const size_t count = rank_leaves(tree);
    if (is_for_queries)
        tkr__order_by_splitting(tree->items.items, count,
                                (struct point_array){tree->nodes.items, sizeof(tkr_box)},
                                INDEX_BRANCHES);
    for (uint32_t i = 0; i < tree->leaf_count; i++)
        if (tree->items.items[i].index != i)
            move_cycle(tree, i);
    tree->leaf_count = count;
    tkr__tree_lay_out(&tree->shape, room_for(count));
    for (size_t i = count; i < room_for(count); i++)
        tree->nodes.items[i] = EMPTY_BOX;
    fit_all(tree);
    tree->disorder = tree->measured_disorder = 0;
    tree->sorted_spread = measure_spread(tree);
}

// ---- Changes

// Once so many leaves have changed, it is quicker to fit the whole tree at the end.
static bool have_many_changed(const struct box_tree *tree) {
    return tree->changed_count * 4 * INDEX_BRANCHES > tree->leaf_count ||
           tree->leaf_count > tree->shape.starts[1];
}

// With room for all that a rebuild needs, so that a move never allocates.
bool tkr__box_tree_add(struct box_tree *tree, uint32_t *number) {
    const size_t count = tree->leaf_count + 1;
    if (!ARRAY_RESERVE(&tree->nodes,
                       room_for(room_for(count)) + room_for(count) / 32 + INDEX_LEVELS) ||
        !ARRAY_RESERVE(&tree->items, 2 * count) ||
        !ARRAY_RESERVE(&tree->leaves, (count + 1) * tree->leaf_size))
        return false;
    struct tree_leaf *leaf = memset(tkr__tree_leaf(tree, count - 1), 0, tree->leaf_size);
    leaf->number = number;
    tree->leaf_count = count;
    tree->nodes.items[count - 1] = EMPTY_BOX;
    *number = (uint32_t)count;
    tree->disorder += CAME_OR_WENT;
    return true;
}

void tkr__box_tree_move(struct box_tree *tree, uint32_t number, const tkr_box *box) {
    ASSERT(number > 0 && number <= tree->leaf_count);
    tree->nodes.items[number - 1] = *box;
    tree->disorder += MOVED;
    tree->changed_count++;
    if (!have_many_changed(tree))
        fit_above(tree, number - 1);
}

void tkr__box_tree_remove(struct box_tree *tree, uint32_t *number) {
    tkr__box_tree_move(tree, *number, &EMPTY_BOX);
    tkr__tree_leaf(tree, *number - 1)->number = NULL;
    tree->disorder += CAME_OR_WENT;
    *number = 0;
}

// It measures only after a quarter of the leaves may have moved, which pays for that and a sort.
static bool has_become_loose(struct box_tree *tree) {
    if (4 * (tree->disorder - tree->measured_disorder) < MOVED * tree->leaf_count)
        return false;
    tree->measured_disorder = tree->disorder;
    return measure_spread(tree) > tolerated_spread * tree->sorted_spread;
}

void tkr__box_tree_settle(struct box_tree *tree, bool is_for_queries) {
    const size_t count = tree->leaf_count;
    // Queries measure what moves have done, so they can wait longer for a sort that is merely due.
    const size_t most_disorder = DISORDER_UNIT * count * (is_for_queries ? 4 : 1);
    if (count > tree->shape.starts[1] ||
        (count > INDEX_BRANCHES && tree->disorder > most_disorder)) {
        rebuild(tree, is_for_queries);
    } else {
        if (have_many_changed(tree))
            fit_all(tree);
        if (is_for_queries && count > INDEX_BRANCHES && has_become_loose(tree))
            rebuild(tree, is_for_queries);
    }
    tree->changed_count = 0;
}

// ---- Searching

struct tree_descent {
    const struct box_tree *tree;
    struct index_search *search;
    leaf_visitor visit;
};

static void descend(const struct tree_descent *descent, size_t level, size_t first, size_t count);

static inline void enter_node(const struct tree_descent *descent, size_t level, size_t node) {
    const struct box_tree *tree = descent->tree;
    if (level == 0)
        descent->visit(descent->search, tkr__tree_leaf(tree, node));
    else
        descend(descent, level - 1, node * INDEX_BRANCHES,
                tkr__tree_children(&tree->shape, level, node));
}

// Looks into some nodes of one level, the best ranked first.
static void descend(const struct tree_descent *descent, size_t level, size_t first, size_t count) {
    const struct index_search *search = descent->search;
    const tkr_box *boxes = boxes_of_level(descent->tree, level);
    struct candidates found;
    found.count = 0;
    for (unsigned bits = tkr__boxes_meeting(boxes + first, count, &search->reach); bits;
         bits &= bits - 1) {
        const size_t node = first + tkr__lowest_bit(bits);
        if (tkr__box_is_empty(&boxes[node]))
            continue;
        if (search->rank)
            tkr__candidates_add(&found, search, &boxes[node], node);
        else
            enter_node(descent, level, node);
    }
    for (size_t i = 0; i < found.count && found.ranks[i] <= search->limit; i++)
        enter_node(descent, level, found.nodes[i]);
}

void tkr__box_tree_search(const struct box_tree *tree, struct index_search *search,
                          leaf_visitor visit) {
    ASSERT(tree->changed_count == 0);
    if (tree->shape.level_count > 0)
        descend(&(struct tree_descent){tree, search, visit}, tree->shape.level_count - 1, 0, 1);
}

// ---- Pairs
//
// A pair of nodes that meet is refined by splitting one of them into its children, and then the
// other. The processor cannot predict which boxes meet, so no branch depends on that: the pairs
// are written to a batch, and a whole batch is refined in one loop.

enum {
    BATCH_SIZE = 128
};

// One node, paired with some children of another.
struct fan {
    uint32_t node;
    uint32_t first_child;
    unsigned children; // a bit for each; at least one is set
};

struct pair_batch {
    size_t node_level; // the same as the other, or one above it
    size_t child_level;
    size_t count;
    struct fan fans[BATCH_SIZE];
};

struct pairing {
    const struct box_tree *tree;
    leaf_pair_visitor visit;
    void *context;
};

// Takes the first child out of a fan, and goes on to the next fan if that was its last.
static inline uint32_t take_child(struct fan **cursor) {
    struct fan *fan = *cursor;
    const uint32_t child = fan->first_child + tkr__lowest_bit(fan->children);
    fan->children &= fan->children - 1;
    *cursor += fan->children == 0;
    return child;
}

static void visit_pairs(const struct pairing *pairing, struct pair_batch *batch) {
    const struct box_tree *tree = pairing->tree;
    const tkr_box *boxes = tree->nodes.items;
    for (const struct fan *fan = batch->fans; fan < batch->fans + batch->count; fan++)
        if (!tkr__box_is_empty(&boxes[fan->node]))             // else there may be no leaf
            PREFETCH(tkr__tree_leaf(tree, fan->node)->number); // a visit will read its owner
    for (struct fan *fan = batch->fans, *end = fan + batch->count; fan < end;) {
        const uint32_t a = fan->node;
        const uint32_t b = take_child(&fan);
        if (!tkr__box_is_empty(&boxes[a]) && !tkr__box_is_empty(&boxes[b]))
            pairing->visit(tkr__tree_leaf(tree, a), tkr__tree_leaf(tree, b), pairing->context);
    }
}

static void refine_pairs(const struct pairing *pairing, struct pair_batch *batch) {
    const struct box_tree *tree = pairing->tree;
    const size_t level = batch->node_level;
    if (level == 0) {
        visit_pairs(pairing, batch);
        return;
    }
    struct pair_batch finer;
    finer.node_level = batch->child_level;
    finer.child_level = level - 1;
    finer.count = 0;
    const tkr_box *kept_boxes = boxes_of_level(tree, finer.node_level);
    const tkr_box *split_boxes = boxes_of_level(tree, finer.child_level);
    const size_t width = width_of_level(tree, finer.child_level);
    for (struct fan *fan = batch->fans, *end = fan + batch->count; fan < end;) {
        const uint32_t first = fan->node * INDEX_BRANCHES;
        const uint32_t kept = take_child(&fan);
        const size_t count = width - first < INDEX_BRANCHES ? width - first : INDEX_BRANCHES;
        unsigned meeting = tkr__boxes_meeting(split_boxes + first, count, &kept_boxes[kept]);
        // Among its siblings, a node is paired with those before it, and unless it is a leaf, with
        // itself.
        const unsigned is_sibling = (finer.node_level < level) & (kept - first < INDEX_BRANCHES);
        meeting &= ~((0U - is_sibling) << (kept % INDEX_BRANCHES + (level > 1)));
        finer.fans[finer.count] = (struct fan){kept, first, meeting};
        finer.count += meeting != 0;
        if (finer.count == BATCH_SIZE || fan == end) {
            refine_pairs(pairing, &finer);
            finer.count = 0;
        }
    }
}

void tkr__box_tree_pairs(const struct box_tree *tree, leaf_pair_visitor visit, void *context) {
    ASSERT(tree->changed_count == 0);
    const size_t top = tree->shape.level_count - 1;
    if (tree->shape.level_count > 1)
        refine_pairs(&(struct pairing){tree, visit, context},
                     &(struct pair_batch){top, top, 1, {{.children = 1}}});
}
