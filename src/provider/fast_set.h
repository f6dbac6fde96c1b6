// The fast path behind tkr_set, for loops that set a few floats on every object or material in
// every frame. It changes no result, so a first reading can skip this file.
//
// It takes only the common case: a provider that is up to date, a plain name, and numbers that the
// member can hold as they are. For that it needs to parse, hash and convert nothing.
#ifndef TUKOR_PROVIDER_FAST_SET_H
#define TUKOR_PROVIDER_FAST_SET_H

#include "base/call.h"
#include "base/compiler.h"
#include "provider/provider.h"
#include "world/pool.h"

// Most names differ in their first letter, which saves a call.
static inline bool fast_is_same_name(const char *a, const char *b) {
    return a == b || (*a == *b && strcmp(a, b) == 0);
}

// The slot that takes so many numbers of that type just as they are, as one element or as the start
// of a vector. NULL if they must take the plain path.
static inline const struct slot *tkr__fast_slot(const struct values *values, const char *name,
                                                enum scalar scalar, size_t count) {
    const struct slot *slot = values->layout->slots.items;
    for (size_t left = values->layout->scanned_count; left > 0; left--, slot++)
        if (fast_is_same_name(slot->member, name)) {
            const bool fits = count - 1 < slot->fast_size &&
                              (count == slot->fast_size || !tkr__type_is_matrix(slot->type));
            return fits && slot->type->scalar == scalar ? slot : NULL;
        }
    return NULL;
}

// Whether writing to the slot leaves nothing else to do: no name is pending, no model shares the
// value, and an object's group knows already that the object has such values.
static inline bool tkr__fast_may_write(const struct values *values, const struct slot *slot) {
    return !values->pending && !values->is_in_model &&
           (slot->computed == NOT_COMPUTED || values->sets_computed);
}

static inline const char *fast_name(tkr_member member) {
    if (member.name || tkr__id_kind(member.uniform) != KIND_UNIFORM)
        return member.name;
    const struct named_member *named = (struct named_member *)tkr__peek(member.uniform);
    return named ? named->name : NULL;
}

// True if it stored the floats, as tkr__set would have. It never reports anything.
static ALWAYS_INLINE bool tkr__fast_set(tkr_id id, tkr_member member, const float *floats,
                                        size_t count) {
    const uint32_t row = tkr__object_peek(id);
    struct provider *provider = row != NO_ROW ? &tkr__object_archetype(row)->provider
                                : tkr__id_kind(id) == KIND_MATERIAL
                                    ? tkr__as_provider(tkr__peek(id))
                                    : NULL;
    if (!provider || tkr__state.is_parallel || tkr__call.in_callback)
        return false;
    struct values *values = row != NO_ROW ? tkr__object_values(row) : provider->values;
    const char *name = fast_name(member);
    if (!name || !values || values->layout != provider->layout || !tkr__has_gathered(provider))
        return false;
    const struct slot *slot = tkr__fast_slot(values, name, SCALAR_FLOAT, count);
    if (!slot || !tkr__fast_may_write(values, slot))
        return false;
    if (row != NO_ROW) {
        tkr__group_mark_changed(tkr__object_group(row), tkr__object_place(row));
    } else {
        tkr__provider_note_edit(provider);
        tkr__pool_note_members((struct material *)provider, tkr__member_bit(values->layout, slot));
    }
    tkr__cell_write(values, slot, 0, floats, count);
    return true;
}

#endif
