// Making buffers, and copying bytes into and out of them.
#include "gpu/buffer/buffer.h"

#include "base/memory.h"
#include "base/message.h"
#include "gpu/device/gl_cache.h"
#include "gpu/device/gl_state.h"

#include <string.h>

enum {
    BUFFER_SIZE_LIMIT = 1 << 30
};

static void free_buffer(struct resource *resource) {
    glDeleteBuffers(1, &((struct buffer *)resource)->name);
    tkr__free(resource);
}

static const struct resource_class buffer_class = {KIND_OTHER, free_buffer};

struct buffer *tkr__buffer_resolve(tkr_buffer handle) {
    struct resource *resource = tkr__resolve(handle.id, KIND_NONE);
    const bool is_buffer =
        resource && REQUIRE(resource->class == &buffer_class, "the handle is no buffer");
    return is_buffer ? (struct buffer *)resource : NULL;
}

// No draw reads this binding. Returns what to put back.
static GLuint bind(const struct buffer *buffer) {
    const GLuint previous = tkr__gl_binding_to_keep(GL_COPY_WRITE_BUFFER);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    return previous;
}

static bool fill(struct buffer *buffer, const void *data) {
    glGenBuffers(1, &buffer->name);
    const GLuint previous = bind(buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)buffer->size, data, GL_DYNAMIC_COPY);
    glBindBuffer(GL_COPY_WRITE_BUFFER, previous);
    return !tkr__gl_ran_out(buffer->size) ||
           REJECT(TKR_CODE_OUT_OF_MEMORY, "the driver has no room for %zu bytes", buffer->size);
}

static struct resource *new_buffer(size_t size, const void *data) {
    if (!REQUIRE(size > 0, "the size is 0; give it in bytes") ||
        !(size <= BUFFER_SIZE_LIMIT ||
          REJECT(TKR_CODE_LIMIT, "%zu bytes are more than the limit of 1 GiB", size)))
        return NULL;
    void *zeros = data ? NULL : tkr__allocate(size, 1);
    struct buffer *buffer = data || zeros ? tkr__resource_new(sizeof *buffer, &buffer_class) : NULL;
    if (buffer) {
        buffer->size = size;
        if (!fill(buffer, data ? data : zeros)) {
            tkr__release(&buffer->resource);
            buffer = NULL;
        }
    }
    tkr__free(zeros);
    return (struct resource *)buffer;
}

tkr_buffer tkr_buffer_new_(tkr_site site, size_t size, const void *data) {
    return (tkr_buffer){tkr__publish(ENTER(site) ? new_buffer(size, data) : NULL)};
}

static bool has_range(const struct buffer *buffer, size_t offset, size_t size, const void *data) {
    return buffer && REQUIRE(data || size == 0, "the data is NULL") &&
           REQUIRE(offset <= buffer->size && size <= buffer->size - offset,
                   "%zu bytes from byte %zu go past the end of the buffer, which has %zu", size,
                   offset, buffer->size);
}

bool tkr_buffer_write_(tkr_site site, tkr_buffer handle, size_t offset, size_t size,
                       const void *data) {
    const struct buffer *buffer = ENTER(site) ? tkr__buffer_resolve(handle) : NULL;
    if (!has_range(buffer, offset, size, data))
        return false;
    const GLuint previous = bind(buffer);
    if (size > 0)
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
    glBindBuffer(GL_COPY_WRITE_BUFFER, previous);
    return true;
}

#ifdef __EMSCRIPTEN__

// WebGL 2 has this in place of mapping, but the headers of ES do not declare it.
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);

static bool read_bound(size_t offset, size_t size, void *data) {
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
    return true;
}

#else

static bool read_bound(size_t offset, size_t size, void *data) {
    const void *mapped =
        glMapBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (!mapped)
        return REJECT(TKR_CODE_OUT_OF_MEMORY, "the driver could not hand over %zu bytes", size);
    memcpy(data, mapped, size);
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    return true;
}

#endif

bool tkr_buffer_read_(tkr_site site, tkr_buffer handle, size_t offset, size_t size, void *data) {
    const struct buffer *buffer = ENTER(site) ? tkr__buffer_resolve(handle) : NULL;
    if (!has_range(buffer, offset, size, data))
        return false;
    const GLuint previous = bind(buffer);
    const bool is_read = size == 0 || read_bound(offset, size, data);
    glBindBuffer(GL_COPY_WRITE_BUFFER, previous);
    return is_read;
}

size_t tkr_buffer_get_size_(tkr_site site, tkr_buffer handle) {
    const struct buffer *buffer = ENTER_QUERY(site) ? tkr__buffer_resolve(handle) : NULL;
    return buffer ? buffer->size : 0;
}
