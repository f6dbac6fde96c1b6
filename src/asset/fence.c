// Jumping out of a decoder, and freeing what it had allocated.
#include "asset/fence.h"

#include "base/memory.h"

#include <setjmp.h>
#include <string.h>

union stb_block {
    struct {
        union stb_block *previous, *next;
        size_t size;
    };
    long double alignment; // as strict as max_align_t, which MSVC lacks
};

static struct fence {
    jmp_buf exit;
    union stb_block blocks; // the head of a ring
    uint64_t block_limit;
    enum fence_outcome outcome;
} fence;

_Noreturn void tkr__fence_leave(enum fence_outcome outcome) {
    fence.outcome = outcome;
    longjmp(fence.exit, 1);
}

static void link_block(union stb_block *block) {
    block->previous->next = block;
    block->next->previous = block;
}

static void unlink_block(union stb_block *block) {
    block->previous->next = block->next;
    block->next->previous = block->previous;
}

void *tkr__fence_resize(void *data, size_t size) {
    if (size > fence.block_limit || size > SIZE_MAX - sizeof(union stb_block))
        tkr__fence_leave(OUTCOME_DAMAGED);
    // New memory is zeroed, as a damaged file may leave parts of it unwritten.
    union stb_block *block =
        data ? tkr__reallocate((union stb_block *)data - 1, sizeof *block + size, 1)
             : tkr__allocate(sizeof *block + size, 1);
    if (!block)
        tkr__fence_leave(OUTCOME_REPORTED);
    if (!data) {
        block->previous = &fence.blocks;
        block->next = fence.blocks.next;
    }
    block->size = size;
    link_block(block);
    return block + 1;
}

void tkr__fence_free(void *data) {
    if (!data)
        return;
    union stb_block *block = (union stb_block *)data - 1;
    unlink_block(block);
    tkr__free(block);
}

void *tkr__fence_keep(void *data) {
    if (!data)
        tkr__fence_leave(OUTCOME_DAMAGED);
    union stb_block *block = (union stb_block *)data - 1;
    unlink_block(block);
    return memmove(block, data, block->size);
}

void tkr__fence_limit_blocks(uint64_t size) {
    fence.block_limit = size;
}

enum fence_outcome tkr__fence_run(void (*work)(void *job), void *job) {
    fence.blocks.previous = fence.blocks.next = &fence.blocks;
    fence.block_limit = UINT64_MAX;
    fence.outcome = OUTCOME_DONE;
    if (setjmp(fence.exit) == 0)
        work(job);
    for (union stb_block *block = fence.blocks.next; block != &fence.blocks;) {
        union stb_block *next = block->next;
        tkr__free(block);
        block = next;
    }
    return fence.outcome;
}
