// The public calls that build the provider tree: children and struct names.
#include "world/tree.h"

#include "base/message.h"
#include "world/object.h"
#include "world/scene.h"

#include <tukor/provider.h>

// ---- Children

static bool is_scene_and_object(const struct provider_ref *parent,
                                const struct provider_ref *child) {
    return parent->provider->class->kind == TKR_PROVIDER_SCENE && tkr__ref_row(child) != NO_ROW;
}

static bool is_child(const struct provider_ref *parent, const struct provider_ref *child,
                     struct provider **node) {
    *node = tkr__ref_row(child) == NO_ROW
                ? child->provider
                : (struct provider *)tkr__object_details(tkr__ref_row(child))->link;
    const provider_list *children = &parent->provider->children;
    if (is_scene_and_object(parent, child)
            ? &tkr__object_scene(tkr__ref_row(child))->provider == parent->provider
            : tkr__provider_index(children, *node) < children->count)
        return true;
    tkr__error(TKR_CODE_BAD_COMPONENT,
               "%s: that %s is not a child of this %s; tkr_dump shows what is", tkr__call_name(),
               child->provider->names.items[0], parent->provider->names.items[0]);
    return false;
}

static bool add(const struct provider_ref *parent, const struct provider_ref *child,
                struct provider *old) {
    if (tkr__ref_row(parent) != NO_ROW && tkr__ref_row(child) != NO_ROW) {
        tkr__error(TKR_CODE_BAD_COMPONENT,
                   "%s: an object cannot be added to an object; to make it follow the other, "
                   "use tkr_object_set_parent",
                   tkr__call_name());
        return false;
    }
    if (is_scene_and_object(parent, child))
        return tkr__object_move(tkr__ref_row(child), (struct scene *)parent->provider) &&
               tkr__replace_child(parent, old, NULL);
    struct provider *node =
        tkr__ref_row(child) == NO_ROW ? child->provider : tkr__object_link(tkr__ref_row(child));
    return node && tkr__replace_child(parent, old, node);
}

static bool leave_scene(uint32_t row) {
    struct scene *detached = tkr__detached_scene();
    return detached && tkr__object_move(row, detached);
}

bool tkr_add_(tkr_site site, tkr_id parent, tkr_id child) {
    struct provider_ref above;
    struct provider_ref below;
    return ENTER(site) && tkr__ref_resolve(parent, &above) && tkr__ref_resolve(child, &below) &&
           add(&above, &below, NULL);
}

bool tkr_remove_(tkr_site site, tkr_id parent, tkr_id child) {
    struct provider_ref above;
    struct provider_ref below;
    struct provider *node = NULL;
    if (!ENTER(site) || !tkr__ref_resolve(parent, &above) || !tkr__ref_resolve(child, &below) ||
        !is_child(&above, &below, &node))
        return false;
    return is_scene_and_object(&above, &below) ? leave_scene(tkr__ref_row(&below))
                                               : tkr__replace_child(&above, node, NULL);
}

bool tkr_replace_(tkr_site site, tkr_id parent, tkr_id old_child, tkr_id new_child) {
    struct provider_ref above;
    struct provider_ref old;
    struct provider_ref added;
    struct provider *node = NULL;
    if (!ENTER(site) || !tkr__ref_resolve(parent, &above) || !tkr__ref_resolve(old_child, &old) ||
        !tkr__ref_resolve(new_child, &added) || !is_child(&above, &old, &node))
        return false;
    if (!is_scene_and_object(&above, &old))
        return add(&above, &added, node);
    return old.id == added.id || (add(&above, &added, NULL) && leave_scene(tkr__ref_row(&old)));
}

// ---- Struct names

static bool is_valid(const char *name) {
    return REQUIRE(name, "the struct name is NULL") &&
           REQUIRE(tkr__is_struct_name(name),
                   "\"%s\" cannot be the name of a struct; write the uniform's name up to its "
                   "first dot, such as \"fog\" or \"lights[2]\"",
                   name);
}

tkr_provider tkr_provider_new_(tkr_site site, const char *struct_name) {
    static const struct provider_class class = {
        {KIND_PROVIDER, tkr__provider_free, tkr__provider_retire},
        TKR_PROVIDER_FREE,
        .gathers_all = true};
    if (!ENTER(site) || !is_valid(struct_name))
        return (tkr_provider){FAILED_ID};
    return (tkr_provider){
        tkr__publish(tkr__provider_new(sizeof(struct provider), &class, struct_name))};
}

static bool rename_object(const struct provider_ref *object, symbol added) {
    name_list names = {0};
    bool ok = true;
    ARRAY_EACH (const symbol, name, &object->provider->names)
        ok = ok && ARRAY_PUSH(&names, *name);
    ok = ok && ARRAY_PUSH(&names, added) &&
         tkr__object_rebuild(tkr__ref_row(object), &names, &object->provider->children);
    ARRAY_FREE(&names);
    return ok;
}

bool tkr_add_struct_name_(tkr_site site, tkr_id provider, const char *struct_name) {
    struct provider_ref ref;
    if (!ENTER(site) || !tkr__ref_resolve(provider, &ref) || !is_valid(struct_name))
        return false;
    const symbol added = tkr__intern(struct_name);
    if (!added || !tkr__ref_gather(&ref))
        return false;
    if (tkr__layout_answers(ref.provider->layout, added))
        return true;
    tkr__ref_touch(&ref);
    if (tkr__ref_row(&ref) != NO_ROW)
        return rename_object(&ref, added);
    tkr__provider_note_restructuring(ref.provider);
    return ARRAY_PUSH(&ref.provider->names, added);
}
