// Binds a program's memory around one draw or dispatch, and checks what its stages are given.
#include "gpu/draw/stages.h"

#include "base/message.h"
#include "gpu/buffer/buffer.h"
#include "gpu/device/feature.h"
#include "gpu/device/gl_cache.h"
#include "gpu/device/gl_state.h"
#include "gpu/texture/storage.h"

#include <ctype.h>

// ---- Memory

void tkr__stages_commit(struct build *build, const struct plan *plan, struct chain chain) {
    ARRAY_EACH (struct memory_binding, binding, &build->memory) {
        tkr__plan_resolve(plan, binding->uniform, chain, build->scratch);
        binding->value =
            tkr__words_texture(build->scratch + (size_t)binding->element * TEXTURE_WORDS);
    }
}

static const struct uniform *uniform_of(const struct build *build,
                                        const struct memory_binding *binding) {
    return &build->interface->uniforms.items[binding->uniform];
}

// A program may bind a storage block's buffer with raw GL, and set none.
static bool is_bound_by_application(const struct memory_binding *binding) {
    GLint name = 0;
    if (binding->use == MEMORY_STORAGE && !tkr__state.caches_gl)
        glGetIntegeri_v(GL4_SHADER_STORAGE_BUFFER_BINDING, binding->point, &name);
    return name != 0;
}

// GLSL calls TKR_FORMAT_RGBA8 "rgba8".
static bool is_called(const struct format *format, const char *glsl_name) {
    const char *name = format->name + strlen("TKR_FORMAT_");
    while (*name && tolower((unsigned char)*name) == *glsl_name) {
        name++;
        glsl_name++;
    }
    return !*name && !*glsl_name;
}

static bool check_image(const struct build *build, const struct memory_binding *binding) {
    const struct texture *texture = (const struct texture *)binding->value;
    const struct format *format = texture->format;
    const char *name = uniform_of(build, binding)->shader_name;
    if (texture->resource.failed)
        return false; // it has had its message
    if (texture->is_drawn_into)
        return REJECT(TKR_CODE_FEEDBACK_LOOP,
                      "the image \"%s\" is a texture of the target that is being drawn into", name);
    if (format->layout == GL_RGB || format->id == TKR_FORMAT_SRGBA8)
        return REJECT(TKR_CODE_WRONG_TYPE,
                      "the image \"%s\" was given a texture of %s, which no image can have; use "
                      "one such as TKR_FORMAT_RGBA8",
                      name, format->name);
    return !binding->format || is_called(format, binding->format) ||
           REJECT(TKR_CODE_WRONG_TYPE,
                  "%s declares the image \"%s\" as %s, but its texture has %s; make them the same",
                  build->interface->name, name, binding->format, format->name);
}

static bool check_binding(const struct build *build, const struct memory_binding *binding) {
    static const char *const uses[] = {
        [MEMORY_STORAGE] = "storage block", [MEMORY_IMAGE] = "image", [MEMORY_CAPTURE] = "capture"};
    const struct uniform *uniform = uniform_of(build, binding);
    if (!binding->value)
        return is_bound_by_application(binding) ||
               REJECT(TKR_CODE_NO_PROVIDER,
                      "the %s \"%s\" of %s has no %s, so the program does not run; give it one "
                      "with tkr_set(%s, \"%s\", ...)",
                      uses[binding->use], uniform->shader_name, build->interface->name,
                      binding->use == MEMORY_IMAGE ? "texture" : "buffer", uniform->struct_name,
                      uniform->member);
    if (binding->use == MEMORY_IMAGE)
        return check_image(build, binding);
    const size_t size = ((const struct buffer *)binding->value)->size;
    return size >= binding->least_size ||
           REJECT(TKR_CODE_WRONG_TYPE,
                  "the %s \"%s\" needs at least %zu bytes, but its buffer has %zu",
                  uses[binding->use], uniform->shader_name, binding->least_size, size);
}

static bool check_memory(const struct build *build) {
    ARRAY_EACH (const struct memory_binding, binding, &build->memory)
        if (!check_binding(build, binding))
            return false;
    return true;
}

static void bind_image(const struct memory_binding *binding, bool on) {
    struct texture *texture = (struct texture *)binding->value;
    glUniform1i(binding->location, (GLint)binding->point);
    tkr__newer_gl.bind_image_texture(binding->point, on ? texture->name : 0, 0, GL_TRUE, 0,
                                     GL4_READ_WRITE, texture->format->internal);
    texture->mipmaps_are_stale = true;
}

// Nothing stays bound, so no later program can use memory that it was not given.
static void bind_memory(const struct build *build, bool on) {
    ARRAY_EACH (const struct memory_binding, binding, &build->memory) {
        if (binding->use == MEMORY_IMAGE)
            bind_image(binding, on);
        else if (binding->value)
            glBindBufferBase(binding->use == MEMORY_STORAGE ? GL4_SHADER_STORAGE_BUFFER
                                                            : GL_TRANSFORM_FEEDBACK_BUFFER,
                             binding->point,
                             on ? ((const struct buffer *)binding->value)->name : 0);
    }
}

// What was written may next be drawn, sampled, read back or written again, so every kind of access
// waits for it. GL itself orders what follows a capture.
static void finish_with_memory(const struct build *build) {
    bind_memory(build, false);
    if (build->shaders->writes_memory && build->memory.count > 0 &&
        build->memory.items[0].use != MEMORY_CAPTURE)
        tkr__newer_gl.memory_barrier(0xFFFFFFFFU);
}

// ---- Primitives

// A strip, a loop or a fan is a run of the primitives that this gives.
static GLenum basic_mode(GLenum mode) {
    switch (mode) {
    case GL_LINE_STRIP:
    case GL_LINE_LOOP:
        return GL_LINES;
    case GL_TRIANGLE_STRIP:
    case GL_TRIANGLE_FAN:
        return GL_TRIANGLES;
    case GL4_LINE_STRIP_ADJACENCY:
        return GL4_LINES_ADJACENCY;
    case GL4_TRIANGLE_STRIP_ADJACENCY:
        return GL4_TRIANGLES_ADJACENCY;
    default:
        return mode;
    }
}

// Each is named as a geometry shader's layout names it.
static const struct basic_primitive {
    GLenum mode;
    const char *name;
    int vertices;
    GLenum captured_as;
} basic_primitives[] = {
    {GL_POINTS, "points", 1, GL_POINTS},
    {GL_LINES, "lines", 2, GL_LINES},
    {GL_TRIANGLES, "triangles", 3, GL_TRIANGLES},
    {GL4_LINES_ADJACENCY, "lines_adjacency", 4, GL_LINES},
    {GL4_TRIANGLES_ADJACENCY, "triangles_adjacency", 6, GL_TRIANGLES},
    {GL4_PATCHES, "patches", 0, GL_POINTS},
};

static const struct basic_primitive *primitive_of(GLenum mode) {
    const struct basic_primitive *primitive = basic_primitives;
    while (primitive->mode != basic_mode(mode) && primitive->mode != GL4_PATCHES)
        primitive++;
    return primitive;
}

// What the stage after tessellation, if there is any, is given.
static GLenum tessellated_mode(const struct build *build, const struct geometry *geometry) {
    return shaders_have(build->shaders, STAGE_TESS_EVALUATION) ? build->tessellated_mode
                                                               : geometry->mode;
}

static bool check_primitives(const struct build *build, const struct geometry *geometry) {
    const char *name = build->interface->name;
    const bool tessellates = shaders_have(build->shaders, STAGE_TESS_EVALUATION);
    if (shaders_have(build->shaders, STAGE_COMPUTE))
        return REJECT(TKR_CODE_BAD_COMPONENT,
                      "%s is a compute shader, which cannot draw; run it with tkr_dispatch", name);
    if (geometry->callback)
        return !build->shaders->capture.name ||
               REJECT(TKR_CODE_BAD_GEOMETRY, "%s cannot capture what a callback draws", name);
    if (!tessellates && geometry->mode == GL4_PATCHES)
        return REJECT(TKR_CODE_BAD_GEOMETRY,
                      "the geometry is made of patches, but %s has no tessellation shaders", name);
    if (tessellates && basic_mode(geometry->mode) != geometry->mode)
        return REJECT(TKR_CODE_BAD_GEOMETRY,
                      "%s cannot tessellate a strip, a loop or a fan; give it separate triangles, "
                      "lines or patches",
                      name);
    const GLenum given = basic_mode(tessellated_mode(build, geometry));
    return !shaders_have(build->shaders, STAGE_GEOMETRY) || given == build->geometry_input ||
           REJECT(TKR_CODE_BAD_GEOMETRY,
                  "the geometry shader of %s takes %s, but it is given %s; change the one or the "
                  "other",
                  name, primitive_of(build->geometry_input)->name, primitive_of(given)->name);
}

// ---- Capturing

static size_t count_captured_vertices(const struct geometry *geometry) {
    const size_t count = (size_t)geometry->element_count;
    const struct basic_primitive *basic = primitive_of(geometry->mode);
    const size_t taken = (size_t)basic->vertices;
    const size_t given = (size_t)primitive_of(basic->captured_as)->vertices;
    if (count < taken)
        return 0;
    if (geometry->mode == basic->mode)
        return count / taken * given;
    if (geometry->mode == GL4_TRIANGLE_STRIP_ADJACENCY)
        return (count - 4) / 2 * given;
    return (geometry->mode == GL_LINE_LOOP ? count : count - taken + 1) * given;
}

static bool check_capture(const struct build *build, const struct geometry *geometry) {
    const struct memory_binding *binding = &build->memory.items[build->memory.count - 1];
    const struct buffer *buffer = (const struct buffer *)binding->value;
    const char *name = build->shaders->capture.name;
    ASSERT(binding->use == MEMORY_CAPTURE && buffer);
    ARRAY_EACH (const struct attribute, attribute, &geometry->attributes)
        if (attribute->source == buffer)
            return REJECT(TKR_CODE_FEEDBACK_LOOP,
                          "the capture \"%s\" would write the buffer that \"%s\" is read from; "
                          "take turns between two buffers",
                          name, attribute->name);
    if (tkr__shaders_make_vertices(build->shaders))
        return true; // only the GPU knows how many
    if (tkr__device.is_es && (geometry->index_type || geometry->mode != basic_mode(geometry->mode)))
        return REJECT(TKR_CODE_UNSUPPORTED,
                      "OpenGL ES and WebGL capture only separate points, lines or triangles, with "
                      "no indices");
    const uint64_t vertices =
        (uint64_t)count_captured_vertices(geometry) * geometry->instance_count;
    return vertices <= buffer->size / binding->least_size ||
           REJECT(TKR_CODE_WRONG_TYPE,
                  "the capture \"%s\" writes %.0f vertices of %zu bytes, but its buffer has only "
                  "%zu bytes",
                  name, (double)vertices, binding->least_size, buffer->size);
}

static void begin_capture(const struct build *build, const struct geometry *geometry) {
    const GLenum mode = shaders_have(build->shaders, STAGE_GEOMETRY)
                            ? build->geometry_output
                            : tessellated_mode(build, geometry);
    glBindBuffer(GL_ARRAY_BUFFER, 0); // WebGL refuses a buffer that is bound anywhere else
    glBeginTransformFeedback(primitive_of(mode)->captured_as);
}

// ---- Running

// Separate triangles, lines and points are tessellated as patches of their own size.
static void draw_geometry(const struct build *build, const struct geometry *geometry,
                          size_t instances) {
    struct geometry drawn = *geometry;
    if (shaders_have(build->shaders, STAGE_TESS_EVALUATION) && !geometry->callback) {
        const int size =
            geometry->patch_size ? geometry->patch_size : primitive_of(drawn.mode)->vertices;
        tkr__newer_gl.patch_parameter(GL4_PATCH_VERTICES, size);
        drawn.mode = GL4_PATCHES;
    }
#ifdef GL_PROGRAM_POINT_SIZE
    if (tkr__shaders_make_vertices(build->shaders) && !tkr__device.is_es)
        glEnable(GL_PROGRAM_POINT_SIZE); // they may be points, whatever the geometry has
#endif
    if (instances != geometry->instance_count)
        tkr__geometry_draw_instanced(&drawn, instances);
    else
        tkr__geometry_draw(&drawn);
}

void tkr__stages_draw(const struct build *build, const struct geometry *geometry,
                      size_t instances) {
    const bool captures = build->shaders->capture.name && !build->is_replayed;
    if (!check_primitives(build, geometry) || !check_memory(build) ||
        (captures && !check_capture(build, geometry)))
        return;
    const bool only_captures = build->shaders->only_captures;
    const bool was_discarding = only_captures && tkr__gl_switch(GL_RASTERIZER_DISCARD, true);
    bind_memory(build, true);
    const bool is_capturing = captures && !tkr__newer_gl.cannot_capture;
    if (is_capturing)
        begin_capture(build, geometry);
    draw_geometry(build, geometry, instances);
    if (is_capturing)
        glEndTransformFeedback();
    finish_with_memory(build);
    if (only_captures)
        tkr__gl_switch(GL_RASTERIZER_DISCARD, was_discarding);
}

bool tkr__stages_dispatch(const struct build *build, const int groups[3]) {
    enum {
        GUARANTEED_GROUPS = 65535
    };
    for (GLuint axis = 0; axis < 3; axis++) {
        GLint limit = GUARANTEED_GROUPS;
        if (groups[axis] > limit)
            glGetIntegeri_v(GL4_MAX_COMPUTE_WORK_GROUP_COUNT, axis, &limit);
        if (groups[axis] > limit)
            return REJECT(TKR_CODE_LIMIT, "%d work groups along %c are more than the driver's %d",
                          groups[axis], "xyz"[axis], limit);
    }
    if (!check_memory(build))
        return false;
    bind_memory(build, true);
    tkr__newer_gl.dispatch_compute((GLuint)groups[0], (GLuint)groups[1], (GLuint)groups[2]);
    finish_with_memory(build);
    return true;
}
