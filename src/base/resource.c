#include "base/resource.h"

#include "base/array.h"
#include "base/message.h"

struct entry {
    tkr_id id;                 // of the present or the last resource here
    struct resource *resource; // NULL while the entry is free
    tkr_site destroyed_at;
    uint32_t next_free; // index + 1; 0 ends the list
};

static ARRAY(struct entry) entries;
static uint32_t first_free;

void tkr__resource_init(struct resource *resource, const struct resource_class *class) {
    *resource = (struct resource){.class = class, .references = 1};
}

void tkr__retain(struct resource *resource) {
    resource->references++;
}

// Freeing one resource releases others. A queue keeps a long chain of them off the call stack.
void tkr__release(struct resource *resource) {
    static struct resource *queue;
    static bool is_draining;
    if (!resource || --resource->references > 0)
        return;
    resource->next_to_free = queue;
    queue = resource;
    if (is_draining)
        return;
    is_draining = true;
    while (queue) {
        struct resource *unused = queue;
        queue = unused->next_to_free;
        unused->class->free(unused);
    }
    is_draining = false;
}

static struct entry *take_entry(void) {
    if (first_free) {
        struct entry *entry = &entries.items[first_free - 1];
        first_free = entry->next_free;
        return entry;
    }
    if (entries.count == ID_INDEX_LIMIT) {
        tkr__error(TKR_CODE_LIMIT,
                   "%s: %d handles are alive already; destroy those no longer needed",
                   tkr__call_name(), ID_INDEX_LIMIT);
        return NULL;
    }
    return ARRAY_PUSH(&entries, (struct entry){0}) ? &entries.items[entries.count - 1] : NULL;
}

tkr_id tkr__publish(struct resource *resource) {
    struct entry *entry = resource ? take_entry() : NULL;
    if (!entry) {
        tkr__release(resource);
        return FAILED_ID;
    }
    resource->id = tkr__id_new(resource->class->kind, (uint32_t)(entry - entries.items));
    *entry = (struct entry){.id = resource->id, .resource = resource};
    return resource->id;
}

void tkr__retire(struct resource *resource) {
    if (resource->class->retire)
        resource->class->retire(resource);
    const uint32_t index = tkr__id_index(resource->id);
    entries.items[index] =
        (struct entry){.id = resource->id, .destroyed_at = tkr__call.site, .next_free = first_free};
    first_free = index + 1;
    tkr__release(resource);
}

static void retire_each(enum kind kind) {
    for (size_t i = 0; i < entries.count; i++) {
        struct resource *resource = entries.items[i].resource;
        if (resource && (kind == KIND_NONE || resource->class->kind == kind))
            tkr__retire(resource);
    }
}

void tkr__retire_all(void) {
    // Things built on the public API go first, while the handles that they hold are still live.
    retire_each(KIND_OTHER);
    retire_each(KIND_NONE);
    ARRAY_FREE(&entries);
    first_free = 0;
}

static const struct entry *find_entry(tkr_id id) {
    const uint32_t index = tkr__id_index(id);
    return index < entries.count && entries.items[index].id == id ? &entries.items[index] : NULL;
}

struct resource *tkr__peek(tkr_id id) {
    const struct entry *entry = find_entry(id);
    return entry ? entry->resource : NULL;
}

struct resource *tkr__resolve(tkr_id id, enum kind kind) {
    const struct entry *entry = find_entry(id);
    if (entry && entry->resource && (kind == KIND_NONE || kind == tkr__id_kind(id)))
        return entry->resource;
    tkr__report_bad_id(id, kind, entry ? entry->destroyed_at : NULL);
    return NULL;
}

struct resource *tkr__next_resource(enum kind kind, const struct resource *previous) {
    for (size_t i = previous ? tkr__id_index(previous->id) + 1 : 0; i < entries.count; i++)
        if (entries.items[i].resource && entries.items[i].resource->class->kind == kind)
            return entries.items[i].resource;
    return NULL;
}
