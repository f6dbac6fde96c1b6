// Providers: the nodes of the tree that supplies a shader's uniforms.
//
// Most nodes do not know their parents, so gathering is lazy. A change anywhere marks the whole
// tree as changed, and a node that is used after that asks its children again.
#ifndef TUKOR_UNIFORM_PROVIDER_H
#define TUKOR_UNIFORM_PROVIDER_H

#include "base/dependent.h"
#include "uniform/values.h"

enum {
    TREE_HEIGHT_LIMIT = 128,
    TREE_SIZE_LIMIT = 1 << 24, // shared children can double the size at every level
};

typedef ARRAY(struct provider *) provider_list;

struct provider {
    struct resource resource;           // first, so that a cast leads from one to the other
    const struct provider_class *class; // what kind of provider it is
    name_list names;                    // of the structs that it answers to: "material"
    provider_list children;             // each holds a reference
    provider_list parents;              // empty unless its resource `leaves_parents`
    struct interface *interface;        // a program's own; NULL in any other provider
    struct values *values;              // NULL until something is set
    stamp edited_at;              // when its values, or a material's pipeline state, last changed
    struct dependents dependents; // the groups of objects that have it below them
    stamp visited_at;             // by a search, so that it passes a shared node once

    // What tkr__gather works out.
    stamp gathered_at;       // stale if tkr__tree_changed_at is later
    struct layout *layout;   // its members in all of the programs that it serves
    interface_list programs; // at or below it, oldest first
    unsigned height;         // 1 if it has no children
    size_t size;             // providers at or below it; a shared one counts once for each path
    bool draws;              // there is a mesh or a scene at or below it
    bool holds_scene;        // likewise a scene or a model's parts, which may use any program
};

// A provider as a handle names it. Most providers hold their own values. But there may be a million
// objects, so those that have the same children share one node, and each has only its values.
struct provider_ref {
    struct provider *provider; // for an object, its archetype
    struct values **values;    // an object's are in the object table: valid until an object is made
    tkr_id id;                 // the handle
};

static inline struct provider_ref tkr__ref_of(struct provider *provider) {
    return (struct provider_ref){provider, &provider->values, provider->resource.id};
}

static inline struct provider *tkr__as_provider(struct resource *resource) {
    return (struct provider *)resource;
}

// Allocates `size` zeroed bytes that start with a provider. NULL if memory ran out.
void *tkr__provider_new(size_t size, const struct provider_class *class, const char *struct_name);

// These two serve as the `free` and `retire` of a class. One with more to free does that first.
void tkr__provider_free(struct resource *resource);
void tkr__provider_retire(struct resource *resource); // see `leaves_parents`

// Moves its values to its provider's layout. False if memory ran out.
bool tkr__ref_adopt(const struct provider_ref *ref);

// When a value of any camera, light, scene or free provider last changed. A loop of draws shares
// those, and mostly leaves them alone.
extern stamp tkr__shared_values_changed_at;

static inline bool tkr__is_shared_kind(tkr_provider_kind kind) {
    return kind == TKR_PROVIDER_CAMERA || kind == TKR_PROVIDER_LIGHT ||
           kind == TKR_PROVIDER_SCENE || kind == TKR_PROVIDER_FREE;
}

static inline void tkr__provider_note_edit(struct provider *provider) {
    provider->edited_at = tkr__now();
    tkr__dependents_note_edit(&provider->dependents);
}

// Its children or its names are changing.
static inline void tkr__provider_note_restructuring(const struct provider *provider) {
    tkr__mark_tree_changed();
    tkr__dependents_note_restructuring(&provider->dependents);
}

// ---- Children

// For a node that is being built, and has not gathered yet. False if memory ran out.
bool tkr__provider_append(struct provider *parent, struct provider *child);

// Puts `added` in the place of `old`, with no check for cycles. With no `old` it adds, and with no
// `added` it removes. False if memory ran out.
bool tkr__provider_replace(struct provider *parent, struct provider *old, struct provider *added);

// The list's count if the provider is not in it.
size_t tkr__provider_index(const provider_list *list, const struct provider *provider);

// The last child of a kind, which is the one that counts. NULL if there is none.
struct provider *tkr__last_child(const struct provider *parent, tkr_provider_kind kind);

// ---- Gathering

// Reports a tree past the limit. Always false.
bool tkr__refuse_height(void);

// The slow half of tkr__gather.
bool tkr__gather_anew(struct provider *provider, unsigned depth);

static inline bool tkr__has_gathered(const struct provider *provider) {
    return provider->gathered_at >= tkr__tree_changed_at;
}

// Brings the node, its values and all below it up to date. False after a message.
static inline bool tkr__gather(struct provider *provider) {
    return tkr__has_gathered(provider) || tkr__gather_anew(provider, 0);
}

// Likewise, with an object's own values too.
static inline bool tkr__ref_gather(const struct provider_ref *ref) {
    return tkr__gather(ref->provider) &&
           (!*ref->values || (*ref->values)->layout == ref->provider->layout ||
            tkr__ref_adopt(ref));
}

#endif
