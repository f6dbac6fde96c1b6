// The sort for work that is done in a frame: a radix sort, which takes linear time and, unlike
// qsort, never allocates. Code that runs at load time simply calls qsort.
#ifndef TUKOR_BASE_SORT_H
#define TUKOR_BASE_SORT_H

#include <stdint.h>
#include <string.h>

struct sort_item {
    uint32_t key;
    uint32_t index; // of whatever the caller is sorting
};

// Sorts by rising key. Items with equal keys keep their order, so several sorts, the least
// important key first, sort by several keys. `items` has room for twice `count`.
void tkr__sort(struct sort_item *items, size_t count);

// Keys that are in the same order as the floats. The bits of a float are, once those of negative
// numbers are flipped.
static inline uint32_t tkr__float_key(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | UINT32_C(1) << 31;
}

#endif
