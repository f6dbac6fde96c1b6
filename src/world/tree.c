// Changing the children of any provider, while keeping the tree free of cycles.
#include "world/tree.h"

#include "base/message.h"
#include "world/material.h"
#include "world/object.h"
#include "world/scene.h"

// ---- Cycles

// Scenes within scenes can nest deeper than any one tree; that is refused like a cycle.
static bool search(struct provider *node, const struct provider *goal, unsigned depth,
                   stamp start) {
    if (node == goal || depth > 2 * TREE_HEIGHT_LIMIT)
        return true;
    if (node->visited_at == start)
        return false;
    node->visited_at = start;
    ARRAY_EACH (struct provider *, child, &node->children)
        if (search(*child, goal, depth + 1, start))
            return true;
    if (node->class->kind != TKR_PROVIDER_SCENE)
        return false;
    for (const struct group *group = ((struct scene *)node)->groups; group; group = group->next)
        for (size_t i = 0; i < group->count; i++)
            if (search(&tkr__object_archetype(group->rows[i])->provider, goal, depth + 1, start))
                return true;
    return false;
}

bool tkr__reaches(struct provider *start, const struct provider *goal) {
    return search(start, goal, 0, tkr__tick());
}

bool tkr__refuse_cycle(const char *child, const char *parent) {
    tkr__error(TKR_CODE_CYCLE,
               "%s: the %s is, or is above, the %s that it would go under, which makes a cycle; "
               "remove the other link first",
               tkr__call_name(), child, parent);
    return false;
}

static bool may_adopt(const struct provider_ref *parent, struct provider *child) {
    if (!tkr__gather(child))
        return false;
    // An object is never reached through its shared archetype, so tkr__object_rebuild checks it.
    if (tkr__ref_row(parent) == NO_ROW && tkr__reaches(child, parent->provider))
        return tkr__refuse_cycle(child->names.items[0], parent->provider->names.items[0]);
    return child->height < TREE_HEIGHT_LIMIT || tkr__refuse_height();
}

// ---- Children

// An archetype is shared, so the object moves to the one that has the new list.
static bool edit_object(const struct provider_ref *object, const struct provider *old,
                        struct provider *added) {
    provider_list children = {0};
    bool ok = true;
    ARRAY_EACH (struct provider *, child, &object->provider->children)
        if (*child != old || added)
            ok = ok && ARRAY_PUSH(&children, *child == old ? added : *child);
    ok = ok && (old || ARRAY_PUSH(&children, added)) &&
         tkr__object_rebuild(tkr__ref_row(object), &object->provider->names, &children);
    ARRAY_FREE(&children);
    return ok;
}

bool tkr__replace_child(const struct provider_ref *parent, struct provider *old,
                        struct provider *added) {
    const provider_list *children = &parent->provider->children;
    if (old == added)
        return true;
    if (added && tkr__provider_index(children, added) < children->count)
        added = NULL; // a child is there once at most
    if (!old && !added)
        return true;
    if (added && !may_adopt(parent, added))
        return false;
    tkr__ref_touch(parent);
    if (tkr__ref_row(parent) != NO_ROW)
        return edit_object(parent, old, added);
    if (!tkr__provider_replace(parent->provider, old, added))
        return false;
    if (parent->provider->class->kind == TKR_PROVIDER_MATERIAL)
        tkr__material_changed((struct material *)parent->provider);
    // Gathering now, and not at the next use, reports a conflict of types on this line.
    if (added && !parent->provider->class->gathers_all)
        tkr__gather(parent->provider);
    return true;
}
