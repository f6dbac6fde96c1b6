// A group is the objects of one scene that can be drawn alike. It keeps their world matrices side
// by side, ready to be culled and uploaded, and knows which of them changed.
//
// An object's index in its group is its place. A span is SPAN_SIZE consecutive places.
#ifndef TUKOR_WORLD_GROUP_H
#define TUKOR_WORLD_GROUP_H

#include "base/sort.h"
#include "math/matrix.h"
#include "world/archetype.h"
#include "world/table.h"

// The objects of a span are marked as changed together.
enum {
    SPAN_SIZE = 64
};

// What the objects of a group have in common.
struct group_key {
    struct scene *scene;         // not a reference: its objects go when it does
    struct archetype *archetype; // the canonical one; the group holds a reference
    struct reach *reach;         // NULL unless they are posed; likewise a reference; see pose.h
    int layer;                   // lower ones are drawn first
    bool is_hidden;              // by themselves or by a transform parent
    bool is_mirrored;            // so their front faces run clockwise
};

// Its objects are in no particular order. When the last one leaves, the group is gone.
struct group {
    struct dependent dependent; // on its archetype and all below that; see base/dependent.h
    stamp changed_at;           // the latest of `span_changed_at`
    stamp *span_changed_at;     // when a matrix, a value or an object last changed in each span
    struct matrix *matrices;    // by place: the world matrices
    uint32_t *rows;             // by place: the objects
    size_t count;               // of objects
    size_t capacity;            // of `matrices` and `rows`

    struct group_key key;               // what its objects have in common
    uint64_t first_serial, last_serial; // no object in it was made before or after these
    stamp rearranged_at;                // when an object last came, went or got another place

    // A summary of the objects' own values, so that a draw seldom needs to read them all.
    bool has_values;                   // some object has, or had
    bool sets_computed;                // likewise, set a computed member by hand
    bool needs_review;                 // some values may have an old layout, or be unreported
    const struct layout *reviewed_for; // only compared, never read

    // Only for the group of a pool; see pool.h.
    uint64_t differing; // members in which some object's material may not be like the stand-in
    bool is_stale;      // it must not be drawn, so its objects will leave the pool

    stamp depended_at;         // when tkr__group_depend last went through its tree
    struct batch_set *batches; // what render/ keeps of it, for each way of drawing the scene
    struct resource *index;    // what spatial/ keeps of it; it goes with the group
    uint32_t leaf;             // its place in the scene's index, counted from 1; 0 for none
    struct group *prev, *next; // in the scene's list
    struct keyed keyed;        // by `key`
};

static inline size_t tkr__span_count(size_t object_count) {
    return (object_count + SPAN_SIZE - 1) / SPAN_SIZE;
}

// The last span may not be full.
static inline size_t tkr__span_size(const struct group *group, size_t span) {
    const size_t left = group->count - span * SPAN_SIZE;
    return left < SPAN_SIZE ? left : SPAN_SIZE;
}

// A bit for each of the first so many objects of a span.
static inline uint64_t tkr__first_bits(size_t count) {
    return count < SPAN_SIZE ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static inline void tkr__group_mark_changed(struct group *group, uint32_t place) {
    ASSERT(place < group->capacity);
    group->span_changed_at[place / SPAN_SIZE] = tkr__now();
    if (group->changed_at != tkr__now()) {
        group->changed_at = tkr__now();
        tkr__dependent_touch(&group->dependent);
    }
}

// The object's values have changed.
void tkr__group_note_values(uint32_t row);

// Moves an object, with its matrix, out of any group that it is in. If memory runs out, it stays.
bool tkr__group_join(uint32_t row, struct group_key key);
void tkr__group_leave(uint32_t row);

// Puts the objects in the order of keys. `items` has one for each place, and room for tkr__sort.
void tkr__group_sort(struct group *group, struct sort_item *items);

// Makes it a dependent of all that is below its archetype now.
void tkr__group_depend(struct group *group);

// Before a draw: gathers, and brings every object's values up to date. A pool's group may be gone
// afterwards. False after a message.
bool tkr__group_review(struct group *group);

// One of its objects, with the group's archetype as its node.
static inline struct provider_ref tkr__group_ref(const struct group *group, uint32_t place) {
    ASSERT(place < group->count);
    const uint32_t row = group->rows[place];
    return (struct provider_ref){&group->key.archetype->provider,
                                 &tkr__objects.contents[row].values, tkr__object_id(row)};
}

#endif
