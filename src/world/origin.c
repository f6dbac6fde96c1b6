// The table of objects' origins.
#include "world/origin.h"

#include "base/hash.h"
#include "world/table.h"

struct object_origins {
    uint32_t row;
    struct resource *slots[ORIGIN_SLOT_COUNT]; // each holds a reference, or is NULL
    UT_hash_handle hh;
};

static struct object_origins *entries; // by row

static struct object_origins *find_entry(uint32_t row) {
    struct object_origins *entry = NULL;
    HASH_FIND(hh, entries, &row, sizeof row, entry);
    return entry;
}

static struct object_origins *add_entry(uint32_t row) {
    struct object_origins *entry = NEW(struct object_origins);
    if (!entry)
        return NULL;
    entry->row = row;
    HASH_ADD(hh, entries, row, sizeof row, entry);
    if (HASH_WAS_ADDED(entry))
        return entry;
    tkr__free(entry);
    return NULL;
}

struct resource *tkr__object_origin(uint32_t row, enum origin_slot slot) {
    return tkr__row_has(row, ROW_HAS_ORIGIN) ? find_entry(row)->slots[slot] : NULL;
}

bool tkr__object_set_origin(uint32_t row, enum origin_slot slot, struct resource *origin) {
    struct object_origins *entry =
        tkr__row_has(row, ROW_HAS_ORIGIN) ? find_entry(row) : add_entry(row);
    if (!entry) {
        tkr__release(origin);
        return false;
    }
    ASSERT(!entry->slots[slot]);
    entry->slots[slot] = origin;
    tkr__row_set(row, ROW_HAS_ORIGIN, true);
    return true;
}

void tkr__origins_drop(uint32_t row) {
    struct object_origins *entry = find_entry(row);
    ASSERT(entry);
    HASH_DELETE(hh, entries, entry);
    for (size_t slot = 0; slot < ORIGIN_SLOT_COUNT; slot++)
        tkr__release(entry->slots[slot]);
    tkr__free(entry);
}
