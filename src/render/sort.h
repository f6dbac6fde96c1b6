// A merge sort. Unlike qsort it never allocates, and what is in order already takes one pass.
#ifndef TUKOR_RENDER_SORT_H
#define TUKOR_RENDER_SORT_H

#include <stddef.h>
#include <stdint.h>

#define WHOLE_BATCH UINT32_MAX

// One member of a batch, or all of them. Sorted by key, and then by age.
struct entry {
    uint64_t key;
    uint64_t age; // lower for what was made earlier
    uint32_t batch;
    uint32_t place; // or WHOLE_BATCH
};

// `scratch` has room for half of the entries.
void tkr__sort_entries(struct entry *entries, size_t count, struct entry *scratch);

#endif
