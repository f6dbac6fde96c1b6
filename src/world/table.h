// The object table. All objects are rows of dense columns, and a handle holds its row's number.
// Only world/ indexes the columns; other folders use the functions here.
#ifndef TUKOR_WORLD_TABLE_H
#define TUKOR_WORLD_TABLE_H

#include "base/assert.h"
#include "base/id.h"

#include <tukor/object.h>
#include <tukor/transform.h>

#define NO_ROW UINT32_MAX

enum row_flag {
    ROW_MOVED = 1 << 0,       // it is on the `moved` list
    ROW_LINKED = 1 << 1,      // it has or had a transform parent or child
    ROW_MIRRORS = 1 << 2,     // its own scale mirrors, or did when it was last composed
    ROW_HIDDEN = 1 << 3,      // by tkr_object_set_visible; its group also counts its parents
    ROW_UPDATING = 1 << 4,    // it is on the list of those with update callbacks
    ROW_NAMED = 1 << 5,       // names.c has a name for it
    ROW_UNPICKABLE = 1 << 6,  // rays pass through it
    ROW_WATCHED = 1 << 7,     // when it leaves its scene, it goes on the `departed` list
    ROW_DEPARTED = 1 << 8,    // it is on that list
    ROW_HAS_ORIGIN = 1 << 13, // origin.c has an entry for it
    ROW_TRACKED = 1 << 14,    // when it moves or leaves its scene, it goes on the `displaced` list
    ROW_DISPLACED = 1 << 15,  // it is on that list
    ROW_KNOWN = 1 << 16,      // a read composed it, and nothing at or above it has moved since
    ROW_KNOWN_LISTED = 1 << 17, // it is on its parent's list of known children
    ROW_CARRIES = 1 << 18,      // a camera or a light has or had it as its parent
    ROW_ANIMATED = 1 << 19,     // it is a node of a spawned model that can be animated; see pose.h
    ROW_HANDED_OUT = 1 << 20,   // and a public call has returned its handle
    ROW_DORMANT = 1 << 21,      // nothing needs its transform, so the clips do not move it
    ROW_JOINT = 1 << 22,        // it is awake, and a skin must hear when it moves
    ROW_SPAWNED = 1 << 24,      // tkr_model_spawn made it
    ROW_PART = 1 << 25,         // and it is still below its model's root; see parts.h
    ROW_HAS_PARTS = 1 << 26,    // it is such a root
    ROW_OWN_LAYER = 1 << 27,    // that was set on it, so a root does not change it
    ROW_OWN_PICKABLE = 1 << 28, // likewise
};

// What every call on an object reads, kept small.
struct object_record {
    tkr_id id;           // in a free row, the last object's id without its kind
    struct group *group; // NULL in a free row
    uint32_t place;      // its index within the group; in a free row, the next free row
    uint32_t flags;      // of `enum row_flag`
};

// The object as a provider.
struct object_contents {
    struct archetype *archetype; // its struct names and children; holds a reference
    struct values *values;       // NULL until something is set
};

// Rows, or NO_ROW. Siblings form a ring, so that the last is at hand.
struct hierarchy_node {
    uint32_t parent, first_child, next, previous;
    // The children that are or were ROW_KNOWN. The list is empty unless this row is known too.
    uint32_t first_known, next_known;
};

// What is seldom read.
struct object_details {
    struct object_link *link;       // NULL until it is made a child of a provider
    struct own_member *own_members; // see parts.h
    tkr_update_callback on_update;  // may be NULL
    union {
        void *user_data;
        tkr_site destroyed_at; // in a free row
    };
};

// It has room for every row, and a flag keeps a row from being listed twice, so adding never fails.
struct row_list {
    uint32_t *rows;
    size_t count;
    bool moves_known; // tkr__transforms_write has moved a row that is ROW_KNOWN
};

struct object_table {
    size_t count;          // of rows, free ones included
    size_t settable_count; // the same, but 0 while the table is locked, which saves setters a test
    size_t capacity;       // of each column
    uint32_t first_free;   // or NO_ROW
    bool needs_regrouping; // an archetype has changed, so some objects are in the wrong group

    // The columns, each indexed by row.
    struct object_record *records;
    tkr_transform *transforms; // relative to the parent; world matrices are in the groups
    struct object_contents *contents;
    struct hierarchy_node *hierarchy;
    struct object_details *details;

    struct row_list moved;     // whose world matrices are out of date
    struct row_list departed;  // watched ones that were destroyed or changed their scene
    struct row_list displaced; // tracked ones that did so, or whose world matrices changed
};

extern struct object_table tkr__objects;

// A row with a new id and default columns, in no group yet. NO_ROW after a message.
uint32_t tkr__row_take(void);
void tkr__row_give_back(uint32_t row);

// While it is locked, as for a parallel system, the setters of transforms refuse.
void tkr__objects_lock(bool is_locked);

// ---- From handles to rows

// NO_ROW, in silence, unless `id` is a live object's.
static inline uint32_t tkr__object_peek(tkr_id id) {
    const uint32_t row = tkr__id_index(id);
    return row < tkr__objects.count && tkr__objects.records[row].id == id ? row : NO_ROW;
}

void tkr__report_bad_object(tkr_id id);

// Likewise, with a message.
static inline uint32_t tkr__object_resolve(tkr_id id) {
    const uint32_t row = tkr__object_peek(id);
    if (row == NO_ROW)
        tkr__report_bad_object(id);
    return row;
}

// ---- Reading a row

// Every row is below this, so it is the size for a column that another folder keeps.
static inline size_t tkr__row_count(void) {
    return tkr__objects.count;
}

static inline tkr_id tkr__object_id(uint32_t row) {
    ASSERT(row < tkr__objects.count);
    return tkr__objects.records[row].id;
}

// NULL in a free row.
static inline struct group *tkr__object_group(uint32_t row) {
    ASSERT(row < tkr__objects.count);
    return tkr__objects.records[row].group;
}

static inline uint32_t tkr__object_place(uint32_t row) {
    ASSERT(tkr__object_group(row));
    return tkr__objects.records[row].place;
}

static inline struct archetype *tkr__object_archetype(uint32_t row) {
    ASSERT(tkr__object_group(row));
    return tkr__objects.contents[row].archetype;
}

static inline struct values *tkr__object_values(uint32_t row) {
    ASSERT(tkr__object_group(row));
    return tkr__objects.contents[row].values;
}

static inline struct object_details *tkr__object_details(uint32_t row) {
    ASSERT(tkr__object_group(row));
    return &tkr__objects.details[row];
}

// NO_ROW if it has none.
static inline uint32_t tkr__object_parent(uint32_t row) {
    ASSERT(tkr__object_group(row));
    return tkr__objects.hierarchy[row].parent;
}

static inline bool tkr__row_has(uint32_t row, enum row_flag flag) {
    return tkr__objects.records[row].flags & flag;
}

static inline void tkr__row_set(uint32_t row, enum row_flag flag, bool on) {
    uint32_t *flags = &tkr__objects.records[row].flags;
    *flags = on ? *flags | flag : *flags & ~(uint32_t)flag;
}

// ---- The lists

// Takes ROW_KNOWN off the row and all below it. It visits only rows that reads have visited.
void tkr__row_forget_known(uint32_t row);

static inline void tkr__row_mark_moved(uint32_t row) {
    const uint32_t flags = tkr__objects.records[row].flags;
    if (!(flags & ROW_MOVED)) {
        tkr__objects.records[row].flags = flags | ROW_MOVED;
        tkr__objects.moved.rows[tkr__objects.moved.count++] = row;
    }
    if (flags & ROW_KNOWN)
        tkr__row_forget_known(row);
}

// A higher folder that keeps data for an object, by its scene, sets ROW_WATCHED and asks here
// before it uses that data. So world/ never has to call it.
void tkr__row_mark_departed(uint32_t row);

static inline bool tkr__have_any_departed(void) {
    return tkr__objects.departed.count > 0;
}

// Calls `follow` for each row of the list, oldest first. A row stays listed if that returns false.
void tkr__follow_departed(bool (*follow)(uint32_t row));

// The same for ROW_TRACKED, which colliders set.
static inline void tkr__row_mark_displaced(uint32_t row) {
    uint32_t *flags = &tkr__objects.records[row].flags;
    if ((*flags & (ROW_TRACKED | ROW_DISPLACED)) == ROW_TRACKED) {
        *flags |= ROW_DISPLACED;
        tkr__objects.displaced.rows[tkr__objects.displaced.count++] = row;
    }
}

void tkr__follow_displaced(bool (*follow)(uint32_t row));

#endif
