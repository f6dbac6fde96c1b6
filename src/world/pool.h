// A pool puts objects with different materials in one group, so that a material for each object
// costs about as little as a shared one. It changes no result, so a first reading can skip it.
//
// The materials must differ only in numbers. The group's archetype has a private copy of one of
// them, the stand-in. It supplies all that they have in common. The members in which they differ
// are read from each object's own material.
#ifndef TUKOR_WORLD_POOL_H
#define TUKOR_WORLD_POOL_H

#include "world/group.h"
#include "world/material.h"

// What a pooled object has of its own.
struct pooled {
    struct values *values;     // its material's, which are stale once its group is
    struct material *material; // holds a reference
    uint32_t next;             // the next pooled row with the same material, or NO_ROW
};

// By row. Only the entries of pooled objects mean anything.
extern struct pooled_column {
    struct pooled *items;
    size_t count, capacity;
} tkr__pooled;

// A new archetype, with a copy of the material as its stand-in. NULL if memory ran out.
struct archetype *tkr__pool_new(struct material *material, struct geometry *geometry);

// Whether the objects of that group, which draw only with that material, may join a pool.
bool tkr__pool_may_join(const struct group *group, const struct material *material);

// Moves them all to the pool, whose stand-in is drawn as their material is, apart from numbers.
// They stay if the two have not set the same textures.
void tkr__pool_join(struct archetype *pool, struct group *group, struct material *material);

// For a pooled object that is leaving for another archetype, or is being destroyed.
void tkr__pool_leave(uint32_t row);

// Before a draw, for a pool's group that has gathered. If the group is stale, each object goes back
// to its own archetype's group. False if memory ran out.
bool tkr__pool_review(struct group *group);

// ---- Changes to a material. These do nothing unless some object that uses it is pooled.

// One bit for each member. All members from the 64th on share the last bit.
static inline uint64_t tkr__member_bit(const struct layout *layout, const struct slot *slot) {
    const size_t index = (size_t)(slot - layout->slots.items);
    return UINT64_C(1) << (index < 63 ? index : 63);
}

// Numbers were written to those members.
static inline void tkr__pool_note_members(const struct material *material, uint64_t members) {
    for (uint32_t row = material->first_pooled; row != NO_ROW; row = tkr__pooled.items[row].next) {
        struct group *group = tkr__object_group(row);
        group->differing |= members;
        tkr__group_mark_changed(group, tkr__object_place(row));
    }
}

// Likewise, if it is not known to which.
void tkr__pool_note_numbers(struct material *material);

// After any other change its objects leave their pools, and never join one again.
void tkr__pool_note_edit(struct material *material);

// Its values have moved to another layout.
void tkr__pool_note_move(struct material *material);

#endif
