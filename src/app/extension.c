#include "app/extension.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/resource.h"

#include <tukor/extension.h>

#include <utlist.h>

// A list, so that a callback can start another extension while the list is being walked.
struct started {
    const tkr_extension *extension;
    void *state;
    struct started *prev, *next;
};

struct custom_handle {
    struct resource resource;
    const tkr_handle_type *type;
    void *data;
};

static struct started *by_layer; // lowest first; equal layers in the order of starting
static int callback_depth;

static void run(void (*callback)(void *), void *argument) {
    if (!callback)
        return;
    const struct call interrupted = tkr__call;
    callback_depth++;
    callback(argument);
    callback_depth--;
    tkr__call = interrupted;
}

bool tkr__extension_is_running(void) {
    return callback_depth > 0;
}

// ---- Extensions

static struct started *start(const tkr_extension *extension) {
    struct started *started = NEW(struct started);
    void *state = started ? tkr__allocate(1, extension->state_size) : NULL;
    if (!state) {
        tkr__free(started);
        return NULL;
    }
    *started = (struct started){.extension = extension, .state = state};
    struct started *above = by_layer;
    while (above && above->extension->layer <= extension->layer)
        above = above->next;
    DL_PREPEND_ELEM(by_layer, above, started); // appends if `above` is NULL
    return started;
}

void *tkr_extension_get_state_(tkr_site site, const tkr_extension *extension) {
    if (!ENTER_QUERY(site) || !REQUIRE(extension, "the extension is NULL"))
        return NULL;
    struct started *started = NULL;
    DL_SEARCH_SCALAR(by_layer, started, extension, extension);
    if (!started)
        started = start(extension);
    return started ? started->state : NULL;
}

// Walks from the top layer down: start with NULL, stop at NULL.
static struct started *next_below(const struct started *started) {
    if (started == by_layer)
        return NULL;
    return started ? started->prev : by_layer->prev;
}

void tkr__extensions_start_frame(void) {
    for (struct started *started = next_below(NULL); started; started = next_below(started))
        run(started->extension->frame_start, started->state);
}

void tkr__extensions_end_frame(void) {
    for (struct started *started = by_layer; started; started = started->next)
        run(started->extension->frame_end, started->state);
}

void tkr__extensions_close(void) {
    for (struct started *started = next_below(NULL); started; started = next_below(started))
        run(started->extension->close, started->state);
}

void tkr__extensions_free(void) {
    while (by_layer) {
        struct started *started = by_layer;
        by_layer = started->next;
        tkr__free(started->state);
        tkr__free(started);
    }
}

// ---- Handles

static struct custom_handle *as_custom(struct resource *resource) {
    return CONTAINER_OF(resource, struct custom_handle, resource);
}

static void free_handle(struct resource *resource) {
    struct custom_handle *handle = as_custom(resource);
    if (resource->id) // else its maker never got to fill the data in
        run(handle->type->destroy, handle->data);
    tkr__free(handle->data);
    tkr__free(handle);
}

static const struct resource_class handle_class = {.kind = KIND_OTHER, .free = free_handle};

static bool is_type(const tkr_handle_type *type) {
    return REQUIRE(type && type->name, "the handle type or its name is NULL");
}

tkr_id tkr_handle_new_(tkr_site site, const tkr_handle_type *type) {
    struct custom_handle *handle = ENTER(site) && is_type(type) ? NEW(struct custom_handle) : NULL;
    void *data = handle ? tkr__allocate(1, type->data_size) : NULL;
    if (!data) {
        tkr__free(handle);
        return FAILED_ID;
    }
    *handle = (struct custom_handle){.type = type, .data = data};
    tkr__resource_init(&handle->resource, &handle_class);
    return tkr__publish(&handle->resource);
}

static bool has_type(struct resource *resource, const tkr_handle_type *type) {
    return resource->class == &handle_class && as_custom(resource)->type == type;
}

void *tkr_handle_get_data_(tkr_site site, const tkr_handle_type *type, tkr_id handle) {
    if (!ENTER_QUERY(site) || !is_type(type))
        return NULL;
    // The user called the extension, and has never heard of this function.
    tkr__call.function = type->name;
    struct resource *resource = tkr__resolve(handle, KIND_NONE);
    if (!resource || !REQUIRE(has_type(resource, type), "the handle is of another type"))
        return NULL;
    return as_custom(resource)->data;
}

tkr_id tkr_handle_next(const tkr_handle_type *type, tkr_id previous) {
    const struct resource last = {.id = previous};
    struct resource *resource = tkr__next_resource(KIND_OTHER, previous ? &last : NULL);
    while (resource && !has_type(resource, type))
        resource = tkr__next_resource(KIND_OTHER, resource);
    return resource ? resource->id : 0;
}
