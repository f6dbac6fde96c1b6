// The public view of the tree, and of what its providers gathered.
#include "base/message.h"
#include "uniform/describe.h"
#include "world/holder.h"
#include "world/object.h"
#include "world/scene.h"

bool tkr_uniform_at_(tkr_site site, tkr_id provider, size_t index, tkr_uniform_info *info) {
    struct holder holder;
    if (!ENTER_QUERY(site) || !tkr__holder_resolve(provider, &holder) ||
        !REQUIRE(info, "info is NULL") || !tkr__gather(holder.provider))
        return false;
    const struct layout *layout = holder.provider->layout;
    // A failed program's stand-in has uniforms that are none of the caller's.
    for (size_t i = 0; layout->has_failed_program && i <= index && i < layout->active_count; i++)
        index += layout->slots.items[i].program->resource.failed;
    if (index >= layout->active_count)
        return false;
    const struct slot *slot = &layout->slots.items[index];
    *info = tkr__describe_uniform(slot->uniform);
    info->length = slot->active_length;
    info->is_array = slot->is_array;
    info->is_computed = slot->builtin != NO_BUILTIN;
    return true;
}

bool tkr_struct_name_at_(tkr_site site, tkr_id provider, size_t index, const char **name) {
    struct holder holder;
    if (!ENTER_QUERY(site) || !tkr__holder_resolve(provider, &holder) ||
        !REQUIRE(name, "name is NULL") || index >= holder.provider->names.count)
        return false;
    *name = holder.provider->names.items[index];
    return true;
}

bool tkr_child_at_(tkr_site site, tkr_id provider, size_t index, tkr_provider *child) {
    struct holder holder;
    if (!ENTER_QUERY(site) || !tkr__holder_resolve(provider, &holder) ||
        !REQUIRE(child, "child is NULL"))
        return false;
    ARRAY_EACH (struct provider *, node, &holder.provider->children) {
        struct holder found;
        if (tkr__holder_of_child(*node, &found) && index-- == 0) {
            child->id = found.id;
            return true;
        }
    }
    return false;
}

tkr_provider_kind tkr_get_kind_(tkr_id provider) {
    if (tkr__object_peek(provider) != NO_ROW)
        return TKR_PROVIDER_OBJECT;
    const struct provider *node = tkr__provider_peek(provider);
    return node ? node->role->kind : TKR_PROVIDER_NONE;
}

static tkr_id next_object(tkr_id previous) {
    for (size_t row = previous ? tkr__id_index(previous) + 1 : 0; row < tkr__objects.count; row++)
        if (tkr__objects.seats[row].group)
            return tkr__objects.seats[row].id;
    return 0;
}

static tkr_id next_node(enum kind kind, tkr_id previous) {
    const struct resource start = {.id = previous};
    const struct resource *node = tkr__next_resource(kind, previous ? &start : NULL);
    if (node && kind == KIND_SCENE && ((const struct scene *)node)->is_limbo)
        node = tkr__next_resource(kind, node);
    return node ? node->id : 0;
}

bool tkr_next_provider_(tkr_site site, tkr_provider_kind kind, tkr_provider *provider) {
    static const enum kind kinds[] = {
        [TKR_PROVIDER_FREE] = KIND_PROVIDER,     [TKR_PROVIDER_PROGRAM] = KIND_PROGRAM,
        [TKR_PROVIDER_MATERIAL] = KIND_MATERIAL, [TKR_PROVIDER_MESH] = KIND_MESH,
        [TKR_PROVIDER_OBJECT] = KIND_OBJECT,     [TKR_PROVIDER_SCENE] = KIND_SCENE,
        [TKR_PROVIDER_CAMERA] = KIND_CAMERA,     [TKR_PROVIDER_LIGHT] = KIND_LIGHT,
    };
    if (!ENTER_QUERY(site) || !REQUIRE(provider, "provider is NULL") ||
        !REQUIRE((size_t)kind < COUNT_OF(kinds) && kinds[kind], "%d is no kind of provider",
                 (int)kind))
        return false;
    provider->id = kind == TKR_PROVIDER_OBJECT ? next_object(provider->id)
                                               : next_node(kinds[kind], provider->id);
    return provider->id != 0;
}
