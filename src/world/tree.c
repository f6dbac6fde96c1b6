#include "world/tree.h"

#include "base/message.h"
#include "world/material.h"
#include "world/object.h"
#include "world/scene.h"

#include <tukor/provider.h>

// ---- Cycles

static uint64_t search_serial;

// Scenes within scenes can nest deeper than any one tree; that is refused like a cycle.
static bool search(struct provider *node, const struct provider *goal, unsigned depth) {
    if (node == goal || depth > 2 * TREE_HEIGHT_LIMIT)
        return true;
    if (node->visit == search_serial)
        return false;
    node->visit = search_serial;
    ARRAY_EACH (struct provider *, child, &node->children)
        if (search(*child, goal, depth + 1))
            return true;
    if (node->role->kind != TKR_PROVIDER_SCENE)
        return false;
    for (const struct group *group = ((struct scene *)node)->groups; group; group = group->next)
        for (size_t i = 0; i < group->count; i++)
            if (search(&tkr__objects.contents[group->rows[i]].archetype->provider, goal, depth + 1))
                return true;
    return false;
}

bool tkr__reaches(struct provider *start, const struct provider *goal) {
    search_serial++;
    return search(start, goal, 0);
}

bool tkr__refuse_cycle(const char *child, const char *parent) {
    tkr__error(TKR_CODE_CYCLE,
               "%s: the %s is, or is above, the %s that it would go under, which makes a cycle; "
               "remove the other link first",
               tkr__call_name(), child, parent);
    return false;
}

static const char *name_of(const struct provider *provider) {
    return provider->names.items[0];
}

// An object is reached through its scene or through its link, never through its shared archetype.
static bool would_cycle(const struct holder *parent, struct provider *child) {
    if (parent->row == NO_ROW)
        return tkr__reaches(child, parent->provider);
    const struct object_link *link = tkr__objects.details[parent->row].link;
    if (link && tkr__reaches(child, &link->provider))
        return true;
    return child->holds_scene && tkr__reaches(child, &tkr__object_scene(parent->row)->provider);
}

static bool may_adopt(const struct holder *parent, struct provider *child) {
    if (!tkr__gather(child))
        return false;
    if (would_cycle(parent, child))
        return tkr__refuse_cycle(name_of(child), name_of(parent->provider));
    return child->height < TREE_HEIGHT_LIMIT || tkr__refuse_height();
}

// ---- Children

static size_t index_of(const provider_list *list, const struct provider *child) {
    size_t index = 0;
    while (index < list->count && list->items[index] != child)
        index++;
    return index;
}

// Takes no references.
static bool edit_list(provider_list *list, const struct provider *old, struct provider *new) {
    if (!old)
        return ARRAY_PUSH(list, new);
    const size_t index = index_of(list, old);
    if (index >= list->count)
        return false;
    if (new)
        list->items[index] = new;
    else
        ARRAY_REMOVE(list, index);
    return true;
}

static bool edit_node(struct provider *parent, struct provider *old, struct provider *new) {
    if (!edit_list(&parent->children, old, new))
        return false;
    if (new)
        tkr__retain(&new->resource);
    tkr__release((struct resource *)old);
    tkr__tree_epoch++;
    if (parent->role->kind == TKR_PROVIDER_MATERIAL)
        tkr__material_changed((struct material *)parent);
    return true;
}

static bool edit_object(const struct holder *object, const struct provider *old,
                        struct provider *new) {
    const provider_list *present = &object->provider->children;
    provider_list children = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < present->count; i++)
        ok = ARRAY_PUSH(&children, present->items[i]);
    ok = ok && edit_list(&children, old, new) &&
         tkr__object_rebuild(object->row, &object->provider->names, &children);
    ARRAY_FREE(&children);
    return ok;
}

bool tkr__swap_child(const struct holder *parent, struct provider *old, struct provider *new) {
    const provider_list *children = &parent->provider->children;
    if (old == new)
        return true;
    if (new &&index_of(children, new) < children->count)
        new = NULL; // a child is there once at most
    if (!old && !new)
        return true;
    if (new && !may_adopt(parent, new))
        return false;
    tkr__holder_touch(parent);
    if (parent->row != NO_ROW)
        return edit_object(parent, old, new);
    if (!edit_node(parent->provider, old, new))
        return false;
    // Gathering now, and not at the next use, reports a conflict of types on this line.
    if (new && !parent->provider->role->gathers_all)
        tkr__gather(parent->provider);
    return true;
}

// ---- The public calls

static bool is_scene_and_object(const struct holder *parent, const struct holder *child) {
    return parent->provider->role->kind == TKR_PROVIDER_SCENE && child->row != NO_ROW;
}

static bool is_child(const struct holder *parent, const struct holder *child,
                     struct provider **node) {
    *node = child->row == NO_ROW ? child->provider
                                 : (struct provider *)tkr__objects.details[child->row].link;
    const provider_list *children = &parent->provider->children;
    if (is_scene_and_object(parent, child)
            ? &tkr__object_scene(child->row)->provider == parent->provider
            : index_of(children, *node) < children->count)
        return true;
    tkr__error(TKR_CODE_BAD_COMPONENT,
               "%s: that %s is not a child of this %s; tkr_dump shows what is", tkr__call_name(),
               name_of(child->provider), name_of(parent->provider));
    return false;
}

static bool add(const struct holder *parent, const struct holder *child, struct provider *old) {
    if (parent->row != NO_ROW && child->row != NO_ROW) {
        tkr__error(TKR_CODE_BAD_COMPONENT,
                   "%s: an object cannot be a component of an object; to make it follow the other, "
                   "use tkr_object_set_parent",
                   tkr__call_name());
        return false;
    }
    if (is_scene_and_object(parent, child))
        return tkr__object_move(child->row, (struct scene *)parent->provider) &&
               tkr__swap_child(parent, old, NULL);
    struct provider *node = child->row == NO_ROW ? child->provider : tkr__object_link(child->row);
    return node && tkr__swap_child(parent, old, node);
}

static bool leave_scene(uint32_t row) {
    struct scene *limbo = tkr__limbo();
    return limbo && tkr__object_move(row, limbo);
}

bool tkr_add_(tkr_site site, tkr_id parent, tkr_id child) {
    struct holder above;
    struct holder below;
    return ENTER(site) && tkr__holder_resolve(parent, &above) &&
           tkr__holder_resolve(child, &below) && add(&above, &below, NULL);
}

bool tkr_remove_(tkr_site site, tkr_id parent, tkr_id child) {
    struct holder above;
    struct holder below;
    struct provider *node = NULL;
    if (!ENTER(site) || !tkr__holder_resolve(parent, &above) ||
        !tkr__holder_resolve(child, &below) || !is_child(&above, &below, &node))
        return false;
    return is_scene_and_object(&above, &below) ? leave_scene(below.row)
                                               : tkr__swap_child(&above, node, NULL);
}

bool tkr_replace_(tkr_site site, tkr_id parent, tkr_id old_child, tkr_id new_child) {
    struct holder above;
    struct holder old;
    struct holder new;
    struct provider *node = NULL;
    if (!ENTER(site) || !tkr__holder_resolve(parent, &above) ||
        !tkr__holder_resolve(old_child, &old) || !tkr__holder_resolve(new_child, &new) ||
        !is_child(&above, &old, &node))
        return false;
    if (!is_scene_and_object(&above, &old))
        return add(&above, &new, node);
    return old.id == new.id || (add(&above, &new, NULL) && leave_scene(old.row));
}
