// An order of points that gives tighter nodes than Morton order does, and takes longer to find. It
// is worth that where there are many queries.
#ifndef TUKOR_SPATIAL_SPLIT_H
#define TUKOR_SPATIAL_SPLIT_H

#include "base/sort.h"

#include <stddef.h>

// The points are three floats each, `stride` bytes apart. An item's index says which is its own.
struct point_array {
    const void *first;
    size_t stride;
};

// Cuts the items in two across their longest side, again and again, as a k-d tree does. Each cut
// is at a power of two, so no run of `run` items, or of twice or four times as many, overlaps the
// next. `run` is a power of two. Afterwards, the key of each item is its place.
void tkr__order_by_splitting(struct sort_item *items, size_t count, struct point_array points,
                             size_t run);

#endif
