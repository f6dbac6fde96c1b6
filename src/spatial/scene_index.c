// Keeping the tree over a scene's groups up to date, and searching it.
#include "spatial/scene_index.h"

#include "base/call.h"
#include "world/transform.h"

struct index_leaf {
    struct tree_leaf in_tree;
    // If the group has one object, as when each has a material of its own, the first query to come
    // by keeps these. The next ones then need not fetch the group from memory.
    uint32_t lone_row; // NO_ROW if they are not known
    tkr_box lone_bounds;
    struct group *group;       // holds a reference; NULL in a hole
    struct local_bounds local; // of its archetype
    tkr_box drawn;             // around all that its meshes may draw, in their own space
    stamp measured_at;         // when those two were found
    stamp placed_at;           // when its box was
};

struct scene_index {
    struct resource resource;
    stamp updated_at;
    struct box_tree tree; // of index_leaf
    bool has_failed;      // memory ran out in the latest update
};

static struct index_leaf *leaf_at(const struct scene_index *index, size_t at) {
    return (struct index_leaf *)tkr__tree_leaf(&index->tree, at);
}

static void free_index(struct resource *resource) {
    struct scene_index *index = (struct scene_index *)resource;
    for (size_t i = 0; i < index->tree.leaf_count; i++)
        tkr__release((struct resource *)leaf_at(index, i)->group);
    tkr__box_tree_free(&index->tree);
    tkr__free(index);
}

// ---- Boxes

// A flat shader drops z, so the box takes in z = 0.
static void measure_leaf(struct index_leaf *leaf) {
    tkr__group_depend(leaf->group);
    leaf->local = tkr__group_bounds(leaf->group);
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

// ---- Following change

static bool add_leaf(struct scene_index *index, struct group *group) {
    if (!tkr__box_tree_add(&index->tree, &group->leaf))
        return false;
    tkr__retain(&group->dependent.resource);
    leaf_at(index, group->leaf - 1)->group = group;
    return true;
}

static void remove_leaf(struct scene_index *index, struct group *group) {
    leaf_at(index, group->leaf - 1)->group = NULL;
    tkr__box_tree_remove(&index->tree, &group->leaf);
    tkr__release(&group->dependent.resource);
}

static void update_leaf(struct scene_index *index, const struct group *group) {
    struct index_leaf *leaf = leaf_at(index, group->leaf - 1);
    if (tkr__dependent_restructured_at(&group->dependent) > leaf->measured_at)
        measure_leaf(leaf);
    else if (group->changed_at <= leaf->placed_at)
        return;
    const tkr_box box = box_of_leaf(leaf);
    leaf->placed_at = index->updated_at;
    leaf->lone_row = NO_ROW;
    tkr__box_tree_move(&index->tree, group->leaf, &box);
}

static void follow_group(struct dependent *dependent, void *context) {
    struct scene_index *index = context;
    struct group *group = (struct group *)dependent;
    if (!group->leaf && !dependent->is_gone && !group->key.is_hidden)
        index->has_failed |= !add_leaf(index, group);
    if (group->leaf && dependent->is_gone)
        remove_leaf(index, group);
    else if (group->leaf)
        update_leaf(index, group);
}

static const struct box_tree *update_index(struct scene *scene, bool is_for_queries) {
    static const struct resource_class class = {.free = free_index};
    if (!scene->index)
        scene->index = tkr__resource_new(sizeof(struct scene_index), &class);
    struct scene_index *index = (struct scene_index *)scene->index;
    if (!index)
        return NULL;
    const bool is_all_stale = index->has_failed || tkr__shared_restructured_at > index->updated_at;
    const stamp since = is_all_stale ? 0 : index->updated_at;
    if (scene->changes.next->touched_at > since) {
        index->tree.leaf_size = sizeof(struct index_leaf);
        index->updated_at = tkr__tick();
        index->has_failed = false;
        tkr__dependents_visit(&scene->changes, since, follow_group, index);
        tkr__box_tree_settle(&index->tree, is_for_queries);
    }
    return index->has_failed ? NULL : &index->tree;
}

const struct box_tree *tkr__scene_index_update(struct scene *scene) {
    return update_index(scene, false);
}

// ---- Searching

static void keep_lone_bounds(struct index_leaf *leaf) {
    struct matrix storage;
    leaf->lone_row = leaf->group->rows[0];
    leaf->lone_bounds =
        tkr__box_transform(&leaf->local.box, tkr__model_matrix(leaf->group, 0, &storage));
}

static void search_leaf(struct index_search *search, struct tree_leaf *in_tree) {
    struct index_leaf *leaf = (struct index_leaf *)in_tree;
    if (search->visit_bounds && leaf->lone_row == NO_ROW && leaf->group->count == 1 &&
        !leaf->group->key.reach)
        keep_lone_bounds(leaf);
    if (search->visit_bounds && leaf->lone_row != NO_ROW)
        search->visit_bounds(search, leaf->lone_row, &leaf->lone_bounds);
    else
        tkr__index_search(leaf->group, &leaf->local, search);
}

void tkr__scene_search(struct scene *scene, struct index_search *search) {
    // A callback may be in the middle of another search, so then the index must stay as it is.
    const struct box_tree *tree = tkr__call.in_callback ? NULL : update_index(scene, true);
    if (tree)
        tkr__box_tree_search(tree, search, search_leaf);
    for (struct group *group = tree ? NULL : scene->groups; group; group = group->next) {
        const struct local_bounds local = tkr__group_bounds(group);
        if (!group->key.is_hidden)
            tkr__index_search(group, &local, search);
    }
}
