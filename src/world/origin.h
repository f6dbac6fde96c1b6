// What content/ remembers of where an object came from, so that it can be saved again. This is kept
// beside the object table, so an object that came from no file costs nothing.
#ifndef TUKOR_WORLD_ORIGIN_H
#define TUKOR_WORLD_ORIGIN_H

#include "base/resource.h"

enum origin_slot {
    ORIGIN_COPY,    // the model or prefab that it is the root of
    ORIGIN_UNKNOWN, // what its file said about it that this program does not understand
    ORIGIN_SLOT_COUNT,
};

// NULL if there is none.
struct resource *tkr__object_origin(uint32_t row, enum origin_slot slot);

// Takes over the reference, and releases it when the object is destroyed. The slot must be empty.
// If memory runs out, the reference is released at once.
bool tkr__object_set_origin(uint32_t row, enum origin_slot slot, struct resource *origin);

// For an object that is gone. Releasing its origins may destroy other things.
void tkr__origins_drop(uint32_t row);

#endif
