// A GL buffer of per-instance records, which stays filled from frame to frame.
#ifndef TUKOR_GPU_DRAW_INSTANCE_BUFFER_H
#define TUKOR_GPU_DRAW_INSTANCE_BUFFER_H

#include "gpu/program/build.h"

struct instance_buffer {
    GLuint name;
    size_t capacity; // in bytes
};

// Starts afresh with room for `size` bytes. The driver need not wait for draws that still read
// the old contents.
void tkr__instances_discard(struct instance_buffer *buffer, size_t size);

void tkr__instances_write(const struct instance_buffer *buffer, size_t offset, const void *bytes,
                          size_t size);

// Feeds the variant's fields, in the bound vertex array, from the records that start at `first`.
// Records that are `per_vertex` let one plain draw show many objects.
void tkr__instances_attach(const struct instance_buffer *buffer, const struct build *build,
                           size_t first, bool per_vertex);

void tkr__instances_free(struct instance_buffer *buffer);

#endif
