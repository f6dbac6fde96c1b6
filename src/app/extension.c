// Extensions, whose callbacks run with each frame, and the handles that they define.
#include "app/app.h"
#include "base/assert.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/resource.h"

#include <tukor/extension.h>

#include <utlist.h>

// A list, so that a callback can start another extension while the list is being walked.
struct extension_node {
    const tkr_extension *desc;
    void *state;
    bool has_closed;
    struct extension_node *prev, *next;
};

struct custom_handle {
    struct resource resource;
    const tkr_handle_type *type;
    void *data;
};

static struct {
    struct extension_node *list; // lowest layer first; equal layers in the order of starting
    int callback_depth;          // how many callbacks have been called and have not returned
} extensions;

static void run(void (*callback)(void *), void *argument) {
    if (!callback)
        return;
    const struct call interrupted = tkr__call;
    extensions.callback_depth++;
    callback(argument);
    extensions.callback_depth--;
    tkr__call = interrupted;
}

bool tkr__extension_is_running(void) {
    return extensions.callback_depth > 0;
}

// A handle's `destroy` may run in tkr_close. Nothing would be left to close or destroy what it
// started then.
static bool may_start(const char *what) {
    if (tkr__state.is_closing)
        tkr__error(TKR_CODE_WRONG_STATE, "%s: no %s while tkr_close destroys the handles",
                   tkr__call_name(), what);
    return !tkr__state.is_closing;
}

// ---- Extensions

static struct extension_node *start(const tkr_extension *extension) {
    struct extension_node *node = NEW(struct extension_node);
    void *state = node ? tkr__allocate(1, extension->state_size) : NULL;
    if (!state) {
        tkr__free(node);
        return NULL;
    }
    *node = (struct extension_node){.desc = extension, .state = state};
    struct extension_node *above = extensions.list;
    while (above && above->desc->layer <= extension->layer)
        above = above->next;
    DL_PREPEND_ELEM(extensions.list, above, node); // appends if `above` is NULL
    return node;
}

void *tkr_extension_get_state_(tkr_site site, const tkr_extension *extension) {
    if (!ENTER_QUERY(site) || !REQUIRE(extension, "the extension is NULL"))
        return NULL;
    struct extension_node *node = NULL;
    DL_SEARCH_SCALAR(extensions.list, node, desc, extension);
    if (!node && may_start("extension can start"))
        node = start(extension);
    return node ? node->state : NULL;
}

// Walks from the top layer down: start with NULL, stop at NULL.
static struct extension_node *next_below(const struct extension_node *node) {
    if (node == extensions.list)
        return NULL;
    return node ? node->prev : extensions.list->prev;
}

void tkr__extensions_start_frame(void) {
    for (struct extension_node *node = next_below(NULL); node; node = next_below(node))
        run(node->desc->frame_start, node->state);
}

void tkr__extensions_end_frame(void) {
    for (struct extension_node *node = extensions.list; node; node = node->next)
        run(node->desc->frame_end, node->state);
}

static struct extension_node *topmost_open(void) {
    struct extension_node *node = next_below(NULL);
    while (node && node->has_closed)
        node = next_below(node);
    return node;
}

// Each search starts at the top again, since a `close` may start an extension on any layer.
void tkr__extensions_close(void) {
    for (struct extension_node *node = topmost_open(); node; node = topmost_open()) {
        node->has_closed = true;
        run(node->desc->close, node->state);
    }
}

void tkr__extensions_free(void) {
    ASSERT(!tkr__extension_is_running());
    while (extensions.list) {
        struct extension_node *node = extensions.list;
        extensions.list = node->next;
        tkr__free(node->state);
        tkr__free(node);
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
    if (!ENTER(site) || !is_type(type) || !may_start("handle can be made"))
        return FAILED_ID;
    struct custom_handle *handle = NEW(struct custom_handle);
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
