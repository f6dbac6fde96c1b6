// Drawing a spawned model by itself, outside a scene's draw.
#ifndef TUKOR_RENDER_PARTS_H
#define TUKOR_RENDER_PARTS_H

#include "render/viewer.h"
#include "world/table.h"

// Lists the root and its parts, in the order that a scene would draw them in: opaque ones first,
// and then blended ones from back to front. Those with nothing to draw, and those that are hidden
// apart from the root, are left out. The list lasts until the next call. Empty if memory ran out.
struct row_list tkr__parts_in_order(uint32_t root, const struct viewer *viewer);

#endif
