// What only drivers beyond OpenGL 3.3 and OpenGL ES 3.0 can do, and the GL functions for it. The
// generated loader stops at those versions, so the names that it lacks are here.
#ifndef TUKOR_GPU_DEVICE_FEATURE_H
#define TUKOR_GPU_DEVICE_FEATURE_H

#include "gpu/device/device.h"

#include <tukor/program.h>

#ifdef __EMSCRIPTEN__
#define GL_CALL_TYPE
#else
#define GL_CALL_TYPE GLAD_API_PTR
#endif

// OpenGL's own numbers, under names that cannot clash with a header that has them.
enum {
    GL4_LINES_ADJACENCY = 0x000A,
    GL4_LINE_STRIP_ADJACENCY = 0x000B,
    GL4_TRIANGLES_ADJACENCY = 0x000C,
    GL4_TRIANGLE_STRIP_ADJACENCY = 0x000D,
    GL4_PATCHES = 0x000E,
    GL4_READ_WRITE = 0x88BA,
    GL4_GEOMETRY_INPUT_TYPE = 0x8917,
    GL4_GEOMETRY_OUTPUT_TYPE = 0x8918,
    GL4_GEOMETRY_SHADER = 0x8DD9,
    GL4_PATCH_VERTICES = 0x8E72,
    GL4_TESS_GEN_MODE = 0x8E76,
    GL4_TESS_GEN_POINT_MODE = 0x8E79,
    GL4_ISOLINES = 0x8E7A,
    GL4_TESS_EVALUATION_SHADER = 0x8E87,
    GL4_TESS_CONTROL_SHADER = 0x8E88,
    GL4_MAX_IMAGE_UNITS = 0x8F38,
    GL4_SHADER_STORAGE_BUFFER = 0x90D2,
    GL4_SHADER_STORAGE_BUFFER_BINDING = 0x90D3,
    GL4_COMPUTE_SHADER = 0x91B9,
    GL4_MAX_COMPUTE_WORK_GROUP_COUNT = 0x91BE,
    GL4_BUFFER_VARIABLE = 0x92E5,
    GL4_SHADER_STORAGE_BLOCK = 0x92E6,
    GL4_ACTIVE_RESOURCES = 0x92F5,
    GL4_TYPE = 0x92FA,
    GL4_ARRAY_SIZE = 0x92FB,
    GL4_OFFSET = 0x92FC,
    GL4_BLOCK_INDEX = 0x92FD,
    GL4_ARRAY_STRIDE = 0x92FE,
    GL4_BUFFER_BINDING = 0x9302,
    GL4_BUFFER_DATA_SIZE = 0x9303,
    GL4_TOP_LEVEL_ARRAY_STRIDE = 0x930D,
};

// Each may be called only if the driver has the feature that it belongs to.
struct newer_gl {
    void(GL_CALL_TYPE *patch_parameter)(GLenum name, GLint value);
    void(GL_CALL_TYPE *dispatch_compute)(GLuint x, GLuint y, GLuint z);
    void(GL_CALL_TYPE *memory_barrier)(GLbitfield barriers);
    void(GL_CALL_TYPE *bind_image_texture)(GLuint unit, GLuint texture, GLint level,
                                           GLboolean is_layered, GLint layer, GLenum access,
                                           GLenum format);
    void(GL_CALL_TYPE *get_program_interface)(GLuint program, GLenum list, GLenum name,
                                              GLint *value);
    void(GL_CALL_TYPE *get_resource_name)(GLuint program, GLenum list, GLuint index,
                                          GLsizei capacity, GLsizei *length, GLchar *name);
    void(GL_CALL_TYPE *get_resource)(GLuint program, GLenum list, GLuint index, GLsizei count,
                                     const GLenum *names, GLsizei capacity, GLsizei *length,
                                     GLint *values);
    // Only on the desktop.
    void(GL_CALL_TYPE *storage_block_binding)(GLuint program, GLuint block, GLuint binding);

    bool
        cannot_capture; // Mesa's null driver, which draws nothing anyway, crashes if it is asked to
};
extern struct newer_gl tkr__newer_gl;

// For tkr__device_open, once it knows the context's version.
void tkr__features_open(tkr_gl_loader loader, bool (*has_extension)(const char *name));

bool tkr__feature_is_supported(tkr_feature feature);

// Says, if so, that `user` needs a feature which the driver lacks. `text` is the shader that needs
// it, or NULL; one with an #extension line may get by on an older version.
bool tkr__feature_require(tkr_feature feature, const char *user, const char *text);

#endif
