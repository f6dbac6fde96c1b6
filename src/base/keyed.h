// Hash tables whose keys are short lists of pointers and numbers, for finding the one shared copy
// of something. There is a single key under construction: start it, add to it, then find or insert.
#ifndef TUKOR_BASE_KEYED_H
#define TUKOR_BASE_KEYED_H

#include "base/hash.h"

#include <stdbool.h>

// Embed this in a struct. A table is a pointer to one, NULL while it is empty.
struct keyed {
    UT_hash_handle hh;
    uintptr_t *key; // NULL while it is in no table
    size_t length;
};

void tkr__key_start(void);
void tkr__key_add(uintptr_t part);

struct keyed *tkr__keyed_find(struct keyed *table);
bool tkr__keyed_insert(struct keyed **table, struct keyed *entry); // false if memory ran out
void tkr__keyed_remove(struct keyed **table, struct keyed *entry); // fine if it is in no table

#endif
