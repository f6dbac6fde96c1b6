#include "world/object.h"

#include "base/message.h"
#include "components/hooks.h"
#include "world/hierarchy.h"
#include "world/mesh.h"
#include "world/names.h"
#include "world/scene.h"
#include "world/tree.h"

// ---- Links

static const struct role link_role = {.kind = TKR_PROVIDER_OBJECT};

struct provider *tkr__object_link(uint32_t row) {
    static const struct resource_class class = {.free = tkr__provider_free};
    struct details *details = &tkr__objects.details[row];
    if (details->link)
        return &details->link->provider;
    struct provider *link =
        tkr__provider_new(sizeof(struct object_link), &class, &link_role, "gameObject");
    if (!link || !tkr__provider_append(link, &tkr__objects.contents[row].archetype->provider)) {
        tkr__release((struct resource *)link);
        return NULL;
    }
    details->link = (struct object_link *)link;
    details->link->object = tkr__objects.seats[row].id;
    return link;
}

bool tkr__holder_of_child(struct provider *child, struct holder *holder) {
    if (child->role != &link_role) {
        *holder = tkr__holder_of(child);
        return true;
    }
    const uint32_t row = tkr__object_peek(((struct object_link *)child)->object);
    if (row != NO_ROW)
        *holder = tkr__holder_of_object(row);
    return row != NO_ROW;
}

// Points the link at another archetype, or with NULL, at none.
static void relink(struct object_link *link, struct archetype *archetype) {
    provider_list *children = &link->provider.children;
    if (archetype)
        tkr__retain(&archetype->provider.resource);
    tkr__release(&children->items[0]->resource);
    children->items[0] = (struct provider *)archetype;
    children->count = archetype != NULL;
    tkr__tree_epoch++;
}

// ---- Changes

bool tkr__object_rebuild(uint32_t row, const name_list *names, const provider_list *children) {
    struct archetype *archetype = tkr__archetype_for(names, children);
    if (!archetype)
        return false;
    struct group_key key = tkr__objects.seats[row].group->key;
    key.look = archetype->look;
    if (!tkr__group_join(row, key)) {
        tkr__release(&archetype->provider.resource);
        return false;
    }
    tkr__release(&tkr__objects.contents[row].archetype->provider.resource);
    tkr__objects.contents[row].archetype = archetype;
    if (tkr__objects.details[row].link)
        relink(tkr__objects.details[row].link, archetype);
    return true;
}

static bool may_enter(struct archetype *archetype, const struct scene *scene) {
    if (!tkr__gather(&archetype->provider))
        return false;
    const bool would_cycle =
        archetype->provider.holds_scene && tkr__reaches(&archetype->provider, &scene->provider);
    return !would_cycle || tkr__refuse_cycle("object", "scene");
}

bool tkr__object_move(uint32_t row, struct scene *scene) {
    for (uint32_t member = row; member != NO_ROW; member = tkr__family_next(row, member))
        if (!may_enter(tkr__objects.contents[member].archetype, scene))
            return false;
    for (uint32_t member = row; member != NO_ROW; member = tkr__family_next(row, member)) {
        struct group_key key = tkr__objects.seats[member].group->key;
        key.scene = scene;
        if (!tkr__group_join(member, key) || !tkr__components_follow(member))
            return false;
    }
    return true;
}

void tkr__object_pass_down_visibility(uint32_t root) {
    for (uint32_t row = root; row != NO_ROW; row = tkr__family_next(root, row)) {
        const struct seat *seat = &tkr__objects.seats[row];
        const uint32_t parent = tkr__objects.families[row].parent;
        struct group_key key = seat->group->key;
        key.is_hidden = (seat->flags & ROW_HIDDEN) ||
                        (parent != NO_ROW && tkr__objects.seats[parent].group->key.is_hidden);
        if (key.is_hidden != seat->group->key.is_hidden)
            tkr__group_join(row, key);
        else if (row == root)
            return;
    }
}

static void destroy_leaf(uint32_t row) {
    const struct holder holder = tkr__holder_of_object(row);
    tkr__holder_report(&holder);
    struct object_link *link = tkr__objects.details[row].link;
    if (link) {
        relink(link, NULL);
        tkr__release(&link->provider.resource);
    }
    tkr__name_drop(row);
    tkr__components_drop(row);
    tkr__family_attach(row, NO_ROW);
    tkr__group_leave(row);
    tkr__values_free(*holder.values);
    tkr__release(&holder.provider->resource);
    tkr__row_give_back(row);
}

void tkr__object_destroy(uint32_t row) {
    const struct family *families = tkr__objects.families;
    for (uint32_t next = row; next != NO_ROW;) {
        uint32_t leaf = next;
        while (families[leaf].first_child != NO_ROW)
            leaf = families[leaf].first_child;
        next = leaf == row ? NO_ROW : families[leaf].parent;
        destroy_leaf(leaf);
    }
}

// ---- The public calls

// Takes over the reference to `archetype`.
static tkr_id new_object(struct scene *scene, struct archetype *archetype) {
    const uint32_t row = may_enter(archetype, scene) ? tkr__row_take() : NO_ROW;
    if (row != NO_ROW &&
        tkr__group_join(row, (struct group_key){.scene = scene, .look = archetype->look})) {
        tkr__objects.contents[row].archetype = archetype;
        return tkr__objects.seats[row].id;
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
    return (tkr_scene){scene->is_limbo ? 0 : scene->provider.resource.id};
}

void tkr_object_set_visible_(tkr_site site, tkr_object object, bool visible) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return;
    uint32_t *flags = &tkr__objects.seats[row].flags;
    *flags = visible ? *flags & ~(uint32_t)ROW_HIDDEN : *flags | ROW_HIDDEN;
    tkr__object_pass_down_visibility(row);
}

bool tkr_object_is_visible_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    return row != NO_ROW && !(tkr__objects.seats[row].flags & ROW_HIDDEN);
}

void tkr_object_set_layer_(tkr_site site, tkr_object object, int layer) {
    const uint32_t row = ENTER(site) ? tkr__object_resolve(object.id) : NO_ROW;
    if (row == NO_ROW)
        return;
    struct group_key key = tkr__objects.seats[row].group->key;
    key.layer = layer;
    tkr__group_join(row, key);
}

int tkr_object_get_layer_(tkr_site site, tkr_object object) {
    const uint32_t row = ENTER_QUERY(site) ? tkr__object_resolve(object.id) : NO_ROW;
    return row == NO_ROW ? 0 : tkr__objects.seats[row].group->key.layer;
}
