// A table of numbers by name, on uthash.
#include "asset/model/names.h"

#include "asset/model.h"
#include "base/hash.h"

struct name_entry {
    UT_hash_handle hh;
    uint32_t number;
    char key[];
};

static struct name_entry *find_entry(const struct name_table *table, const void *key, size_t size) {
    struct name_entry *entry = NULL;
    HASH_FIND(hh, table->entries, key, (unsigned)size, entry);
    return entry;
}

uint32_t *tkr__names_slot(struct name_table *table, const void *key, size_t size) {
    struct name_entry *entry = find_entry(table, key, size);
    if (entry)
        return &entry->number;
    entry = tkr__allocate(sizeof *entry + size, 1);
    if (!entry)
        return NULL;
    entry->number = MODEL_NONE;
    memcpy(entry->key, key, size);
    HASH_ADD_KEYPTR(hh, table->entries, entry->key, (unsigned)size, entry);
    if (HASH_WAS_ADDED(entry))
        return &entry->number;
    tkr__free(entry);
    return NULL;
}

uint32_t tkr__names_find(const struct name_table *table, const void *key, size_t size) {
    const struct name_entry *entry = find_entry(table, key, size);
    return entry ? entry->number : MODEL_NONE;
}

void tkr__names_free(struct name_table *table) {
    struct name_entry *entry = table->entries;
    HASH_CLEAR(hh, table->entries);
    while (entry) {
        struct name_entry *next = entry->hh.next;
        tkr__free(entry);
        entry = next;
    }
}
