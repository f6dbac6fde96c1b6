// An object's life: what it is made of, where it belongs, and its end.
#ifndef TUKOR_WORLD_OBJECT_H
#define TUKOR_WORLD_OBJECT_H

#include "world/ref.h"

// Stands for an object among some provider's children. Its one child is the object's archetype.
struct object_link {
    struct provider provider;
    tkr_id object;
};

// Made when first wanted, and owned by the object. NULL if memory ran out.
struct provider *tkr__object_link(uint32_t row);

// Sees through a link.
struct provider_ref tkr__ref_of_child(struct provider *child);

static inline struct scene *tkr__object_scene(uint32_t row) {
    return tkr__object_group(row)->key.scene;
}

// These refuse a cycle, and are false after a message. `names` is NULL for "gameObject" alone.
bool tkr__object_rebuild(uint32_t row, const name_list *names, const provider_list *children);
bool tkr__object_move(uint32_t root, struct scene *scene); // with its transform children

// After ROW_HIDDEN or its parent changed: hides or shows it, and all below it.
void tkr__object_pass_down_visibility(uint32_t root);

// Puts every object whose archetype has changed in the group where it now belongs.
void tkr__objects_regroup(void);

// Fine if it has none. Names are kept beside the table, so an object without one costs nothing.
void tkr__name_drop(uint32_t row);

void tkr__object_destroy(uint32_t row); // with its transform children

// ---- Transform parents and children. Nothing here recurses, so a chain can be of any length.

// Makes `row` the last child of `parent`, or with NO_ROW, a root.
void tkr__hierarchy_attach(uint32_t row, uint32_t parent);

// True for the row itself too.
bool tkr__hierarchy_is_within(uint32_t row, uint32_t root);

// NO_ROW after the last child.
uint32_t tkr__hierarchy_next_sibling(uint32_t row);

// Walks `root` and all below it, parents before their children. NO_ROW at the end.
uint32_t tkr__hierarchy_next(uint32_t root, uint32_t row);
uint32_t tkr__hierarchy_skip(uint32_t root, uint32_t row); // likewise, past all below `row`

#endif
