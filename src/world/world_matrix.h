// World matrices. Setters only note that an object moved; the work is done here, once, when a
// matrix is next needed.
#ifndef TUKOR_WORLD_WORLD_MATRIX_H
#define TUKOR_WORLD_WORLD_MATRIX_H

#include "world/group.h"

// Composes the matrices of all that moved, and puts every object in the group where it belongs.
// Returns how many matrices that took.
size_t tkr__world_settle(void);

// As of the last settling.
static inline struct matrix *tkr__world_matrix(uint32_t row) {
    const struct seat *seat = &tkr__objects.seats[row];
    return &seat->group->matrices[seat->place];
}

#endif
