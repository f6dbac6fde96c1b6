#include "render/sort.h"

#include <stdbool.h>
#include <string.h>

enum {
    MOST_INSERTED = 12
};

static inline bool precedes(const struct entry *a, const struct entry *b) {
    return a->key != b->key ? a->key < b->key : a->age < b->age;
}

static void insertion_sort(struct entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const struct entry entry = entries[i];
        size_t hole = i;
        for (; hole > 0 && precedes(&entry, &entries[hole - 1]); hole--)
            entries[hole] = entries[hole - 1];
        entries[hole] = entry;
    }
}

static void merge(struct entry *entries, size_t middle, size_t count, struct entry *scratch) {
    memcpy(scratch, entries, middle * sizeof *entries);
    size_t left = 0;
    size_t right = middle;
    for (struct entry *merged = entries; left < middle; merged++) {
        if (right < count && precedes(&entries[right], &scratch[left]))
            *merged = entries[right++];
        else
            *merged = scratch[left++];
    }
}

void tkr__sort_entries(struct entry *entries, size_t count, struct entry *scratch) {
    if (count <= MOST_INSERTED) {
        insertion_sort(entries, count);
        return;
    }
    const size_t middle = count / 2;
    tkr__sort_entries(entries, middle, scratch);
    tkr__sort_entries(entries + middle, count - middle, scratch);
    if (precedes(&entries[middle], &entries[middle - 1]))
        merge(entries, middle, count, scratch);
}
