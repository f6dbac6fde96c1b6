// All of the library's heap memory passes through here, so a failure is reported in one place and
// tests can count allocations or make one fail.
#ifndef TUKOR_BASE_MEMORY_H
#define TUKOR_BASE_MEMORY_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// On failure these report it, set errno to ENOMEM and return NULL; callers add no message.
void *tkr__allocate(size_t count, size_t size);                // zeroed
void *tkr__reallocate(void *block, size_t count, size_t size); // a failure leaves `block` valid
void *tkr__duplicate(const void *bytes, size_t size);
char *tkr__copy_string(const char *text);
char *tkr__copy_span(const char *text, size_t length); // adds the terminator

void tkr__free(void *block);

// For parallel columns that grow together. A failure clears `*ok` and leaves the column as it was;
// once `*ok` is clear nothing is tried.
void *tkr__resize(void *column, size_t count, size_t size, bool *ok);
#define RESIZE(column, count, ok) ((column) = tkr__resize(column, count, sizeof *(column), ok))

#define NEW(type) ((type *)tkr__allocate(1, sizeof(type)))

// The struct of `type` that holds `*pointer` as its `field`.
#define CONTAINER_OF(pointer, type, field) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, field)))

struct memory_probe {
    size_t attempts;    // allocations and reallocations asked for so far
    size_t failures;    // those among them that failed
    size_t live_blocks; // allocated and not yet freed
    size_t fail_at;     // the attempt with this number fails; 0 for none
};
extern struct memory_probe tkr__memory_probe;

// For a function that only prefetches, since a compiler may drop a call that seems to do nothing.
#define PREFETCHER static ALWAYS_INLINE

// Starts loading a block into the processor's cache. Any address is safe.
PREFETCHER void tkr__prefetch(const void *start, size_t size) {
    const size_t line_size = 64; // a block may start anywhere in a line, at a multiple of 16 bytes
    UNROLL(8)
    for (size_t offset = 0; offset < size + line_size - 16; offset += line_size)
        PREFETCH((const void *)((uintptr_t)start + offset));
}

#endif
