// Making, changing and destroying objects.
#include "world/object.h"

#include "base/call.h"

#include "world/camera.h"
#include "world/mesh.h"
#include "world/origin.h"
#include "world/parts.h"
#include "world/pose.h"
#include "world/scene.h"
#include "world/tree.h"

// ---- Links

static const struct provider_class link_class = {{.free = tkr__provider_free}, TKR_PROVIDER_OBJECT};

// That of a spawned model's root also stands for the parts, which may use any program.
static const struct provider_class root_link_class = {
    {.free = tkr__provider_free}, TKR_PROVIDER_OBJECT, .gathers_all = true, .draws = true};

struct provider *tkr__object_link(uint32_t row) {
    struct object_details *details = &tkr__objects.details[row];
    if (details->link)
        return &details->link->provider;
    const struct provider_class *class =
        tkr__row_has(row, ROW_HAS_PARTS) ? &root_link_class : &link_class;
    struct object_link *link = tkr__provider_new(sizeof *link, class, "gameObject");
    if (!link || !tkr__provider_append(&link->provider, &tkr__object_archetype(row)->provider)) {
        tkr__release((struct resource *)link);
        return NULL;
    }
    link->provider.resource.leaves_parents = true;
    link->object = tkr__object_id(row);
    details->link = link;
    return &link->provider;
}

struct provider_ref tkr__ref_of_child(struct provider *child) {
    if (child->class != &link_class && child->class != &root_link_class)
        return tkr__ref_of(child);
    const tkr_id object = ((struct object_link *)child)->object;
    ASSERT(tkr__object_peek(object) != NO_ROW); // a link leaves its parents with its object
    return tkr__ref_of_object(tkr__id_index(object));
}

// ---- Changes

// Takes over the reference to `archetype`. False if memory ran out.
static bool set_archetype(uint32_t row, struct archetype *archetype) {
    struct group_key key = tkr__object_group(row)->key;
    key.archetype = archetype->canonical;
    if (!tkr__group_join(row, key)) {
        tkr__release(&archetype->provider.resource);
        return false;
    }
    struct archetype *old = tkr__object_archetype(row);
    struct object_link *link = tkr__objects.details[row].link;
    if (link) // This cannot fail, since an archetype keeps no list of its parents.
        tkr__provider_replace(&link->provider, &old->provider, &archetype->provider);
    tkr__objects.contents[row].archetype = archetype;
    tkr__release(&old->provider.resource);
    return true;
}

// Every way of giving an object an archetype or a scene passes this check.
static bool may_enter(struct archetype *archetype, const struct scene *scene,
                      const struct object_link *link) {
    struct provider *node = &archetype->provider;
    if (!tkr__gather(node))
        return false;
    ARRAY_EACH (struct provider *, each, &node->children) {
        struct provider *child = *each;
        if ((link && tkr__reaches(child, &link->provider)) ||
            (child->holds_scene && tkr__reaches(child, &scene->provider)))
            return tkr__refuse_cycle(child->names.items[0], "gameObject");
    }
    return true;
}

bool tkr__object_rebuild(uint32_t row, const name_list *names, const provider_list *children) {
    struct archetype *archetype = tkr__archetype_for(names, children);
    if (archetype && may_enter(archetype, tkr__object_scene(row), tkr__objects.details[row].link))
        return set_archetype(row, archetype);
    tkr__release((struct resource *)archetype);
    return false;
}

static bool regroup(uint32_t row) {
    struct archetype *archetype = tkr__object_archetype(row);
    struct group_key key = tkr__object_group(row)->key;
    if (archetype->is_outdated) {
        archetype = tkr__archetype_for(&archetype->provider.names, &archetype->provider.children);
        return archetype && set_archetype(row, archetype);
    }
    const bool stays_pooled = key.archetype->stand_in && archetype->canonical != archetype;
    if (key.archetype == archetype->canonical || stays_pooled)
        return true;
    key.archetype = archetype->canonical;
    return tkr__group_join(row, key);
}

void tkr__objects_regroup(void) {
    tkr__objects.needs_regrouping = false;
    for (uint32_t row = 0; row < tkr__objects.count; row++)
        if (tkr__object_group(row) && !regroup(row))
            tkr__objects.needs_regrouping = true;
}

bool tkr__object_move(uint32_t root, struct scene *scene) {
    for (uint32_t row = root; row != NO_ROW; row = tkr__hierarchy_next(root, row))
        if (!may_enter(tkr__object_archetype(row), scene, NULL))
            return false;
    for (uint32_t row = root; row != NO_ROW; row = tkr__hierarchy_next(root, row)) {
        struct group_key key = tkr__object_group(row)->key;
        key.scene = scene;
        if (!tkr__group_join(row, key))
            return false;
        tkr__row_mark_departed(row);
    }
    return true;
}

void tkr__object_pass_down_visibility(uint32_t root) {
    for (uint32_t row = root; row != NO_ROW; row = tkr__hierarchy_next(root, row)) {
        const struct object_record *record = &tkr__objects.records[row];
        const uint32_t parent = tkr__objects.hierarchy[row].parent;
        struct group_key key = record->group->key;
        key.is_hidden = (record->flags & (ROW_HIDDEN | ROW_DORMANT)) ||
                        (parent != NO_ROW && tkr__object_group(parent)->key.is_hidden);
        if (key.is_hidden != record->group->key.is_hidden)
            tkr__group_join(row, key);
        else if (row == root)
            return;
    }
}

static void destroy_leaf(uint32_t row) {
    const struct provider_ref ref = tkr__ref_of_object(row);
    tkr__ref_report(&ref);
    struct object_link *link = tkr__objects.details[row].link;
    if (link) {
        tkr__provider_retire(&link->provider.resource);
        tkr__release(&link->provider.resource);
    }
    tkr__name_drop(row);
    if (tkr__row_has(row, ROW_ANIMATED))
        tkr__pose_hooks->forget(row);
    if (tkr__row_has(row, ROW_CARRIES))
        tkr__view_mark_changed();
    tkr__part_disown(row, NULL);

    tkr__hierarchy_attach(row, NO_ROW);
    tkr__group_leave(row);
    tkr__values_free(*ref.values);
    tkr__release(&ref.provider->resource);
    const bool has_origin = tkr__row_has(row, ROW_HAS_ORIGIN);
    tkr__row_give_back(row);
    if (has_origin)
        tkr__origins_drop(row);
}

void tkr__object_destroy(uint32_t row) {
    const struct hierarchy_node *hierarchy = tkr__objects.hierarchy;
    for (uint32_t next = row; next != NO_ROW;) {
        uint32_t leaf = next;
        while (hierarchy[leaf].first_child != NO_ROW)
            leaf = hierarchy[leaf].first_child;
        next = leaf == row ? NO_ROW : hierarchy[leaf].parent;
        destroy_leaf(leaf);
    }
}

// ---- The public calls

// Takes over the reference to `archetype`.
static tkr_id new_object(struct scene *scene, struct archetype *archetype) {
    const uint32_t row = may_enter(archetype, scene, NULL) ? tkr__row_take() : NO_ROW;
    if (row != NO_ROW &&
        tkr__group_join(row,
                        (struct group_key){.scene = scene, .archetype = archetype->canonical})) {
        tkr__objects.contents[row].archetype = archetype;
        return tkr__objects.records[row].id;
    }
    if (row != NO_ROW)
        tkr__row_give_back(row);
    tkr__release(&archetype->provider.resource);
    return FAILED_ID;
}

tkr_object tkr_object_new_(tkr_site site, tkr_scene scene, tkr_mesh mesh) {
    struct scene *home = ENTER(site) ? tkr__scene_resolve(scene) : NULL;
    struct provider *child = home && mesh.id ? (struct provider *)tkr__mesh_resolve(mesh) : NULL;
    if (!home || (mesh.id && !child))
        return (tkr_object){FAILED_ID};
    struct archetype *archetype =
        tkr__archetype_for(NULL, &(provider_list){&child, child != NULL, 1});
    return (tkr_object){archetype ? new_object(home, archetype) : FAILED_ID};
}

tkr_scene tkr_object_get_scene_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return (tkr_scene){FAILED_ID};
    const struct scene *scene = tkr__object_scene(row);
    return (tkr_scene){scene->is_detached ? 0 : scene->provider.resource.id};
}

void tkr_object_set_visible_(tkr_site site, tkr_object object, bool visible) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return;
    tkr__row_set(row, ROW_HIDDEN, !visible);
    tkr__object_pass_down_visibility(row);
}

bool tkr_object_is_visible_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    return row != NO_ROW && !tkr__row_has(row, ROW_HIDDEN);
}

void tkr_object_set_layer_(tkr_site site, tkr_object object, int layer) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return;
    tkr__row_set(row, ROW_OWN_LAYER, true);
    for (uint32_t part = row; part != NO_ROW; part = tkr__part_next(row, part)) {
        struct group_key key = tkr__object_group(part)->key;
        key.layer = layer;
        if (part == row || !tkr__row_has(part, ROW_OWN_LAYER))
            tkr__group_join(part, key);
    }
}

int tkr_object_get_layer_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    return row == NO_ROW ? 0 : tkr__object_group(row)->key.layer;
}
