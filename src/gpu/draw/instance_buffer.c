// Filling instance buffers, and feeding attributes from them.
#include "gpu/draw/instance_buffer.h"

#include "gpu/draw/pass.h"

void tkr__instances_discard(struct instance_buffer *buffer, size_t size) {
    if (!buffer->name)
        glGenBuffers(1, &buffer->name);
    if (size > buffer->capacity)
        buffer->capacity = size + size / 8; // a few more objects need not start it afresh
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)buffer->capacity, NULL, GL_DYNAMIC_DRAW);
}

void tkr__instances_write(const struct instance_buffer *buffer, size_t offset, const void *bytes,
                          size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
    tkr__stats.instance_bytes += size;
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
void tkr__instances_attach(const struct instance_buffer *buffer, const struct build *build,
                           size_t first, bool per_vertex) {
    const size_t record_words = build->variant.record_words;
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    ARRAY_EACH (const struct instanced_uniform, field, &build->variant.fields) {
        const struct glsl_type *type = build->interface->uniforms.items[field->uniform].type;
        for (unsigned column = 0; column < type->columns; column++) {
            const size_t word = first * record_words + field->offset + (size_t)column * type->rows;
            attach_column(field->location + column, type,
                          (GLsizei)(record_words * sizeof(union word)), word * sizeof(union word),
                          !per_vertex);
        }
    }
}

void tkr__instances_free(struct instance_buffer *buffer) {
    if (buffer->name)
        glDeleteBuffers(1, &buffer->name);
    *buffer = (struct instance_buffer){0};
}
