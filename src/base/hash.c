// The one hash function, which takes eight bytes at a time.
#include "base/hash.h"

#include <string.h>

enum {
    BLOCK_SIZE = 4096
};

static uint64_t mix(uint64_t state, uint64_t word) {
    const uint64_t product = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return product ^ (product >> 32);
}

static uint64_t word_at(const unsigned char *bytes, size_t index) {
    uint64_t word = 0;
    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return word;
}

// Each mix waits for the one before, so whole files go through four hashes side by side.
static uint64_t mix_blocks(uint64_t state, const unsigned char *bytes, size_t size) {
    uint64_t a = state, b = state, c = state, d = state;
    for (size_t i = 0; i < size / sizeof state; i += 4) {
        a = mix(a, word_at(bytes, i));
        b = mix(b, word_at(bytes, i + 1));
        c = mix(c, word_at(bytes, i + 2));
        d = mix(d, word_at(bytes, i + 3));
    }
    return mix(mix(mix(mix(state, a), b), c), d);
}

uint64_t tkr__hash(uint64_t state, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    if (size >= BLOCK_SIZE) {
        state = mix_blocks(state, next, size - size % BLOCK_SIZE);
        next += size - size % BLOCK_SIZE;
        size %= BLOCK_SIZE;
    }
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t)) {
        state = mix(state, word_at(next, 0));
        next += sizeof(uint64_t);
    }
    uint64_t tail = size;
    for (size_t i = 0; i < size; i++)
        tail = tail << 8 | next[i];
    return mix(state, tail);
}

uint64_t tkr__hash_string(uint64_t state, const char *text) {
    return tkr__hash(state, text, strlen(text));
}
