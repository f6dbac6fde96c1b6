// Memory for many small things that all die together. A zeroed arena is empty.
#ifndef TUKOR_GLSL_ARENA_H
#define TUKOR_GLSL_ARENA_H

#include <stddef.h>

struct arena {
    struct arena_page *page; // the newest
};

// Zeroed. NULL if memory ran out.
void *tkr__arena_allocate(struct arena *arena, size_t size);
void tkr__arena_free(struct arena *arena);

#define ARENA_NEW(arena, type) ((type *)tkr__arena_allocate(arena, sizeof(type)))

#endif
