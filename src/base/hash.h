// uthash, set up to use our allocator and to survive its failure. Include this, not <uthash.h>.
#ifndef TUKOR_BASE_HASH_H
#define TUKOR_BASE_HASH_H

#include "base/memory.h"

#include <stdint.h>

#define HASH_INITIAL_STATE UINT64_C(0xcbf29ce484222325)

// Folds `size` bytes into a running hash.
uint64_t tkr__hash(uint64_t state, const void *bytes, size_t size);
uint64_t tkr__hash_string(uint64_t state, const char *text);

#define HASH_NONFATAL_OOM 1
#define HASH_FUNCTION(key, size, hash) ((hash) = (unsigned)tkr__hash(HASH_INITIAL_STATE, key, size))
#define uthash_malloc(size) tkr__allocate(1, size)
#define uthash_free(block, size) tkr__free(block)
#include <uthash.h>

// After a HASH_ADD: false if memory ran out and the item is not in the table.
#define HASH_WAS_ADDED(item) ((item)->hh.tbl != NULL)

#endif
