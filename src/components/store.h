// Where components are kept. The objects of one scene that have the same set of types share a
// table, with a column for each type, so a system over any types finds plain parallel arrays.
#ifndef TUKOR_COMPONENTS_STORE_H
#define TUKOR_COMPONENTS_STORE_H

#include "base/keyed.h"
#include "components/run.h"
#include "world/table.h"

struct column {
    struct component_type *type;
    unsigned char *values;  // one component for each object of the table
    unsigned char *flushed; // the values as bindings last saw them; NULL unless they are watched
};

struct component_table {
    struct keyed keyed; // by the scene and the types
    tkr_id scene;       // of all its objects; may be stale
    size_t count;       // of objects
    size_t capacity;
    tkr_object *objects;           // starts the one block that holds the columns too
    uint8_t column_of[TYPE_LIMIT]; // by type number, counted from 1; 0 for none
    size_t column_count;
    struct column columns[]; // by rising type number
};

// Where one object's components are.
struct store_place {
    struct component_table *table; // NULL if it has none
    uint32_t place;
};

struct component_store {
    ARRAY(struct component_table *) tables; // oldest first
    ARRAY(struct store_place) places;       // by row, up to the last that ever had a component
};
extern struct component_store tkr__store;

static inline struct store_place tkr__store_place(uint32_t row) {
    return row < tkr__store.places.count ? tkr__store.places.items[row] : (struct store_place){0};
}

// NULL if there is no table or no type, or the table lacks the type.
static inline struct column *tkr__table_column(struct component_table *table,
                                               const struct component_type *type) {
    const size_t position = table && type ? table->column_of[type->number] : 0;
    return position ? &table->columns[position - 1] : NULL;
}

static inline unsigned char *tkr__column_value(const struct column *column, size_t place) {
    return column->values + place * column->type->size;
}

// Moves an object to the table for its present scene and its types, with `toggled`, which may be
// NULL, added or taken away. An added value is the caller's to fill. If memory runs out, it stays.
bool tkr__store_move(uint32_t row, struct component_type *toggled);

// Gives each column of the type its second copy. False if memory ran out.
bool tkr__store_watch(struct component_type *type);

void tkr__store_follow_departed(void);

// Comes before any use of the store: drops the components of destroyed objects, and moves those of
// objects that changed their scene. A running system holds on to the tables, so this waits for it.
static inline void tkr__store_catch_up(void) {
    if (tkr__have_any_departed() && !tkr__running_system)
        tkr__store_follow_departed();
}

#endif
