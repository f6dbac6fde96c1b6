// Finding the provider behind a handle, and its last warnings.
#include "world/ref.h"

#include "base/state.h"
#include "world/mesh.h"
#include "world/pool.h"

static const enum kind node_kinds[] = {KIND_PROVIDER, KIND_PROGRAM, KIND_MATERIAL, KIND_MESH,
                                       KIND_SCENE,    KIND_CAMERA,  KIND_LIGHT};

static bool is_node_kind(enum kind kind) {
    for (size_t i = 0; i < COUNT_OF(node_kinds); i++)
        if (node_kinds[i] == kind)
            return true;
    return false;
}

tkr_id tkr__plain_id(tkr_id id) {
    return tkr__id_kind(id) == KIND_OVERRIDE ? tkr__id_with_kind(id, KIND_MATERIAL) : id;
}

struct provider *tkr__provider_peek(tkr_id id) {
    id = tkr__plain_id(id);
    return is_node_kind(tkr__id_kind(id)) ? tkr__as_provider(tkr__peek(id)) : NULL;
}

bool tkr__ref_resolve(tkr_id id, struct provider_ref *ref) {
    if (tkr__id_kind(id) == KIND_OBJECT) {
        const uint32_t row = tkr__object_resolve(id);
        if (row != NO_ROW)
            *ref = tkr__ref_of_object(row);
        return row != NO_ROW;
    }
    struct provider *provider = tkr__provider_peek(id);
    if (provider)
        *ref = tkr__ref_of(provider);
    else
        tkr__resolve(tkr__plain_id(id), KIND_PROVIDER); // for its message
    return provider != NULL;
}

void tkr__ref_touch(const struct provider_ref *ref) {
    if (ref->provider->class->kind == TKR_PROVIDER_OBJECT) {
        tkr__group_note_values(tkr__id_index(ref->id));
        return;
    }
    tkr__provider_note_edit(ref->provider);
    if (ref->provider->class->kind == TKR_PROVIDER_MESH)
        tkr__mesh_mark_edited((struct mesh *)ref->provider);
    else if (ref->provider->class->kind == TKR_PROVIDER_MATERIAL)
        tkr__pool_note_edit((struct material *)ref->provider);
    else if (tkr__is_shared_kind(ref->provider->class->kind))
        tkr__shared_values_changed_at = tkr__now();
}

void tkr__ref_note_numbers(const struct provider_ref *ref) {
    if (ref->provider->class->kind != TKR_PROVIDER_MATERIAL) {
        tkr__ref_touch(ref);
        return;
    }
    tkr__provider_note_edit(ref->provider);
    tkr__pool_note_numbers((struct material *)ref->provider);
}

void tkr__ref_report(const struct provider_ref *ref) {
    const struct values *values = *ref->values;
    if (values && values->has_unreported && !tkr__state.is_closing && tkr__ref_gather(ref))
        tkr__values_report(*ref->values);
}

static void report_all(void) {
    for (size_t i = 0; i < COUNT_OF(node_kinds); i++) {
        for (struct resource *node = NULL; (node = tkr__next_resource(node_kinds[i], node));) {
            const struct provider_ref ref = tkr__ref_of(tkr__as_provider(node));
            tkr__ref_report(&ref);
        }
    }
    for (uint32_t row = 0; row < tkr__objects.count; row++) {
        if (!tkr__object_group(row))
            continue;
        const struct provider_ref ref = tkr__ref_of_object(row);
        tkr__ref_report(&ref);
    }
}

void tkr__report_unknown_at_close(void) {
    static struct cleanup cleanup = {.run = report_all};
    tkr__before_close(&cleanup);
}
