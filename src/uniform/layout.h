// The members that a provider gathered, and where each one's value goes. Its slots never move,
// and all providers with the same class, struct names and programs share one.
#ifndef TUKOR_UNIFORM_LAYOUT_H
#define TUKOR_UNIFORM_LAYOUT_H

#include "base/keyed.h"
#include "uniform/interface.h"
#include "uniform/path.h"

struct provider;
struct provider_ref;

enum computed_when {
    COMPUTED_IN_TURN, // at its provider's place in the chain
    // Only if nothing in the chain sets it and the shader states no default. Programs used these
    // names for members of their own before Tukor computed them, and so any type is allowed too.
    COMPUTED_LAST,
    COMPUTED_IN_SHADER, // likewise, but the shader derives it; `compute` serves the getters only
};

// A member that the provider works out itself, unless it is set by hand.
struct computed_member {
    const char *member; // "modelMatrix"
    const char *type;   // a float vector serves those of other sizes too
    enum computed_when when;
};

enum {
    NOT_COMPUTED = -1
};

// What sets one kind of provider apart from the others.
struct provider_class {
    struct resource_class resource;
    tkr_provider_kind kind;                 // as tkr_get_kind tells it
    bool gathers_all;                       // from every program, and not only from those below it
    bool draws;                             // even with no children
    const struct computed_member *computed; // the members that `compute` works out
    size_t computed_count;
    void (*compute)(const struct provider_ref *ref, size_t computed, float value[16]);
    // Optional: a child is about to leave, because it is being destroyed.
    void (*lose_child)(struct provider *parent, const struct provider *child);
    // Optional: the values of `ref` have moved to another layout.
    void (*values_moved)(const struct provider_ref *ref);
};

// Storage for one member, fit for every program that declares it with an agreeing type.
struct slot {
    symbol member;                   // "solidColor"
    const struct glsl_type *type;    // the widest that is declared
    uint32_t offset;                 // of its first cell in the values, in words
    uint32_t stride;                 // from one cell to the next
    uint32_t length;                 // elements stored, a cell for each
    uint32_t active_length;          // the most that any driver kept
    bool is_array;                   // in some program
    bool may_be_longer;              // a declared length is not known
    bool was_written;                // by any provider with this layout
    uint8_t fast_size;               // numbers that provider/fast_set.h may write; 0 if it must not
    int computed;                    // its index in the class's list, or NOT_COMPUTED
    struct slot *next_type;          // the same member, as another program's conflicting type
    const struct uniform *uniform;   // the first of the widest declarations
    const struct interface *program; // which has that one
    UT_hash_handle hh;               // in the layout's `by_member`
};

typedef ARRAY(symbol) name_list;

struct layout {
    struct resource resource;
    struct keyed keyed; // by the next three fields
    const struct provider_class *class;
    name_list names;          // of the structs that it answers to
    interface_list programs;  // oldest first; each holds a reference
    ARRAY(struct slot) slots; // the active ones first
    size_t active_count;      // slots that some driver kept
    size_t scanned_count;     // slots that provider/fast_set.h looks through
    struct slot *by_member;   // a hash table of each member's first slot
    size_t word_count;        // of all cells together
    bool has_failed_program;  // so nobody knows which names are wrong
};

// Returns a new reference, or NULL if memory ran out. `programs` are oldest first. A provider that
// `serves_all` of its programs reports a conflict of types between them here and now.
struct layout *tkr__layout_for(const struct provider_class *class, const name_list *names,
                               const interface_list *programs, bool serves_all);

bool tkr__layout_answers(const struct layout *layout, symbol struct_name);

// The first slot of the member that `path` starts with, whatever its index. NULL if none.
const struct slot *tkr__layout_member(const struct layout *layout, const struct path *path);

// An element of a slot, or with no `slot`, an unknown name.
struct element {
    const struct slot *slot;
    uint32_t index;
    bool is_whole; // the name had no index
};
struct element tkr__layout_find(const struct layout *layout, const struct path *path);

// For the first write to a slot. Tells the uniforms that it serves, and opens it to the fast path.
void tkr__layout_note_write(struct layout *layout, const struct slot *slot);

// The computed member of the uniform's name, or NOT_COMPUTED. Its type fits if that of any does.
int tkr__find_computed(const struct computed_member *members, size_t count,
                       const struct uniform *uniform);

static inline int tkr__class_find_computed(const struct provider_class *class,
                                           const struct uniform *uniform) {
    return tkr__find_computed(class->computed, class->computed_count, uniform);
}

bool tkr__computed_fits(const struct computed_member *computed, const struct uniform *uniform);

#endif
