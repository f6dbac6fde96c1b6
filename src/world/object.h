// An object's life: what it is made of, where it belongs, and its end.
#ifndef TUKOR_WORLD_OBJECT_H
#define TUKOR_WORLD_OBJECT_H

#include "world/group.h"
#include "world/holder.h"

// Stands for an object among some provider's children. Its one child is the object's archetype;
// once the object is destroyed it has none.
struct object_link {
    struct provider provider;
    tkr_id object;
};

// Made when first wanted, and owned by the object. NULL if memory ran out.
struct provider *tkr__object_link(uint32_t row);

// Sees through a link. False for one whose object is gone.
bool tkr__holder_of_child(struct provider *child, struct holder *holder);

static inline struct scene *tkr__object_scene(uint32_t row) {
    return tkr__objects.seats[row].group->key.scene;
}

// These are false after a message.
bool tkr__object_rebuild(uint32_t row, const name_list *names, const provider_list *children);
bool tkr__object_move(uint32_t row, struct scene *scene); // with its transform children

// After its own wish or its parent changed: hides or shows it, and all below it.
void tkr__object_pass_down_visibility(uint32_t root);

void tkr__object_destroy(uint32_t row); // with its transform children

#endif
