// Growing an array.
#include "base/array.h"

void *tkr__array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    const size_t doubled = *capacity * 2;
    const size_t grown = wanted > doubled ? wanted : doubled;
    void *moved = tkr__reallocate(items, grown, item_size);
    if (!moved)
        return items;
    *capacity = grown;
    return moved;
}
