// A least-significant-digit radix sort.
#include "base/sort.h"

#include <stdbool.h>

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    MOST_INSERTED = 32, // up to this many items, an insertion sort is faster
};

static void insertion_sort(struct sort_item *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const struct sort_item item = items[i];
        size_t hole = i;
        for (; hole > 0 && items[hole - 1].key > item.key; hole--)
            items[hole] = items[hole - 1];
        items[hole] = item;
    }
}

static void sort_by_digit(const struct sort_item *from, struct sort_item *to, size_t count,
                          int shift) {
    uint32_t next[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        next[(from[i].key >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        next[digit] += next[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[next[(from[i].key >> shift) % DIGITS]++] = from[i];
}

// The bits in which the keys differ, or none if the items are in order already.
static uint32_t bits_to_sort_by(const struct sort_item *items, size_t count) {
    uint32_t differing = 0;
    bool is_sorted = true;
    for (size_t i = 1; i < count; i++) {
        differing |= items[i - 1].key ^ items[i].key;
        is_sorted &= items[i - 1].key <= items[i].key;
    }
    return is_sorted ? 0 : differing;
}

void tkr__sort(struct sort_item *items, size_t count) {
    if (count <= MOST_INSERTED) {
        insertion_sort(items, count);
        return;
    }
    const uint32_t bits = bits_to_sort_by(items, count);
    struct sort_item *from = items;
    for (int shift = 0; shift < 32; shift += DIGIT_BITS) {
        if ((bits >> shift) % DIGITS == 0)
            continue;
        struct sort_item *to = from == items ? items + count : items;
        sort_by_digit(from, to, count, shift);
        from = to;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}
