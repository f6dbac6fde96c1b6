// A fence around the stb decoders, which carry on after a failed allocation or assertion. Inside
// it, each of those jumps straight out, and the decoder's memory is freed afterwards.
#ifndef TUKOR_ASSET_FENCE_H
#define TUKOR_ASSET_FENCE_H

#include <stddef.h>
#include <stdint.h>

enum fence_outcome {
    OUTCOME_DONE,
    OUTCOME_REPORTED, // a message has been given
    OUTCOME_TRUNCATED,
    OUTCOME_DAMAGED,
};

// Runs `work`, and then frees the blocks that it has left. Fences do not nest.
enum fence_outcome tkr__fence_run(void (*work)(void *job), void *job);

// The rest is for `work` to call.
_Noreturn void tkr__fence_leave(enum fence_outcome outcome);

// From now on, a request for a larger block means that the file is damaged.
void tkr__fence_limit_blocks(uint64_t size);

// Like realloc and free, except that the first never returns NULL.
void *tkr__fence_resize(void *data, size_t size);
void tkr__fence_free(void *data);

// Turns a block into ordinary memory, which outlives the fence.
void *tkr__fence_keep(void *data);

#endif
