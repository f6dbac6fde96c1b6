#include "glsl/arena.h"

#include "base/memory.h"

#include <stdint.h>

enum {
    PAGE_CELLS = 2048
};

union cell {
    void *pointer;
    int64_t number;
};

struct arena_page {
    struct arena_page *older;
    size_t free_cells;
    union cell cells[];
};

void *tkr__arena_allocate(struct arena *arena, size_t size) {
    const size_t wanted = (size + sizeof(union cell) - 1) / sizeof(union cell);
    if (!arena->page || arena->page->free_cells < wanted) {
        const size_t count = wanted > PAGE_CELLS ? wanted : PAGE_CELLS;
        struct arena_page *page = tkr__allocate(1, sizeof *page + count * sizeof(union cell));
        if (!page)
            return NULL;
        page->older = arena->page;
        page->free_cells = count;
        arena->page = page;
    }
    arena->page->free_cells -= wanted;
    return &arena->page->cells[arena->page->free_cells];
}

void tkr__arena_free(struct arena *arena) {
    while (arena->page) {
        struct arena_page *older = arena->page->older;
        tkr__free(arena->page);
        arena->page = older;
    }
}
