// The allocator, with the counters that tests read, and the growth of arrays.
#include "base/memory.h"

#include "base/array.h"
#include "base/message.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct memory_probe tkr__memory_probe;

static bool may_allocate(size_t count, size_t size) {
    tkr__memory_probe.attempts++;
    if (tkr__memory_probe.attempts == tkr__memory_probe.fail_at)
        return false;
    return size == 0 || count <= PTRDIFF_MAX / size;
}

// C lets an allocation of no bytes return NULL, which would look like a failure.
static size_t at_least_one(size_t bytes) {
    return bytes ? bytes : 1;
}

static void *account_for(void *block, bool is_new) {
    if (!block) {
        tkr__memory_probe.failures++;
        tkr__error(TKR_CODE_OUT_OF_MEMORY, "%s ran out of memory", tkr__call_name());
        errno = ENOMEM;
    } else if (is_new) {
        tkr__memory_probe.live_blocks++;
    }
    return block;
}

void *tkr__allocate(size_t count, size_t size) {
    void *block = may_allocate(count, size) ? calloc(1, at_least_one(count * size)) : NULL;
    return account_for(block, true);
}

void *tkr__reallocate(void *block, size_t count, size_t size) {
    const bool is_new = block == NULL;
    void *moved = may_allocate(count, size) ? realloc(block, at_least_one(count * size)) : NULL;
    return account_for(moved, is_new);
}

void *tkr__resize(void *column, size_t count, size_t size, bool *ok) {
    void *moved = *ok ? tkr__reallocate(column, count, size) : NULL;
    *ok = moved != NULL;
    return moved ? moved : column;
}

void *tkr__duplicate(const void *bytes, size_t size) {
    void *copy = tkr__reallocate(NULL, size, 1);
    if (copy && size)
        memcpy(copy, bytes, size);
    return copy;
}

char *tkr__copy_string(const char *text) {
    return tkr__copy_span(text, strlen(text));
}

char *tkr__copy_span(const char *text, size_t length) {
    char *copy = tkr__allocate(length + 1, 1);
    if (copy && length)
        memcpy(copy, text, length);
    return copy;
}

void tkr__free(void *block) {
    if (block)
        tkr__memory_probe.live_blocks--;
    free(block);
}

void *tkr__array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    const size_t doubled = *capacity * 2;
    const size_t grown = wanted > doubled ? wanted : doubled;
    void *moved = tkr__reallocate(items, grown, item_size);
    if (!moved)
        return items;
    *capacity = grown;
    return moved;
}
