// Filling instance buffers, and feeding a variant's fields from them.
#include "gpu/draw/instance_buffer.h"

#include "base/assert.h"
#include "gpu/device/gl_state.h"
#include "gpu/draw/pass.h"

enum {
    TEXEL_BYTES = TEXEL_WORDS * sizeof(union word)
};

static size_t record_bytes(const struct variant *variant, size_t count) {
    return count * variant->record_words * sizeof(union word);
}

// ---- Records in a texture

// A texture of one row is only as wide as it must be.
static void discard_texture(struct instance_buffer *buffer, const struct variant *variant) {
    const bool is_new = !buffer->name;
    if (is_new)
        glGenTextures(1, &buffer->name);
    tkr__pass_bind_records(buffer->name, variant->unit);
    if (is_new) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    const size_t texels = buffer->capacity / TEXEL_BYTES;
    const size_t width = texels < RECORD_ROW_TEXELS ? texels : RECORD_ROW_TEXELS;
    const size_t height = (texels + RECORD_ROW_TEXELS - 1) / RECORD_ROW_TEXELS;
    const struct pixel_store store = tkr__pixel_store_begin(TO_GL);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, (GLsizei)width, (GLsizei)height, 0, GL_RGBA_INTEGER,
                 GL_UNSIGNED_INT, NULL);
    tkr__pixel_store_end(&store);
}

// Sends up to three rectangles: the end of a row, whole rows, and the start of a row.
void tkr__write_texels(size_t first, const void *texels, size_t count, GLenum layout, GLenum type) {
    const uint8_t *bytes = texels;
    while (count > 0) {
        const size_t x = first % RECORD_ROW_TEXELS;
        const size_t width = count < RECORD_ROW_TEXELS - x ? count : RECORD_ROW_TEXELS - x;
        const size_t height = width == RECORD_ROW_TEXELS ? count / RECORD_ROW_TEXELS : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)x, (GLint)(first / RECORD_ROW_TEXELS),
                        (GLsizei)width, (GLsizei)height, layout, type, bytes);
        first += width * height;
        bytes += width * height * TEXEL_BYTES;
        count -= width * height;
    }
}

static void attach_texture(const struct instance_buffer *buffer, const struct variant *variant,
                           size_t first_record) {
    tkr__pass_bind_records(buffer->name, variant->unit);
    glUniform1i(variant->sampler_location, (GLint)variant->unit);
    glUniform1i(variant->first_location, (GLint)first_record);
}

// ---- Records in a buffer

static void discard_buffer(struct instance_buffer *buffer) {
    if (!buffer->name)
        glGenBuffers(1, &buffer->name);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)buffer->capacity, NULL, GL_DYNAMIC_DRAW);
}

static void attach_column(GLuint location, const struct glsl_type *type, GLsizei stride,
                          size_t offset, GLuint divisor) {
    const void *pointer = (const void *)offset;
    glEnableVertexAttribArray(location);
    glVertexAttribDivisor(location, divisor);
    if (type->scalar == SCALAR_FLOAT)
        glVertexAttribPointer(location, type->rows, GL_FLOAT, GL_FALSE, stride, pointer);
    else
        glVertexAttribIPointer(location, type->rows,
                               type->scalar == SCALAR_UINT ? GL_UNSIGNED_INT : GL_INT, stride,
                               pointer);
}

// Neither GL 3.3 nor WebGL2 has a base instance, so the pointers themselves move.
static void attach_buffer(const struct instance_buffer *buffer, const struct build *build,
                          const struct variant *variant, size_t first, bool per_vertex) {
    const size_t record_words = variant->record_words;
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    ARRAY_EACH (const struct instanced_uniform, field, &variant->fields) {
        const struct glsl_type *type = build->interface->uniforms.items[field->uniform].type;
        for (unsigned column = 0; column < type->columns; column++) {
            const size_t word = first * record_words + field->offset + (size_t)column * type->rows;
            attach_column(field->location + column, type,
                          (GLsizei)(record_words * sizeof(union word)), word * sizeof(union word),
                          !per_vertex);
        }
    }
}

// ---- Either

void tkr__instances_discard(struct instance_buffer *buffer, const struct variant *variant,
                            size_t count) {
    ASSERT(count <= variant->most_records);
    if (buffer->is_texture != variant->uses_texture)
        tkr__instances_free(buffer);
    buffer->is_texture = variant->uses_texture;
    const size_t ample = count + count / 8; // a few more objects need not start it afresh
    if (record_bytes(variant, count) > buffer->capacity)
        buffer->capacity =
            record_bytes(variant, ample < variant->most_records ? ample : variant->most_records);
    if (buffer->is_texture)
        discard_texture(buffer, variant);
    else
        discard_buffer(buffer);
}

void tkr__instances_write(const struct instance_buffer *buffer, const struct variant *variant,
                          size_t first_record, const void *records, size_t count) {
    const size_t offset = record_bytes(variant, first_record);
    const size_t size = record_bytes(variant, count);
    ASSERT(buffer->is_texture == variant->uses_texture && offset + size <= buffer->capacity);
    if (buffer->is_texture) {
        tkr__pass_bind_records(buffer->name, variant->unit);
        const struct pixel_store store = tkr__pixel_store_begin(TO_GL);
        tkr__write_texels(offset / TEXEL_BYTES, records, size / TEXEL_BYTES, GL_RGBA_INTEGER,
                          GL_UNSIGNED_INT);
        tkr__pixel_store_end(&store);
    } else {
        glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)size, records);
    }
    tkr__stats.instance_bytes += size;
}

void tkr__instances_attach(const struct instance_buffer *buffer, const struct build *build,
                           const struct variant *variant, size_t first_record, bool per_vertex) {
    ASSERT(!variant->uses_texture || !per_vertex);
    if (variant->uses_texture)
        attach_texture(buffer, variant, first_record);
    else
        attach_buffer(buffer, build, variant, first_record, per_vertex);
}

void tkr__instances_free(struct instance_buffer *buffer) {
    if (buffer->name && buffer->is_texture)
        glDeleteTextures(1, &buffer->name);
    else if (buffer->name)
        glDeleteBuffers(1, &buffer->name);
    *buffer = (struct instance_buffer){0};
}
