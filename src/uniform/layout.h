// The members that a provider gathered, and where each one's value goes. A layout never changes,
// and all providers with the same role, struct names and programs share one.
#ifndef TUKOR_UNIFORM_LAYOUT_H
#define TUKOR_UNIFORM_LAYOUT_H

#include "base/keyed.h"
#include "uniform/interface.h"
#include "uniform/path.h"
#include "uniform/role.h"

// Storage for one member, fit for every program that declares it with an agreeing type.
struct slot {
    const struct uniform *uniform;   // the first of the widest declarations
    const struct interface *program; // which has that one
    const struct glsl_type *type;
    uint32_t length;        // elements stored
    uint32_t active_length; // the most that any driver kept
    bool is_array;
    bool may_be_longer; // a declared length is not known
    uint32_t offset;    // in words
    uint32_t stride;
    int builtin;
    struct slot *rival; // the same member with a type that does not agree
    UT_hash_handle hh;
};

// A float or float vector that is active, has one type and is not computed. Setting one takes no
// more than a copy.
struct plain_slot {
    symbol member;
    uint32_t offset;
    uint32_t width;
};
enum {
    MOST_PLAIN_SLOTS = 8 // past this, hashing a name beats comparing it with each
};

typedef ARRAY(symbol) name_list;

struct layout {
    struct resource resource;
    struct keyed keyed;
    const struct role *role;
    name_list names;
    interface_list programs;
    ARRAY(struct slot) slots; // the active ones first
    size_t active_count;
    struct slot *by_member;
    struct plain_slot plain[MOST_PLAIN_SLOTS + 1]; // ends with a NULL member
    size_t word_count;
    bool has_failed_program; // so nobody knows which names are wrong
};

// Returns a new reference, or NULL if memory ran out. `programs` are oldest first. A provider that
// `serves_all` of its programs reports a conflict of types between them here and now.
struct layout *tkr__layout_for(const struct role *role, const name_list *names,
                               const interface_list *programs, bool serves_all);

bool tkr__layout_answers(const struct layout *layout, symbol struct_name);

// The first slot of the member that `path` starts with, whatever its index. NULL if none.
const struct slot *tkr__layout_member(const struct layout *layout, const struct path *path);

// An element of a slot, or with no `slot`, an unknown name.
struct place {
    const struct slot *slot;
    uint32_t element;
    bool is_whole; // the name had no index
};
struct place tkr__layout_find(const struct layout *layout, const struct path *path);

// The builtin of `role` that has this name, whatever its type, or NO_BUILTIN.
int tkr__role_builtin(const struct role *role, const char *member);
bool tkr__builtin_serves(const struct builtin *builtin, const struct uniform *uniform);

#endif
