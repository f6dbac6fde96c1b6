// A mock driver, for LD_PRELOAD: Mesa, except that it does not list the unused members of a struct.
//
// Mesa calls every member of a uniform struct active once one of them is used. Other drivers need
// not. Here a member is unused if no shader of the program has its name after a dot, or after
// an opening parenthesis, as a macro's argument is.
#define _GNU_SOURCE // for RTLD_NEXT
#define GL_GLEXT_PROTOTYPES

#include <EGL/egl.h>
#include <GL/glcorearb.h>

#include <ctype.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PROGRAMS = 1 << 16,
    MOST_STAGES = 6,
    NAME_CAPACITY = 1024,
};

// What is listed for a program: Mesa's index of each uniform that is not hidden.
struct listing {
    GLuint *indices;
    GLuint count;
    char *source; // of all its stages
};

typedef void (*gl_function)(void);

static struct listing listings[MOST_PROGRAMS];

static gl_function find_in_mesa(const char *name) {
    gl_function (*find)(const char *) = NULL;
    void *address = dlsym(RTLD_NEXT, "eglGetProcAddress");
    memcpy(&find, &address, sizeof find);
    return find(name);
}

#define MESA(function) ((__typeof__(function) *)find_in_mesa(#function))

// ---- What is unused

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool has_selection(const char *source, const char *member, size_t length) {
    for (const char *mark = strpbrk(source, ".("); mark; mark = strpbrk(mark + 1, ".(")) {
        const char *name = mark + 1 + strspn(mark + 1, " \t\n");
        if (strncmp(name, member, length) == 0 && !is_in_name(name[length]))
            return true;
    }
    return false;
}

static bool is_unused_member(const char *source, const char *name) {
    const char *dot = strrchr(name, '.');
    return source && dot && !has_selection(source, dot + 1, strcspn(dot + 1, "["));
}

static char *copy_sources(GLuint program) {
    GLuint shaders[MOST_STAGES];
    GLsizei count = 0;
    MESA(glGetAttachedShaders)(program, MOST_STAGES, &count, shaders);
    GLint size = 1;
    for (GLsizei i = 0; i < count; i++) {
        GLint length = 0;
        MESA(glGetShaderiv)(shaders[i], GL_SHADER_SOURCE_LENGTH, &length);
        size += length;
    }
    char *source = calloc((size_t)size, 1);
    for (GLsizei i = 0; i < count; i++) {
        const size_t used = strlen(source);
        MESA(glGetShaderSource)(shaders[i], size - (GLint)used, NULL, source + used);
    }
    return source;
}

// The members of a block with a standard layout are active on every driver.
static bool is_hidden(GLuint program, GLuint index, const char *source) {
    char name[NAME_CAPACITY] = "";
    GLint size = 0;
    GLint block = -1;
    GLenum type = 0;
    MESA(glGetActiveUniform)(program, index, sizeof name, NULL, &size, &type, name);
    MESA(glGetActiveUniformsiv)(program, 1, &index, GL_UNIFORM_BLOCK_INDEX, &block);
    return block < 0 && is_unused_member(source, name);
}

static struct listing *listing_of(GLuint program) {
    if (program >= MOST_PROGRAMS)
        abort();
    return &listings[program];
}

// An index that is too large stays too large.
static GLuint index_in_mesa(GLuint program, GLuint index) {
    const struct listing *listing = listing_of(program);
    return index < listing->count ? listing->indices[index] : GL_INVALID_INDEX;
}

static GLuint listed_index(GLuint program, GLuint in_mesa) {
    const struct listing *listing = listing_of(program);
    for (GLuint i = 0; i < listing->count; i++)
        if (listing->indices[i] == in_mesa)
            return i;
    return GL_INVALID_INDEX;
}

// ---- The calls that differ from Mesa's

static void link_program(GLuint program) {
    MESA(glLinkProgram)(program);
    GLint count = 0;
    MESA(glGetProgramiv)(program, GL_ACTIVE_UNIFORMS, &count);
    struct listing *listing = listing_of(program);
    free(listing->indices);
    free(listing->source);
    *listing = (struct listing){.indices = calloc((size_t)count + 1, sizeof(GLuint)),
                                .source = copy_sources(program)};
    for (GLuint i = 0; i < (GLuint)count; i++)
        if (!is_hidden(program, i, listing->source))
            listing->indices[listing->count++] = i;
}

static void get_program(GLuint program, GLenum name, GLint *value) {
    MESA(glGetProgramiv)(program, name, value);
    if (name == GL_ACTIVE_UNIFORMS)
        *value = (GLint)listing_of(program)->count;
}

static void get_uniform(GLuint program, GLuint index, GLsizei capacity, GLsizei *length,
                        GLint *size, GLenum *type, GLchar *name) {
    index = index_in_mesa(program, index);
    MESA(glGetActiveUniform)(program, index, capacity, length, size, type, name);
}

static void get_uniforms(GLuint program, GLsizei count, const GLuint *indices, GLenum name,
                         GLint *values) {
    for (GLsizei i = 0; i < count; i++) {
        const GLuint index = index_in_mesa(program, indices[i]);
        MESA(glGetActiveUniformsiv)(program, 1, &index, name, &values[i]);
    }
}

static void get_block(GLuint program, GLuint block, GLenum name, GLint *values) {
    MESA(glGetActiveUniformBlockiv)(program, block, name, values);
    if (name != GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES)
        return;
    GLint count = 0;
    MESA(glGetActiveUniformBlockiv)(program, block, GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++)
        values[i] = (GLint)listed_index(program, (GLuint)values[i]);
}

static GLint get_location(GLuint program, const GLchar *name) {
    const GLint location = MESA(glGetUniformLocation)(program, name);
    return is_unused_member(listing_of(program)->source, name) ? -1 : location;
}

gl_function eglGetProcAddress(const char *procname) {
    static const struct {
        const char *name;
        gl_function function;
    } mocks[] = {
        {"glLinkProgram", (gl_function)link_program},
        {"glGetProgramiv", (gl_function)get_program},
        {"glGetActiveUniform", (gl_function)get_uniform},
        {"glGetActiveUniformsiv", (gl_function)get_uniforms},
        {"glGetActiveUniformBlockiv", (gl_function)get_block},
        {"glGetUniformLocation", (gl_function)get_location},
    };
    for (size_t i = 0; i < sizeof mocks / sizeof *mocks; i++)
        if (strcmp(procname, mocks[i].name) == 0)
            return mocks[i].function;
    return find_in_mesa(procname);
}
