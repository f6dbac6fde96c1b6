// Keeping the tree over a scene's groups up to date, and searching it.
#include "spatial/scene_index.h"

#include "base/call.h"
#include "base/compiler.h"
#include "world/transform.h"

// What each kind of change adds to the disorder. A sort is due when that is one for each leaf.
enum {
    DISORDER_UNIT = 16,
    MOVED = 1,
    CAME_OR_WENT = 256,
};

static void free_index(struct resource *resource) {
    struct scene_index *index = (struct scene_index *)resource;
    ARRAY_EACH (const struct index_leaf, leaf, &index->leaves)
        tkr__release((struct resource *)leaf->group);
    ARRAY_FREE(&index->leaves);
    ARRAY_FREE(&index->nodes);
    ARRAY_FREE(&index->items);
    tkr__free(index);
}

// ---- Boxes

// A flat shader drops z, so the box takes in z = 0.
static void measure_leaf(struct index_leaf *leaf) {
    tkr__group_depend(leaf->group);
    leaf->local = tkr__local_bounds(leaf->group->key.archetype);
    leaf->drawn = tkr__box_is_empty(&leaf->local.box) ? (tkr_box){0} : leaf->local.box;
    tkr__box_include_point(&leaf->drawn, (vec3s){{leaf->drawn.min.x, leaf->drawn.min.y, 0}});
    leaf->measured_at = tkr__tick();
}

static tkr_box box_of_leaf(const struct index_leaf *leaf) {
    struct group *group = leaf->group;
    if (leaf->local.is_endless || leaf->local.is_unbounded)
        return ENDLESS_BOX;
    const struct group_index *index =
        group->count >= FEWEST_INDEXED ? tkr__index_update(group) : NULL;
    tkr_box box = EMPTY_BOX;
    if (index)
        box =
            tkr__extent_box(&index->nodes.items[index->shape.starts[index->shape.level_count - 1]],
                            tkr__box_furthest(&leaf->drawn));
    for (uint32_t place = 0; !index && place < group->count; place++) {
        struct matrix storage;
        const struct matrix *model = tkr__model_matrix(group, place, &storage);
        if (!tkr__is_affine(model))
            return ENDLESS_BOX;
        const tkr_box placed = tkr__box_transform(&leaf->drawn, model);
        box = place == 0 ? placed : tkr__boxes_union((const tkr_box[]){placed, box}, 2);
    }
    tkr__box_loosen(&box);
    return tkr__is_finite(glms_vec3_sub(box.max, box.min)) ? box : ENDLESS_BOX;
}

static void fit_node(struct scene_index *index, size_t level, size_t node) {
    const tkr_box *children =
        &index->nodes.items[index->shape.starts[level - 1] + node * INDEX_BRANCHES];
    index->nodes.items[index->shape.starts[level] + node] =
        tkr__boxes_union(children, tkr__tree_children(&index->shape, level, node));
}

static void fit_above(struct scene_index *index, size_t node) {
    for (size_t level = 1; level < index->shape.level_count; level++)
        fit_node(index, level, node /= INDEX_BRANCHES);
}

static void fit_all(struct scene_index *index) {
    const struct tree_shape *shape = &index->shape;
    for (size_t level = 1; level < shape->level_count; level++)
        for (size_t node = 0; node < shape->starts[level + 1] - shape->starts[level]; node++)
            fit_node(index, level, node);
}

// ---- Sorting

// Holes get the highest key, so they end up last. Returns how many leaves are no holes.
static size_t sort_leaves(struct scene_index *index) {
    const tkr_box *boxes = index->nodes.items;
    tkr_box all = EMPTY_BOX;
    size_t count = 0;
    for (size_t i = 0; i < index->leaves.count; i++)
        if (tkr__is_finite(boxes[i].min))
            tkr__box_include_point(&all, boxes[i].min);
    const struct morton_grid grid = tkr__morton_grid(&all);
    for (uint32_t i = 0; i < index->leaves.count; i++) {
        const bool is_hole = !index->leaves.items[i].group;
        index->items.items[i] =
            (struct sort_item){is_hole ? UINT32_MAX : tkr__morton_key(&grid, boxes[i].min), i};
        count += !is_hole;
    }
    tkr__sort(index->items.items, index->leaves.count);
    return count;
}

// Follows one cycle of the permutation.
static void move_cycle(struct scene_index *index, uint32_t start) {
    struct sort_item *items = index->items.items;
    const struct index_leaf leaf = index->leaves.items[start];
    const tkr_box box = index->nodes.items[start];
    for (uint32_t to = start; items[to].index != to;) {
        const uint32_t from = items[to].index;
        index->leaves.items[to] = from == start ? leaf : index->leaves.items[from];
        index->nodes.items[to] = from == start ? box : index->nodes.items[from];
        if (index->leaves.items[to].group)
            index->leaves.items[to].group->leaf = to + 1;
        items[to].index = to;
        to = from;
    }
}

static size_t room_for(size_t leaf_count) {
    return leaf_count + leaf_count / INDEX_BRANCHES + 1;
}

static void rebuild(struct scene_index *index) {
    const size_t count = sort_leaves(index);
    for (uint32_t i = 0; i < index->leaves.count; i++)
        move_cycle(index, i);
    index->leaves.count = count;
    tkr__tree_lay_out(&index->shape, room_for(count));
    for (size_t i = count; i < room_for(count); i++)
        index->nodes.items[i] = EMPTY_BOX;
    fit_all(index);
    index->disorder = 0;
}

// ---- Following change

// With room for all that a rebuild needs, so that a move never allocates.
static bool add_leaf(struct scene_index *index, struct group *group) {
    const size_t count = index->leaves.count + 1;
    if (!ARRAY_RESERVE(&index->nodes,
                       room_for(room_for(count)) + room_for(count) / 32 + INDEX_LEVELS) ||
        !ARRAY_RESERVE(&index->items, 2 * count) ||
        !ARRAY_PUSH(&index->leaves, (struct index_leaf){group}))
        return false;
    tkr__retain(&group->dependent.resource);
    group->leaf = (uint32_t)count;
    index->disorder += CAME_OR_WENT;
    return true;
}

// True if its box has changed.
static bool update_leaf(struct scene_index *index, struct group *group) {
    struct index_leaf *leaf = &index->leaves.items[group->leaf - 1];
    tkr_box *box = &index->nodes.items[group->leaf - 1];
    if (group->dependent.is_gone) {
        *box = EMPTY_BOX;
        leaf->group = NULL;
        index->disorder += CAME_OR_WENT;
        return true;
    }
    if (tkr__dependent_restructured_at(&group->dependent) > leaf->measured_at)
        measure_leaf(leaf);
    else if (group->changed_at <= leaf->placed_at)
        return false;
    *box = box_of_leaf(leaf);
    leaf->placed_at = index->updated_at;
    index->disorder += MOVED;
    return true;
}

// Once so many leaves have changed, it is quicker to fit the whole tree at the end.
static bool have_many_changed(const struct scene_index *index) {
    return index->changed_count * 4 * INDEX_BRANCHES > index->leaves.count ||
           index->leaves.count > index->shape.starts[1];
}

static void follow_group(struct dependent *dependent, void *context) {
    struct scene_index *index = context;
    struct group *group = (struct group *)dependent;
    if (!group->leaf && !dependent->is_gone && !group->key.is_hidden)
        index->has_failed |= !add_leaf(index, group);
    if (group->leaf && update_leaf(index, group)) {
        index->changed_count++;
        if (!have_many_changed(index))
            fit_above(index, group->leaf - 1);
    }
    if (group->leaf && dependent->is_gone) {
        group->leaf = 0;
        tkr__release(&dependent->resource);
    }
}

static void follow_changes(struct scene_index *index, struct scene *scene, stamp since) {
    index->updated_at = tkr__tick();
    index->changed_count = 0;
    index->has_failed = false;
    tkr__dependents_visit(&scene->changes, since, follow_group, index);
    const size_t count = index->leaves.count;
    if (count > index->shape.starts[1] ||
        (count > INDEX_BRANCHES && index->disorder > DISORDER_UNIT * count))
        rebuild(index);
    else if (have_many_changed(index))
        fit_all(index);
}

const struct scene_index *tkr__scene_index_update(struct scene *scene) {
    static const struct resource_class class = {.free = free_index};
    if (!scene->index)
        scene->index = tkr__resource_new(sizeof(struct scene_index), &class);
    struct scene_index *index = (struct scene_index *)scene->index;
    if (!index)
        return NULL;
    const bool is_all_stale = index->has_failed || tkr__shared_restructured_at > index->updated_at;
    const stamp since = is_all_stale ? 0 : index->updated_at;
    if (scene->changes.next->touched_at > since)
        follow_changes(index, scene, since);
    return index->has_failed ? NULL : index;
}

// ---- Searching

static void descend(const struct scene_index *index, struct index_search *search, size_t level,
                    size_t first, size_t count) {
    const tkr_box *boxes = &index->nodes.items[index->shape.starts[level]];
    struct candidates found;
    found.count = 0;
    for (unsigned bits = tkr__boxes_meeting(boxes + first, count, &search->reach); bits;
         bits &= bits - 1) {
        const size_t node = first + tkr__lowest_bit(bits);
        if (!tkr__box_is_empty(&boxes[node]))
            tkr__candidates_add(&found, search, &boxes[node], node);
    }
    for (size_t i = 0; i < found.count && found.ranks[i] <= search->limit; i++) {
        const size_t node = found.nodes[i];
        if (level == 0)
            tkr__index_search(index->leaves.items[node].group, &index->leaves.items[node].local,
                              search);
        else
            descend(index, search, level - 1, node * INDEX_BRANCHES,
                    tkr__tree_children(&index->shape, level, node));
    }
}

void tkr__scene_search(struct scene *scene, struct index_search *search) {
    // A callback may be in the middle of another search, so then the index must stay as it is.
    const struct scene_index *index = tkr__call.in_callback ? NULL : tkr__scene_index_update(scene);
    if (index && index->shape.level_count > 0)
        descend(index, search, index->shape.level_count - 1, 0, 1);
    for (struct group *group = index ? NULL : scene->groups; group; group = group->next) {
        const struct local_bounds local = tkr__local_bounds(group->key.archetype);
        if (!group->key.is_hidden)
            tkr__index_search(group, &local, search);
    }
}
