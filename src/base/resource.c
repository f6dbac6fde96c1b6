// Reference counts, and the table of handles.
#include "base/resource.h"

#include "base/array.h"
#include "base/assert.h"
#include "base/call.h"
#include "base/message.h"

struct handle_table tkr__handles;
static uint32_t first_free; // index + 1
static struct resource *free_queue;
static bool is_freeing;

void tkr__resource_init(struct resource *resource, const struct resource_class *class) {
    *resource = (struct resource){.class = class, .made_at = tkr__call.site, .references = 1};
}

void *tkr__resource_new(size_t size, const struct resource_class *class) {
    struct resource *resource = tkr__allocate(1, size);
    if (resource)
        tkr__resource_init(resource, class);
    return resource;
}

void tkr__retain(struct resource *resource) {
    ASSERT(resource->references > 0 || resource->is_queued);
    resource->references++;
}

// Freeing one resource releases others. A queue keeps a long chain of them off the call stack.
//
// A `free` function may call back into the library, and a cache may then hand out a resource that
// is waiting here. That one is still whole, so it simply stays alive.
static void free_queued(void) {
    is_freeing = true;
    while (free_queue) {
        struct resource *resource = free_queue;
        free_queue = resource->next_to_free;
        resource->is_queued = false;
        if (resource->references == 0)
            resource->class->free(resource);
    }
    is_freeing = false;
}

void tkr__release(struct resource *resource) {
    ASSERT(!resource || resource->references > 0);
    if (!resource || --resource->references > 0 || resource->is_queued)
        return;
    resource->is_queued = true;
    resource->next_to_free = free_queue;
    free_queue = resource;
    if (!is_freeing)
        free_queued();
}

static struct handle_entry *take_entry(void) {
    if (first_free) {
        struct handle_entry *entry = &tkr__handles.items[first_free - 1];
        first_free = entry->next_free;
        return entry;
    }
    if (tkr__handles.count == ID_INDEX_LIMIT) {
        tkr__error(TKR_CODE_LIMIT,
                   "%s: %d handles are alive already; destroy those no longer needed",
                   tkr__call_name(), ID_INDEX_LIMIT);
        return NULL;
    }
    return ARRAY_PUSH(&tkr__handles, (struct handle_entry){0})
               ? &tkr__handles.items[tkr__handles.count - 1]
               : NULL;
}

tkr_id tkr__publish(struct resource *resource) {
    struct handle_entry *entry = resource ? take_entry() : NULL;
    if (!entry) {
        tkr__release(resource);
        return FAILED_ID;
    }
    resource->id = tkr__id_new(resource->class->kind, (uint32_t)(entry - tkr__handles.items));
    *entry = (struct handle_entry){.id = resource->id, .resource = resource};
    return resource->id;
}

void tkr__retire(struct resource *resource) {
    ASSERT(tkr__peek(resource->id) == resource);
    if (resource->class->retire)
        resource->class->retire(resource);
    const uint32_t index = tkr__id_index(resource->id);
    tkr__handles.items[index] = (struct handle_entry){
        .id = resource->id, .destroyed_at = tkr__call.site, .next_free = first_free};
    first_free = index + 1;
    tkr__release(resource);
}

void tkr__retire_owned(tkr_id owner) {
    for (size_t i = 0; i < tkr__handles.count; i++)
        if (tkr__handles.items[i].resource && tkr__handles.items[i].resource->owner == owner)
            tkr__retire(tkr__handles.items[i].resource);
}

static void retire_each(enum kind kind) {
    for (size_t i = 0; i < tkr__handles.count; i++) {
        struct resource *resource = tkr__handles.items[i].resource;
        if (resource && (kind == KIND_NONE || resource->class->kind == kind))
            tkr__retire(resource);
    }
}

void tkr__retire_all(void) {
    // Things built on the public API go first, while the handles that they hold are still live.
    retire_each(KIND_OTHER);
    retire_each(KIND_NONE);
    ARRAY_FREE(&tkr__handles);
    first_free = 0;
}

struct resource *tkr__resolve(tkr_id id, enum kind kind) {
    const struct handle_entry *entry = tkr__handle_entry(id);
    if (entry && entry->resource && (kind == KIND_NONE || kind == tkr__id_kind(id)))
        return entry->resource;
    tkr__report_bad_id(id, kind, entry ? entry->destroyed_at : NULL);
    return NULL;
}

void tkr__leave_parents_when_destroyed(tkr_id provider) {
    struct resource *resource = tkr__peek(provider);
    if (resource)
        resource->leaves_parents = true;
}

void tkr__set_internal(tkr_id id, bool is_internal) {
    struct resource *resource = tkr__peek(id);
    if (resource)
        resource->is_internal = is_internal;
}

struct resource *tkr__next_resource(enum kind kind, const struct resource *previous) {
    for (size_t i = previous ? tkr__id_index(previous->id) + 1 : 0; i < tkr__handles.count; i++)
        if (tkr__handles.items[i].resource && tkr__handles.items[i].resource->class->kind == kind)
            return tkr__handles.items[i].resource;
    return NULL;
}
