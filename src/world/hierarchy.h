// The links between transform parents and children. Nothing here recurses, so a chain can be of
// any length.
#ifndef TUKOR_WORLD_HIERARCHY_H
#define TUKOR_WORLD_HIERARCHY_H

#include "world/table.h"

// Makes `row` the last child of `parent`, or with NO_ROW, a root.
void tkr__hierarchy_attach(uint32_t row, uint32_t parent);

// True for the row itself too.
bool tkr__hierarchy_is_within(uint32_t row, uint32_t root);

// NO_ROW after the last child.
uint32_t tkr__hierarchy_next_sibling(uint32_t row);

// Walks `root` and all below it, parents before their children. NO_ROW at the end.
uint32_t tkr__hierarchy_next(uint32_t root, uint32_t row);

#endif
