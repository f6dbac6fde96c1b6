// Reference-counted things, and the table that turns handles into them. A handle holds one
// reference and each user another, so a destroyed resource lasts until its last user lets go.
#ifndef TUKOR_BASE_RESOURCE_H
#define TUKOR_BASE_RESOURCE_H

#include "base/id.h"

struct resource;

struct resource_class {
    enum kind kind;                            // of its handles; KIND_NONE if it gets none
    void (*free)(struct resource *resource);   // the last reference is gone
    void (*retire)(struct resource *resource); // optional: the handle is about to go stale
};

// Embed this in a struct, and get back to that with CONTAINER_OF.
struct resource {
    const struct resource_class *class;
    tkr_id id;                     // 0 until published; kept after the handle goes stale
    tkr_id owner;                  // optional; see tkr__retire_owned
    tkr_site made_at;              // the user's call that made it; may be NULL
    struct resource *next_to_free; // while it is queued
    uint32_t references;           // its handle counts as one
    bool is_queued;                // to be freed, unless it gets a new reference first
    bool failed;                   // a load that failed: usable as a placeholder, but not tkr_ok
    bool shared;                   // tkr_destroy leaves it alone
    bool is_internal;              // an effect made it for itself, and sets its values
    bool leaves_parents; // a provider that does not outlive its handle; set before it gets a parent
};

// Starts with one reference, the caller's.
void tkr__resource_init(struct resource *resource, const struct resource_class *class);

// Allocates `size` zeroed bytes that start with such a resource. NULL if memory ran out.
void *tkr__resource_new(size_t size, const struct resource_class *class);

void tkr__retain(struct resource *resource);
void tkr__release(struct resource *resource); // NULL is fine

// Gives the caller's reference to a new handle. On failure, or given NULL, returns FAILED_ID and
// the reference is released.
tkr_id tkr__publish(struct resource *resource);

// Makes the handle stale and releases its reference.
void tkr__retire(struct resource *resource);
void tkr__retire_owned(tkr_id owner); // every handle whose resource has that owner
void tkr__retire_all(void);

struct handle_entry {
    tkr_id id;                 // of the present or the last resource here
    struct resource *resource; // NULL while the entry is free
    tkr_site destroyed_at;
    uint32_t next_free; // index + 1; 0 ends the list
};

extern struct handle_table {
    struct handle_entry *items; // by the index in a handle
    size_t count, capacity;
} tkr__handles;

// NULL if the entry has been used again since.
static inline const struct handle_entry *tkr__handle_entry(tkr_id id) {
    const uint32_t index = tkr__id_index(id);
    return index < tkr__handles.count && tkr__handles.items[index].id == id
               ? &tkr__handles.items[index]
               : NULL;
}

// NULL, in silence, unless `id` is live.
static inline struct resource *tkr__peek(tkr_id id) {
    const struct handle_entry *entry = tkr__handle_entry(id);
    return entry ? entry->resource : NULL;
}

// NULL, with a message, unless `id` is live and of that kind. KIND_NONE takes any kind.
struct resource *tkr__resolve(tkr_id id, enum kind kind);

// For a provider that is the body of an effect: destroying it takes it out of every parent.
void tkr__leave_parents_when_destroyed(tkr_id provider);

// Keeps a part of an effect out of the lists that users see, or lets it back in.
void tkr__set_internal(tkr_id id, bool is_internal);

// Walks the live handles of a kind: start with NULL, stop at NULL.
struct resource *tkr__next_resource(enum kind kind, const struct resource *previous);

#endif
