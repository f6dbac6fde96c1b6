// The two calls that take a handle of any type.
#include "base/call.h"
#include "components/hooks.h"
#include "world/holder.h"
#include "world/object.h"

bool tkr_ok_(tkr_id handle) {
    if (tkr__id_kind(handle) == KIND_OBJECT)
        return tkr__object_peek(handle) != NO_ROW;
    const struct resource *resource = tkr__peek(tkr__plain_id(handle));
    return resource && !resource->failed;
}

static void destroy_resource(tkr_id id) {
    struct resource *resource = tkr__resolve(id, KIND_NONE);
    if (!resource || resource->shared)
        return;
    struct provider *provider = tkr__provider_peek(id);
    if (provider) {
        const struct holder holder = tkr__holder_of(provider);
        tkr__holder_report(&holder);
    }
    tkr__retire(resource);
}

void tkr_destroy_(tkr_site site, tkr_id handle) {
    // An override is only a view of its material.
    if (handle == 0 || handle == FAILED_ID || tkr__id_kind(handle) == KIND_OVERRIDE ||
        tkr__defer_destroy(site, handle) || !ENTER(site))
        return;
    if (tkr__id_kind(handle) != KIND_OBJECT) {
        destroy_resource(handle);
        return;
    }
    const uint32_t row = tkr__object_resolve(handle);
    if (row != NO_ROW)
        tkr__object_destroy(row);
}
