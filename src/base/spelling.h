// Finding the name that a misspelt one was meant to be.
#ifndef TUKOR_BASE_SPELLING_H
#define TUKOR_BASE_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

// Set `typed` and `length`, zero the rest, and offer each known name in turn.
struct spelling {
    const char *typed;
    size_t length;
    const char *best; // NULL until a name is close enough to suggest
    size_t distance;
};

// True if `name` is the best so far.
bool tkr__spelling_offer(struct spelling *spelling, const char *name);

#endif
