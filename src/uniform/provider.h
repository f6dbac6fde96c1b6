// A node of the provider tree.
//
// Nodes do not know their parents, so gathering is lazy: a change anywhere moves the tree's epoch
// on, and a node that is used in a new epoch asks its children again.
#ifndef TUKOR_UNIFORM_PROVIDER_H
#define TUKOR_UNIFORM_PROVIDER_H

#include "uniform/values.h"

enum {
    TREE_HEIGHT_LIMIT = 128
};

typedef ARRAY(struct provider *) provider_list;

struct provider {
    struct resource resource;
    const struct role *role;
    name_list names;
    provider_list children;      // each holds a reference
    struct interface *interface; // a program's own
    struct values *values;
    uint64_t visit; // for searches, so that they pass a shared node once

    // What tkr__gather works out.
    uint64_t epoch;
    struct layout *layout;
    interface_list programs; // at or below it, oldest first
    unsigned height;
    bool draws;       // there is a mesh or a scene at or below it
    bool holds_scene; // likewise a scene, whose objects may use any program
};

// Allocates `size` zeroed bytes that start with a provider. NULL if memory ran out.
struct provider *tkr__provider_new(size_t size, const struct resource_class *class,
                                   const struct role *role, const char *struct_name);

// Frees the node; a class with more to free does that first.
void tkr__provider_free(struct resource *resource);

static inline struct provider *tkr__as_provider(struct resource *resource) {
    return (struct provider *)resource;
}

// For a node that is being built. Any other change of children must move the epoch on.
bool tkr__provider_append(struct provider *parent, struct provider *child);

// The last child of a kind, which is the one that counts. NULL if there is none.
struct provider *tkr__last_child(const struct provider *parent, tkr_provider_kind kind);

// Reports a tree past the limit. Always false.
bool tkr__refuse_height(void);

bool tkr__gather_anew(struct provider *provider);

// Brings the node, its values and all below it up to date. False after a message.
static inline bool tkr__gather(struct provider *provider) {
    return provider->epoch == tkr__tree_epoch || tkr__gather_anew(provider);
}

#endif
