// The key under construction, and the tables that it finds entries in.
#include "base/keyed.h"

#include "base/array.h"
#include "base/state.h"

static ARRAY(uintptr_t) key;
static bool is_incomplete;

static void free_key(void) {
    ARRAY_FREE(&key);
}

void tkr__key_start(void) {
    if (!key.items)
        AT_CLOSE(free_key);
    key.count = 0;
    is_incomplete = false;
}

void tkr__key_add(uintptr_t part) {
    if (!ARRAY_PUSH(&key, part))
        is_incomplete = true;
}

struct keyed *tkr__keyed_find(struct keyed *table) {
    struct keyed *entry = NULL;
    if (!is_incomplete)
        HASH_FIND(hh, table, key.items, key.count * sizeof *key.items, entry);
    return entry;
}

bool tkr__keyed_insert(struct keyed **table, struct keyed *entry) {
    const size_t size = key.count * sizeof *key.items;
    entry->key = is_incomplete ? NULL : tkr__duplicate(key.items, size);
    if (!entry->key)
        return false;
    entry->length = key.count;
    HASH_ADD_KEYPTR(hh, *table, entry->key, size, entry);
    if (HASH_WAS_ADDED(entry))
        return true;
    tkr__free(entry->key);
    entry->key = NULL;
    return false;
}

void tkr__keyed_remove(struct keyed **table, struct keyed *entry) {
    if (!entry->key || !*table)
        return;
    HASH_DELETE(hh, *table, entry);
    tkr__free(entry->key);
    entry->key = NULL;
}
