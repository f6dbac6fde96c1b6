// The one hash function, which takes eight bytes at a time.
#include "base/hash.h"

#include <string.h>

static uint64_t mix(uint64_t state, uint64_t word) {
    const uint64_t product = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return product ^ (product >> 32);
}

uint64_t tkr__hash(uint64_t state, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, next, sizeof word);
        state = mix(state, word);
        next += sizeof word;
    }
    uint64_t tail = size;
    for (size_t i = 0; i < size; i++)
        tail = tail << 8 | next[i];
    return mix(state, tail);
}

uint64_t tkr__hash_string(uint64_t state, const char *text) {
    return tkr__hash(state, text, strlen(text));
}
