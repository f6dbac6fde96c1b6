// The public calls on handles of any type, and the lists of what providers have gathered.
#include "base/message.h"
#include "provider/provider.h"
#include "uniform/interface.h"
#include "world/object.h"
#include "world/pose.h"
#include "world/scene.h"

bool tkr_ok_(tkr_id handle) {
    if (tkr__id_kind(handle) == KIND_OBJECT)
        return tkr__object_peek(handle) != NO_ROW;
    const struct resource *resource = tkr__peek(tkr__plain_id(handle));
    return resource && !resource->failed;
}

void tkr__destroy(tkr_id id) {
    if (tkr__id_kind(id) == KIND_OBJECT) {
        if (tkr__object_resolve(id) != NO_ROW)
            tkr__object_destroy(tkr__id_index(id));
        return;
    }
    struct resource *resource = tkr__resolve(id, KIND_NONE);
    if (!resource || resource->shared)
        return;
    if (tkr__provider_peek(id)) {
        const struct provider_ref ref = tkr__ref_of(tkr__as_provider(resource));
        tkr__ref_report(&ref);
    }
    tkr__retire(resource);
}

// ---- Listing

bool tkr_uniform_at_(tkr_site site, tkr_id provider, size_t index, tkr_uniform_info *info) {
    struct provider_ref ref;
    if (!ENTER_QUERY(site) || !tkr__ref_resolve(provider, &ref) || !REQUIRE(info, "info is NULL") ||
        !tkr__gather(ref.provider))
        return false;
    const struct layout *layout = ref.provider->layout;
    // A failed program's placeholder has uniforms that the user did not write; skip them.
    for (size_t i = 0; layout->has_failed_program && i <= index && i < layout->active_count; i++)
        index += layout->slots.items[i].program->resource.failed;
    if (index >= layout->active_count)
        return false;
    const struct slot *slot = &layout->slots.items[index];
    *info = tkr__describe_uniform(slot->uniform);
    info->length = slot->active_length;
    info->is_array = slot->is_array;
    info->is_computed = slot->computed != NOT_COMPUTED;
    return true;
}

bool tkr_struct_name_at_(tkr_site site, tkr_id provider, size_t index, const char **name) {
    struct provider_ref ref;
    if (!ENTER_QUERY(site) || !tkr__ref_resolve(provider, &ref) || !REQUIRE(name, "name is NULL") ||
        index >= ref.provider->names.count)
        return false;
    *name = ref.provider->names.items[index];
    return true;
}

bool tkr_child_at_(tkr_site site, tkr_id provider, size_t index, tkr_provider *child) {
    struct provider_ref ref;
    if (!ENTER_QUERY(site) || !tkr__ref_resolve(provider, &ref) || !REQUIRE(child, "child is NULL"))
        return false;
    if (index >= ref.provider->children.count)
        return false;
    child->id = tkr__ref_of_child(ref.provider->children.items[index]).id;
    return true;
}

tkr_provider_kind tkr_get_kind_(tkr_id provider) {
    if (tkr__object_peek(provider) != NO_ROW)
        return TKR_PROVIDER_OBJECT;
    const struct provider *node = tkr__provider_peek(provider);
    return node ? node->class->kind : TKR_PROVIDER_NONE;
}

static tkr_id next_object(tkr_id previous) {
    for (uint32_t row = previous ? tkr__id_index(previous) + 1 : 0; row < tkr__row_count(); row++)
        if (tkr__object_group(row))
            return tkr__hand_out(row);
    return 0;
}

static tkr_id next_node(enum kind kind, tkr_id previous) {
    const struct resource start = {.id = previous};
    const struct resource *node = tkr__next_resource(kind, previous ? &start : NULL);
    if (node && kind == KIND_SCENE && ((const struct scene *)node)->is_detached)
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
