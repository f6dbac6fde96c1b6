// The records of many instances, on the GPU, where they stay from frame to frame.
#ifndef TUKOR_GPU_DRAW_INSTANCE_BUFFER_H
#define TUKOR_GPU_DRAW_INSTANCE_BUFFER_H

#include "gpu/program/build.h"

// It is a GL buffer or a texture, as the variant that it was last discarded for needs.
struct instance_buffer {
    GLuint name;     // 0 until it is first discarded
    bool is_texture; // what kind of GL object that is
    size_t capacity; // in bytes
};

// Starts afresh with room for `count` records, which is no more than the variant's `most_records`.
// The driver need not wait for draws that still read the old contents. Call it within a pass.
void tkr__instances_discard(struct instance_buffer *buffer, const struct variant *variant,
                            size_t count);

// Call it within a pass, but not between committing values and drawing with them.
void tkr__instances_write(const struct instance_buffer *buffer, const struct variant *variant,
                          size_t first_record, const void *records, size_t count);

// Feeds the variant's fields from the records that start at `first_record`. The geometry must be
// bound and the values committed. Records that are `per_vertex` let one plain draw show many
// objects; a variant that uses a texture cannot have those.
void tkr__instances_attach(const struct instance_buffer *buffer, const struct build *build,
                           const struct variant *variant, size_t first_record, bool per_vertex);

void tkr__instances_free(struct instance_buffer *buffer);

// Writes consecutive texels of four words into the bound texture, whose rows are those of records.
void tkr__write_texels(size_t first, const void *texels, size_t count, GLenum layout, GLenum type);

#endif
