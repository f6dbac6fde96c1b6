// Which object has which collider, and keeping each in the tree of its object's scene.
#include "spatial/collision/collider.h"

#include "base/message.h"
#include "world/object.h"

static struct collider_store {
    ARRAY(struct collider *) by_row; // NULL where there is none; may be shorter than the table
    struct dependent *meshes;        // depends on the geometries of all mesh colliders; may be NULL
    stamp measured_at;               // when those geometries were last looked at
} store;

// ---- Sets

static void free_set(struct resource *resource) {
    struct collider_set *set = (struct collider_set *)resource;
    tkr__box_tree_free(&set->tree);
    ARRAY_FREE(&set->triggers.inside);
    ARRAY_FREE(&set->triggers.earlier);
    ARRAY_FREE(&set->triggers.crossed);
    tkr__free(set);
}

// False if memory ran out.
static bool join_set(struct collider *collider, struct scene *scene) {
    static const struct resource_class class = {.free = free_set};
    if (!scene->colliders)
        scene->colliders = tkr__resource_new(sizeof(struct collider_set), &class);
    struct collider_set *set = (struct collider_set *)scene->colliders;
    if (!set)
        return false;
    set->tree.leaf_size = sizeof(struct tree_leaf);
    if (!tkr__box_tree_add(&set->tree, &collider->leaf))
        return false;
    tkr__retain(&set->resource);
    set->trigger_count += collider->desc.is_trigger;
    collider->set = set;
    return true;
}

static void leave_set(struct collider *collider) {
    struct collider_set *set = collider->set;
    if (!set)
        return;
    tkr__box_tree_remove(&set->tree, &collider->leaf);
    set->trigger_count -= collider->desc.is_trigger;
    collider->set = NULL;
    tkr__release(&set->resource);
}

// ---- Rows

static struct collider *collider_in(uint32_t row) {
    return row < store.by_row.count ? store.by_row.items[row] : NULL;
}

static void drop_collider(uint32_t row) {
    struct collider *collider = collider_in(row);
    if (!collider)
        return;
    leave_set(collider);
    tkr__collider_free(collider);
    store.by_row.items[row] = NULL;
}

static void free_store(void) {
    for (uint32_t row = 0; row < store.by_row.count; row++)
        drop_collider(row);
    ARRAY_FREE(&store.by_row);
    tkr__release((struct resource *)store.meshes);
    store = (struct collider_store){0};
}

static bool make_room(uint32_t row) {
    AT_CLOSE(free_store);
    if (!ARRAY_RESERVE(&store.by_row, (size_t)row + 1))
        return false;
    while (store.by_row.count <= row)
        store.by_row.items[store.by_row.count++] = NULL;
    return true;
}

// ---- Following change

// The row may be free, or belong to a new object by now. False if memory ran out.
static bool follow_row(uint32_t row) {
    struct collider *collider = collider_in(row);
    if (!collider || collider->object != tkr__object_id(row)) {
        drop_collider(row);
        return true;
    }
    struct scene *scene = tkr__object_scene(row);
    if (!collider->set || &collider->set->resource != scene->colliders) {
        leave_set(collider);
        if (!join_set(collider, scene))
            return false;
    }
    const tkr_box box = tkr__collider_place(collider, tkr__world_matrix(row));
    tkr__box_tree_move(&collider->set->tree, collider->leaf, &box);
    return true;
}

static void free_dependent(struct resource *resource) {
    tkr__free(resource);
}

static bool depend_on_geometries(const struct collider *collider) {
    static const struct resource_class class = {.free = free_dependent};
    ARRAY_EACH (const struct mesh_piece, piece, &collider->pieces) {
        if (!store.meshes)
            store.meshes = tkr__resource_new(sizeof *store.meshes, &class);
        if (!store.meshes)
            return false;
        tkr__dependents_add(&piece->geometry->dependents, store.meshes);
    }
    return true;
}

static void mark_reshaped_meshes(void) {
    for (uint32_t row = 0; row < store.by_row.count; row++) {
        const struct collider *collider = store.by_row.items[row];
        for (size_t i = 0; collider && i < collider->pieces.count; i++)
            if (collider->pieces.items[i].geometry->reshaped_at > store.measured_at)
                tkr__row_mark_displaced(row);
    }
    store.measured_at = tkr__tick();
}

static void follow_changes(void) {
    tkr__update_world_matrices();
    if (store.meshes && tkr__dependent_restructured_at(store.meshes) > store.measured_at)
        mark_reshaped_meshes();
    tkr__follow_displaced(follow_row);
}

static struct collider_set *settled(struct collider_set *set) {
    if (set && set->tree.changed_count > 0)
        tkr__box_tree_settle(&set->tree, true);
    return set;
}

struct collider_set *tkr__colliders_of(const struct scene *scene) {
    follow_changes();
    return settled((struct collider_set *)scene->colliders);
}

struct collider *tkr__collider_peek(uint32_t row) {
    if (!tkr__row_has(row, ROW_TRACKED))
        return NULL;
    follow_changes();
    struct collider *collider = collider_in(row);
    return settled(collider->set) ? collider : NULL;
}

struct collider *tkr__collider_resolve(tkr_object object) {
    const uint32_t row = tkr__object_resolve(object.id);
    if (row == NO_ROW)
        return NULL;
    if (!tkr__row_has(row, ROW_TRACKED))
        tkr__reject(TKR_CODE_WRONG_STATE,
                    "the object has no collider; give it one with tkr_object_set_collider");
    return tkr__collider_peek(row);
}

// ---- The public calls

bool tkr_object_set_collider_(tkr_site site, tkr_object object, const tkr_collider_desc *desc) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return false;
    if (!desc || desc->kind == TKR_COLLIDER_NONE) {
        drop_collider(row);
        tkr__row_set(row, ROW_TRACKED, false);
        return true;
    }
    struct collider *collider = make_room(row) ? tkr__collider_new(row, desc) : NULL;
    if (!collider)
        return false;
    if (!depend_on_geometries(collider) || !join_set(collider, tkr__object_scene(row))) {
        tkr__collider_free(collider);
        return false;
    }
    drop_collider(row);
    store.by_row.items[row] = collider;
    tkr__row_set(row, ROW_TRACKED, true);
    tkr__row_mark_displaced(row);
    return true;
}

tkr_collider_desc tkr_object_get_collider_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    return row != NO_ROW && tkr__row_has(row, ROW_TRACKED) ? collider_in(row)->desc
                                                           : (tkr_collider_desc){0};
}
