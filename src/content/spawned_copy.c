// Making and freeing the record of a spawned copy.
#include "content/spawned_copy.h"

#include "provider/provider.h"

void tkr__destroy_all(id_list *handles) {
    ARRAY_EACH (const tkr_id, id, handles)
        if (tkr_ok_(*id))
            tkr__destroy(*id);
    ARRAY_FREE(handles);
}

void tkr__spawned_free(struct spawned *spawned) {
    ARRAY_FREE(&spawned->parts);
    ARRAY_FREE(&spawned->lights);
    ARRAY_FREE(&spawned->cameras);
}

static void destroy_attachments(struct spawned *spawned) {
    tkr__destroy_all(&spawned->lights);
    tkr__destroy_all(&spawned->cameras);
    tkr__spawned_free(spawned);
}

static void free_copy(struct resource *resource) {
    struct spawned_copy *copy = (struct spawned_copy *)resource;
    destroy_attachments(&copy->spawned);
    tkr__release(copy->original);
    tkr__free(copy);
}

bool tkr__spawned_copy_new(struct resource *original, bool is_prefab, struct spawned *spawned) {
    static const struct resource_class class = {.free = free_copy};
    struct spawned_copy *copy = tkr__resource_new(sizeof *copy, &class);
    if (!copy) {
        destroy_attachments(spawned);
        return false;
    }
    tkr__retain(original);
    copy->original = original;
    copy->is_prefab = is_prefab;
    copy->spawned = *spawned;
    *spawned = (struct spawned){0};
    const uint32_t root = tkr__id_index(copy->spawned.parts.items[0]);
    return tkr__object_set_origin(root, ORIGIN_COPY, &copy->resource);
}
