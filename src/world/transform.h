// Where objects are. Setters only note that an object moved; its world matrix is computed once,
// when a matrix is next needed.
#ifndef TUKOR_WORLD_TRANSFORM_H
#define TUKOR_WORLD_TRANSFORM_H

#include "math/transform.h"
#include "world/group.h"

// Composes the matrices of all that moved, and returns how many those were.
size_t tkr__compose_world_matrices(void);

// The same, after putting every object in the group where it belongs. That may free an object's
// archetype, so call it before resolving any provider_ref.
size_t tkr__update_world_matrices(void);

// As of the last update.
static inline struct matrix *tkr__world_matrix(uint32_t row) {
    return &tkr__object_group(row)->matrices[tkr__object_place(row)];
}

// The slow half of tkr__current_world_matrix.
const struct matrix *tkr__compose_for_read(uint32_t row);

// Up to date, whatever has moved. It composes at most the object and its ancestors, and leaves the
// next update all of its work.
static inline const struct matrix *tkr__current_world_matrix(uint32_t row) {
    const bool is_current = tkr__objects.moved.count == 0 || tkr__row_has(row, ROW_KNOWN);
    return is_current ? tkr__world_matrix(row) : tkr__compose_for_read(row);
}

// From the space of `row` to that of `root`, which is the row itself or one of its ancestors.
struct matrix tkr__matrix_below(uint32_t root, uint32_t row);

// For the parent of a camera or a light, which may be empty. From now on, tkr__view is told when it
// moves or is destroyed. False, with a message, for a bad handle.
bool tkr__accept_carrier(tkr_object parent);

// The `modelMatrix` of an object in a group: its world matrix, or one that was set by hand, which
// is then put in `storage`.
const struct matrix *tkr__model_matrix(const struct group *group, uint32_t place,
                                       struct matrix *storage);

// ---- Many transforms at once. Threads may do these two side by side, for different objects.

void tkr__transforms_read(const tkr_object *objects, size_t count, tkr_transform *transforms);

// Writes those that differ from the `originals` that were read, and adds the objects that this
// moves to `moved`. False if some were not finite, and so were left out.
bool tkr__transforms_write(const tkr_object *objects, size_t count, const tkr_transform *transforms,
                           const tkr_transform *originals, struct row_list *moved);

// Must follow on one thread, before anything else is done with those objects. Empties the list.
void tkr__transforms_finish(struct row_list *moved);

#endif
