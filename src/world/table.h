// All objects, as the rows of dense columns. A handle holds its row's number.
#ifndef TUKOR_WORLD_TABLE_H
#define TUKOR_WORLD_TABLE_H

#include "base/id.h"

#include <tukor/object.h>
#include <tukor/transform.h>

#define NO_ROW UINT32_MAX

enum row_flag {
    ROW_MOVED = 1 << 0,    // it is on the `moved` list
    ROW_LINKED = 1 << 1,   // it has or had a transform parent or child
    ROW_MIRRORS = 1 << 2,  // its own scale mirrors, or did when it was last composed
    ROW_HIDDEN = 1 << 3,   // by its own wish; its group says whether it is by a parent's
    ROW_UPDATING = 1 << 4, // it is on the list of those with update callbacks
    ROW_NAMED = 1 << 5,
    ROW_UNPICKABLE = 1 << 6,
};

// What every call on an object reads, kept small.
struct seat {
    tkr_id id;           // in a free row, the last one's without its kind
    struct group *group; // NULL in a free row
    uint32_t place;      // within the group; in a free row, the next free row
    uint32_t flags;
};

struct contents {
    struct archetype *archetype;
    struct values *values;
};

// Siblings form a ring, so that the last is at hand.
struct family {
    uint32_t parent, first_child, next, previous;
};

struct details {
    struct object_link *link; // NULL until it is made a child of something
    tkr_update_callback on_update;
    union {
        void *user_data;
        tkr_site destroyed_at;
    };
};

struct object_table {
    size_t count;          // of rows, free ones included
    size_t settable_count; // the same, but 0 in a parallel system, which saves setters a test
    size_t capacity;
    struct seat *seats;
    tkr_transform *transforms;
    struct contents *contents;
    struct family *families;
    struct details *details;
    uint32_t *moved; // rows whose world matrices are out of date
    size_t moved_count;
};
extern struct object_table tkr__objects;

// A row with a new id and default columns, in no group yet. NO_ROW after a message.
uint32_t tkr__row_take(void);
void tkr__row_give_back(uint32_t row);

// NO_ROW, in silence, unless `id` is a live object's.
static inline uint32_t tkr__object_peek(tkr_id id) {
    const uint32_t row = tkr__id_index(id);
    return row < tkr__objects.count && tkr__objects.seats[row].id == id ? row : NO_ROW;
}

// Likewise, and NO_ROW in a parallel system.
static inline uint32_t tkr__object_peek_settable(tkr_id id) {
    const uint32_t row = tkr__id_index(id);
    return row < tkr__objects.settable_count && tkr__objects.seats[row].id == id ? row : NO_ROW;
}

void tkr__report_bad_object(tkr_id id);

// Likewise, with a message.
static inline uint32_t tkr__object_resolve(tkr_id id) {
    const uint32_t row = tkr__object_peek(id);
    if (row == NO_ROW)
        tkr__report_bad_object(id);
    return row;
}

static inline void tkr__row_mark_moved(uint32_t row) {
    struct seat *seat = &tkr__objects.seats[row];
    if (seat->flags & ROW_MOVED)
        return;
    seat->flags |= ROW_MOVED;
    tkr__objects.moved[tkr__objects.moved_count++] = row;
}

static inline bool tkr__scale_mirrors(vec3s scale) {
    return ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0);
}

// After the scale, or the whole transform, was written.
static inline void tkr__row_mark_scaled(uint32_t row) {
    if (tkr__scale_mirrors(tkr__objects.transforms[row].scale))
        tkr__objects.seats[row].flags |= ROW_MIRRORS;
    tkr__row_mark_moved(row);
}

#endif
