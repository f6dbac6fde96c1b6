// Growable typed arrays. A zeroed one is empty. The macros take a pointer to the array and may
// evaluate it more than once.
#ifndef TUKOR_BASE_ARRAY_H
#define TUKOR_BASE_ARRAY_H

#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

#define ARRAY(type)      \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

// Returns the items, moved if need be. If memory runs out, they and `*capacity` stay as they were.
void *tkr__array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

// Makes room for `wanted` items in all. False if memory ran out.
#define ARRAY_RESERVE(array, wanted)                                                             \
    ((wanted) <= (array)->capacity ||                                                            \
     ((array)->items =                                                                           \
          tkr__array_grow((array)->items, &(array)->capacity, (wanted), sizeof *(array)->items), \
      (wanted) <= (array)->capacity))

// Appends one item. False if memory ran out.
#define ARRAY_PUSH(array, ...)                                                      \
    (ARRAY_RESERVE(array, (array)->count + 1)                                       \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true) \
         : false)

// Removes one item and keeps the order of the rest.
#define ARRAY_REMOVE(array, index)                                                         \
    ((array)->count--, (void)memmove(&(array)->items[index], &(array)->items[(index) + 1], \
                                     ((array)->count - (index)) * sizeof *(array)->items))

#define ARRAY_FREE(array) \
    (tkr__free((void *)(array)->items), (void)memset((array), 0, sizeof *(array)))

// Runs a statement with `type *item` at each item. The array must not grow meanwhile.
#define ARRAY_EACH(type, item, array)                                                           \
    for (type *item = (array)->items; (array)->count && item < (array)->items + (array)->count; \
         item++)

#endif
