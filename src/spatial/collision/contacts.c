// Finding the contact of two colliders, all contacts of one, and all in a scene.
#include "spatial/collision/contacts.h"

#include "base/compiler.h"
#include "base/message.h"
#include "spatial/collision/search.h"
#include "world/object.h"

// ---- Two colliders. Where there are triangles, the deepest pair of shapes counts.

struct deepest_search {
    struct collider_search search;
    const struct convex *shape;   // of the first collider, while the second is searched
    const struct collider *other; // the second, while the first is searched
    struct separation *deepest;
};

static void keep_deepest(struct collider_search *search, const struct collider *collider,
                         const struct convex *shape) {
    (void)collider;
    const struct deepest_search *self = (struct deepest_search *)search;
    const struct separation found = tkr__separation(self->shape, shape);
    if (found.distance < self->deepest->distance)
        *self->deepest = found;
}

static void search_other(struct collider_search *search, const struct collider *collider,
                         const struct convex *shape) {
    (void)collider;
    const struct deepest_search *outer = (struct deepest_search *)search;
    struct deepest_search inner = {{.visit = keep_deepest}, shape, .deepest = outer->deepest};
    tkr__search_around(&inner.search, tkr__convex_box(shape), 0);
    tkr__search_collider(&inner.search, outer->other);
}

static struct separation separate_meshes(const struct collider *a, const struct collider *b) {
    struct separation deepest = {INFINITY};
    struct deepest_search outer = {{.visit = search_other}, .other = b, .deepest = &deepest};
    tkr__search_around(&outer.search, *tkr__collider_box(b), 0);
    tkr__search_collider(&outer.search, a);
    return deepest;
}

static inline struct separation separate_colliders(const struct collider *a,
                                                   const struct collider *b) {
    // Two spheres need no search, unless they may have the same centre.
    const double3 offset = double3_sub(a->shape.center, b->shape.center);
    if (a->desc.kind == TKR_COLLIDER_SPHERE && b->desc.kind == TKR_COLLIDER_SPHERE && offset.x != 0)
        return tkr__separation_along(&a->shape, &b->shape, b->shape.center, offset);
    return a->desc.kind == TKR_COLLIDER_MESH || b->desc.kind == TKR_COLLIDER_MESH
               ? separate_meshes(a, b)
               : tkr__separation(&a->shape, &b->shape);
}

// Shapes that only touch have no contact.
static inline bool find_contact(const struct collider *a, const struct collider *b,
                                tkr_contact *contact) {
    const struct separation found = separate_colliders(a, b);
    if (!(found.distance < 0))
        return false;
    *contact = (tkr_contact){
        .object = {a->object},
        .other = {b->object},
        .point = double3_round(double3_add_scaled(found.point, found.normal, found.distance / 2)),
        .normal = double3_round(found.normal),
        .depth = (float)-found.distance,
    };
    return true;
}

// ---- One collider against all

struct contact_search {
    struct index_search index;
    struct collider_filter filter;
    contact_visitor visit;
    void *context;
};

static void try_leaf(struct index_search *index, struct tree_leaf *leaf) {
    const struct contact_search *search = (struct contact_search *)index;
    const struct collider *other = tkr__collider_of_leaf(leaf);
    tkr_contact contact;
    if (tkr__filter_passes(&search->filter, other) &&
        find_contact(search->filter.self, other, &contact))
        search->visit(&contact, search->context);
}

void tkr__visit_contacts(const struct collider *collider, contact_visitor visit, void *context) {
    struct contact_search search = {
        {.reach = *tkr__collider_box(collider)},
        {collider, .wants_solids = true, .wants_triggers = collider->desc.is_trigger},
        visit,
        context,
    };
    if (!tkr__box_is_empty(&search.index.reach))
        tkr__box_tree_search(&collider->set->tree, &search.index, try_leaf);
}

// ---- The public calls

struct contact_list {
    tkr_contact *contacts;
    size_t capacity;
    size_t count; // may be above the capacity
};

static void list_contact(const tkr_contact *contact, void *context) {
    struct contact_list *list = context;
    if (list->count < list->capacity)
        list->contacts[list->count] = *contact;
    list->count++;
}

FLATTEN static void try_pair(const struct tree_leaf *leaf_a, const struct tree_leaf *leaf_b,
                             void *context) {
    const struct collider *a = tkr__collider_of_leaf(leaf_a);
    const struct collider *b = tkr__collider_of_leaf(leaf_b);
    if (a->desc.is_trigger || b->desc.is_trigger || !tkr__layers_meet(a, b))
        return;
    const bool is_a_older = tkr__id_serial(a->object) < tkr__id_serial(b->object);
    tkr_contact contact;
    if (find_contact(is_a_older ? a : b, is_a_older ? b : a, &contact))
        list_contact(&contact, context);
}

size_t tkr_object_find_contacts_(tkr_site site, tkr_object object, tkr_contact *contacts,
                                 size_t capacity) {
    const struct collider *collider = ENTER_QUERY(site) ? tkr__collider_resolve(object) : NULL;
    struct contact_list list = {contacts, capacity};
    if (collider && REQUIRE(contacts || !capacity, "contacts is NULL"))
        tkr__visit_contacts(collider, list_contact, &list);
    return list.count;
}

size_t tkr_scene_find_contacts_(tkr_site site, tkr_scene scene, tkr_contact *contacts,
                                size_t capacity) {
    const struct scene *self = ENTER_QUERY(site) ? tkr__scene_resolve(scene) : NULL;
    if (!self || !REQUIRE(contacts || !capacity, "contacts is NULL"))
        return 0;
    const struct collider_set *set = tkr__colliders_of(self);
    struct contact_list list = {contacts, capacity};
    if (set)
        tkr__box_tree_pairs(&set->tree, try_pair, &list);
    return list.count;
}
