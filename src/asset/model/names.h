// Numbers by name, so that a file with many parts loads in linear time.
#ifndef TUKOR_ASSET_MODEL_NAMES_H
#define TUKOR_ASSET_MODEL_NAMES_H

#include <stddef.h>
#include <stdint.h>

struct name_table {
    struct name_entry *entries;
};

// Where the number for a key is kept; a new key has MODEL_NONE. NULL if memory ran out.
uint32_t *tkr__names_slot(struct name_table *table, const void *key, size_t size);

// MODEL_NONE if the key is not there.
uint32_t tkr__names_find(const struct name_table *table, const void *key, size_t size);

void tkr__names_free(struct name_table *table);

#endif
