// Owning handles on behalf of a model.
#include "content/model/owned.h"

#include "world/ref.h"

struct resource *tkr__own(owned_list *owned, tkr_id id) {
    struct resource *resource = tkr__peek(id);
    if (!resource)
        return NULL;
    if (!ARRAY_PUSH(owned, resource)) {
        tkr__retire(resource);
        return NULL;
    }
    tkr__retain(resource);
    return resource;
}

void tkr__disown_all(owned_list *owned) {
    ARRAY_EACH (struct resource *, item, owned) {
        struct resource *resource = *item;
        struct provider *provider = tkr__provider_peek(resource->id);
        if (provider) {
            const struct provider_ref ref = tkr__ref_of(provider);
            tkr__ref_report(&ref);
        }
        if (tkr__peek(resource->id))
            tkr__retire(resource);
        tkr__release(resource);
    }
    ARRAY_FREE(owned);
}
