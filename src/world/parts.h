// The parts of a spawned model. They are transform children of its root, at any depth, which also
// take its layer, its pickability and its values, unless they were given their own.
#ifndef TUKOR_WORLD_PARTS_H
#define TUKOR_WORLD_PARTS_H

#include "uniform/path.h"
#include "world/table.h"

// Marks the objects of a model that has just been spawned.
void tkr__parts_adopt(uint32_t root);

// Walks the parts, parents first: start with `row` as the root. It passes over anything that was
// attached by hand. NO_ROW at the end.
uint32_t tkr__part_next(uint32_t root, uint32_t row);

// True if it, or a part between it and `root`, was hidden. The root itself does not count.
bool tkr__part_is_hidden(uint32_t root, uint32_t row);

// The root of the model that it is a part of, or else the row itself.
uint32_t tkr__part_root(uint32_t row);

// Before it gets a new parent. A part that leaves its model becomes the root of the parts below it.
void tkr__part_will_move(uint32_t row, uint32_t parent);

// ---- The members that were set on a part itself, which values from the root must not replace

bool tkr__part_owns(uint32_t row, const struct path *path);
bool tkr__part_own(uint32_t row, const struct path *path);    // false if memory ran out
void tkr__part_disown(uint32_t row, const struct path *path); // with NULL, all of them

#endif
