// A group is the objects of one scene that can be drawn alike. It keeps their world matrices side
// by side, ready to be culled and uploaded, and knows which of them changed.
#ifndef TUKOR_WORLD_GROUP_H
#define TUKOR_WORLD_GROUP_H

#include "math/matrix.h"
#include "world/archetype.h"
#include "world/table.h"

// So many objects are marked as changed together.
enum {
    SPAN_SIZE = 64
};

struct group_key {
    struct scene *scene;
    struct archetype *look;
    int layer;
    bool is_hidden;
    bool is_mirrored;
};

// It is never empty, and its members are in no particular order.
struct group {
    uint64_t changed_at;       // the latest of `span_changed_at`
    uint64_t *span_changed_at; // for each SPAN_SIZE members, by tkr__change_clock
    struct matrix *matrices;
    uint32_t *rows;
    size_t count;
    size_t capacity;

    struct group_key key;
    uint64_t first_serial, last_serial; // no member was made before or after these
    uint64_t roster;                    // a number that is new whenever a member's place is
    bool has_values;                    // some member has, or had
    bool sets_builtin;                  // likewise, set a computed member by hand
    bool needs_review;                  // some member's values may be stale or unreported
    const struct layout *reviewed_for;
    struct resource *cache; // render/'s
    struct resource *index; // scene/query's
    struct group *prev, *next;
    struct keyed keyed;
};

// Whoever caches something of a group notes this clock's time and moves it on. Whatever is marked
// with a later time has changed since.
extern uint64_t tkr__change_clock;

static inline void tkr__group_mark_changed(struct group *group, uint32_t place) {
    group->changed_at = tkr__change_clock;
    group->span_changed_at[place / SPAN_SIZE] = tkr__change_clock;
}

// The values of that member have changed.
static inline void tkr__group_note_member(struct group *group, uint32_t place, uint32_t row) {
    const struct values *values = tkr__objects.contents[row].values;
    tkr__group_mark_changed(group, place);
    if (!values)
        return;
    group->has_values = true;
    group->sets_builtin |= values->sets_builtin;
    group->needs_review |= values->has_unreported || values->layout != group->reviewed_for;
}

static inline void tkr__group_note_values(uint32_t row) {
    const struct seat *seat = &tkr__objects.seats[row];
    tkr__group_note_member(seat->group, seat->place, row);
}

// Moves an object, with its matrix, out of any group that it is in. If memory runs out, it stays.
bool tkr__group_join(uint32_t row, struct group_key key);
void tkr__group_leave(uint32_t row);

// After its rows and matrices were put in another order.
void tkr__group_reseat(struct group *group);

// Before a draw: gathers, and brings every member's values up to date. False after a message.
bool tkr__group_review(struct group *group);

static inline struct supplier tkr__group_supplier(const struct group *group, uint32_t place) {
    const uint32_t row = group->rows[place];
    return (struct supplier){&group->key.look->provider, tkr__objects.contents[row].values,
                             tkr__objects.seats[row].id};
}

#endif
