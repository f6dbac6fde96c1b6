// Counts the objects of the current GL context.
#include "support/gl_objects.h"

#include "base/array.h"

#include <tukor/gl.h>

enum {
    LONGEST_GAP_IN_NAMES = 256
};

struct object_kind {
    const char *name;
    PFNGLISBUFFERPROC exists;
    PFNGLGENBUFFERSPROC generate;
    PFNGLDELETEBUFFERSPROC delete;
};

// Shaders and programs share their names.
static GLboolean GLAD_API_PTR is_shader_or_program(GLuint name) {
    return glIsShader(name) || glIsProgram(name);
}

static void GLAD_API_PTR generate_program(GLsizei count, GLuint *name) {
    (void)count;
    *name = glCreateProgram();
}

static void GLAD_API_PTR delete_program(GLsizei count, const GLuint *name) {
    (void)count;
    glDeleteProgram(*name);
}

// GL cannot list its objects, but it names them from 1 upwards, so a new name shows how far to ask.
static size_t count_kind(const struct object_kind *kind) {
    GLuint last = 0;
    kind->generate(1, &last);
    kind->delete (1, &last);
    size_t count = 0;
    for (GLuint name = 1; name < last + LONGEST_GAP_IN_NAMES; name++)
        if (kind->exists(name)) {
            count++;
            last = name > last ? name : last;
        }
    return count;
}

size_t count_named_gl_objects(const char **example) {
    const struct object_kind kinds[] = {
        {"buffer", glIsBuffer, glGenBuffers, glDeleteBuffers},
        {"texture", glIsTexture, glGenTextures, glDeleteTextures},
        {"shader or program", is_shader_or_program, generate_program, delete_program},
        {"vertex array", glIsVertexArray, glGenVertexArrays, glDeleteVertexArrays},
        {"framebuffer", glIsFramebuffer, glGenFramebuffers, glDeleteFramebuffers},
        {"renderbuffer", glIsRenderbuffer, glGenRenderbuffers, glDeleteRenderbuffers},
        {"sampler", glIsSampler, glGenSamplers, glDeleteSamplers},
        {"query", glIsQuery, glGenQueries, glDeleteQueries},
    };
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const size_t count = count_kind(&kinds[i]);
        if (count > 0)
            *example = kinds[i].name;
        total += count;
    }
    return total;
}
