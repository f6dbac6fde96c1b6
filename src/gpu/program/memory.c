// Reflects the memory that a program reads and writes: storage blocks, images and its capture.
// Each becomes a uniform whose value is a buffer or a texture, so providers supply it by name.
#include "base/message.h"
#include "gpu/device/feature.h"
#include "gpu/program/build.h"

#include <stdio.h>
#include <stdlib.h>

// ---- What the driver must have

bool tkr__build_check_features(const struct build *build) {
    static const tkr_feature needs[STAGE_COUNT] = {
        [STAGE_TESS_CONTROL] = TKR_FEATURE_TESSELLATION,
        [STAGE_TESS_EVALUATION] = TKR_FEATURE_TESSELLATION,
        [STAGE_GEOMETRY] = TKR_FEATURE_GEOMETRY_SHADERS,
        [STAGE_COMPUTE] = TKR_FEATURE_COMPUTE_SHADERS,
    };
    const struct shaders *shaders = build->shaders;
    const char *name = build->interface->name;
    for (enum stage stage = PAIR_COUNT; stage < STAGE_COUNT; stage++)
        if (shaders_have(shaders, stage) &&
            !tkr__feature_require(needs[stage], name, shaders->texts[stage]))
            return false;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const char *text = shaders->texts[stage];
        if ((shaders->uses_storage[stage] &&
             !tkr__feature_require(TKR_FEATURE_STORAGE_BLOCKS, name, text)) ||
            (shaders->uses_images[stage] && !tkr__feature_require(TKR_FEATURE_IMAGES, name, text)))
            return false;
    }
    return true;
}

// ---- Buffers as uniforms

static bool add_buffer_uniform(struct build *build, const char *name, uint32_t length,
                               bool is_array) {
    const struct uniform uniform = {.shader_name = name,
                                    .file = build->interface->name,
                                    .type = tkr__buffer_type(),
                                    .length = length,
                                    .declared_length = length,
                                    .is_array = is_array,
                                    .is_referenced = true};
    const symbol meaning = tkr__build_resolve_alias(build, name);
    return meaning && tkr__interface_add(build->interface, uniform, meaning) &&
           ARRAY_PUSH(&build->bindings, (struct binding){.block = NO_BLOCK});
}

static size_t place_of(const struct build *build, const char *name) {
    return (size_t)(tkr__interface_find(build->interface, name) - build->interface->uniforms.items);
}

// Cuts off a final "[0]", with which drivers mark an array.
static bool add_variable(struct build *build, char *name, GLenum code,
                         tkr_buffer_variable_info info) {
    char *mark = strrchr(name, '[');
    if (mark && strcmp(mark, "[0]") == 0)
        *mark = '\0';
    const struct glsl_type *type = tkr__type_by_code(code);
    info.name = tkr__intern(name);
    info.type = type ? tkr__describe_type(type) : (tkr_type){.name = "?"};
    return info.name && info.buffer_name && ARRAY_PUSH(&build->buffer_variables, info);
}

// ---- Storage blocks

static GLint resource_count(const struct build *build, GLenum list) {
    GLint count = 0;
    tkr__newer_gl.get_program_interface(build->plain.name, list, GL4_ACTIVE_RESOURCES, &count);
    return count;
}

static GLint resource_integer(const struct build *build, GLenum list, GLint index, GLenum name) {
    GLint value = 0;
    tkr__newer_gl.get_resource(build->plain.name, list, (GLuint)index, 1, &name, 1, NULL, &value);
    return value;
}

// "Layers[2]" is element 2 of the array of blocks that is declared as "Layers".
struct storage_name {
    char stem[GL_NAME_CAPACITY];
    bool is_element;
    uint32_t element;
};

static struct storage_name block_name(const struct build *build, GLint index) {
    struct storage_name name = {""};
    tkr__newer_gl.get_resource_name(build->plain.name, GL4_SHADER_STORAGE_BLOCK, (GLuint)index,
                                    sizeof name.stem, NULL, name.stem);
    char *bracket = strrchr(name.stem, '[');
    if (bracket) {
        name.is_element = true;
        name.element = (uint32_t)strtoul(bracket + 1, NULL, 10);
        *bracket = '\0';
    }
    return name;
}

static uint32_t count_elements(const struct build *build, const char *stem) {
    uint32_t length = 1;
    for (GLint i = resource_count(build, GL4_SHADER_STORAGE_BLOCK); i-- > 0;) {
        const struct storage_name name = block_name(build, i);
        if (strcmp(name.stem, stem) == 0 && name.element >= length)
            length = name.element + 1;
    }
    return length;
}

static GLuint stated_binding(const struct build *build, GLint block) {
    return (GLuint)resource_integer(build, GL4_SHADER_STORAGE_BLOCK, block, GL4_BUFFER_BINDING);
}

// Blocks that state no binding point all have 0. Otherwise the shader's own stay, for raw GL.
static bool shares_binding(const struct build *build, GLint count) {
    for (GLint i = 0; i < count; i++)
        for (GLint j = 0; j < i; j++)
            if (stated_binding(build, i) == stated_binding(build, j))
                return true;
    return false;
}

static bool add_storage_block(struct build *build, GLint index) {
    const struct storage_name name = block_name(build, index);
    if (!tkr__interface_find(build->interface, name.stem) &&
        !add_buffer_uniform(build, name.stem, count_elements(build, name.stem), name.is_element))
        return false;
    if (build->has_own_bindings)
        tkr__newer_gl.storage_block_binding(build->plain.name, (GLuint)index, (GLuint)index);
    const struct memory_binding binding = {
        .use = MEMORY_STORAGE,
        .uniform = place_of(build, name.stem),
        .element = name.element,
        .point = stated_binding(build, index),
        .least_size =
            (size_t)resource_integer(build, GL4_SHADER_STORAGE_BLOCK, index, GL4_BUFFER_DATA_SIZE),
    };
    return ARRAY_PUSH(&build->memory, binding);
}

static bool add_storage_variable(struct build *build, GLint index) {
    const GLenum list = GL4_BUFFER_VARIABLE;
    char name[GL_NAME_CAPACITY] = "";
    tkr__newer_gl.get_resource_name(build->plain.name, list, (GLuint)index, sizeof name, NULL,
                                    name);
    const GLint outer_stride = resource_integer(build, list, index, GL4_TOP_LEVEL_ARRAY_STRIDE);
    const tkr_buffer_variable_info info = {
        .buffer_name = tkr__intern(
            block_name(build, resource_integer(build, list, index, GL4_BLOCK_INDEX)).stem),
        .length = (size_t)resource_integer(build, list, index, GL4_ARRAY_SIZE),
        .offset = (size_t)resource_integer(build, list, index, GL4_OFFSET),
        .stride = (size_t)(outer_stride ? outer_stride
                                        : resource_integer(build, list, index, GL4_ARRAY_STRIDE)),
    };
    return add_variable(build, name, (GLenum)resource_integer(build, list, index, GL4_TYPE), info);
}

static bool add_storage(struct build *build) {
    const GLint count = resource_count(build, GL4_SHADER_STORAGE_BLOCK);
    build->has_own_bindings = shares_binding(build, count);
    if (build->has_own_bindings && tkr__device.is_es) {
        tkr__error(TKR_CODE_UNSUPPORTED,
                   "two storage blocks of %s share a binding point, which OpenGL ES cannot change; "
                   "give each its own, as in \"layout(std430, binding = 1)\"",
                   build->interface->name);
        return false;
    }
    bool ok = true;
    for (GLint i = 0; ok && i < count; i++)
        ok = add_storage_block(build, i);
    for (GLint i = 0; ok && i < resource_count(build, GL4_BUFFER_VARIABLE); i++)
        ok = add_storage_variable(build, i);
    return ok;
}

// ---- The capture

static bool add_capture(struct build *build) {
    const char *buffer_name = build->shaders->capture.name;
    if (tkr__interface_find(build->interface, buffer_name)) {
        tkr__error(TKR_CODE_SHADER_DIRECTIVE,
                   "%s has both a capture and a uniform called \"%s\"; rename one",
                   build->interface->name, buffer_name);
        return false;
    }
    const size_t first = build->buffer_variables.count;
    size_t offset = 0;
    for (GLuint i = 0; i < build->shaders->capture.outputs.count; i++) {
        char name[GL_NAME_CAPACITY] = "";
        GLsizei length = 0;
        GLenum code = 0;
        glGetTransformFeedbackVarying(build->plain.name, i, sizeof name, NULL, &length, &code,
                                      name);
        const struct glsl_type *type = tkr__type_by_code(code);
        if (!type)
            return REJECT(TKR_CODE_UNSUPPORTED,
                          "the captured output \"%s\" (%s) has a type that "
                          "GLSL 3.30 lacks; use another",
                          name, build->interface->name);
        const tkr_buffer_variable_info info = {tkr__intern(buffer_name), .length = (size_t)length,
                                               .offset = offset};
        if (!add_variable(build, name, code, info))
            return false;
        offset += (size_t)length * tkr__type_words(type) * sizeof(union word);
    }
    for (size_t i = first; i < build->buffer_variables.count; i++)
        build->buffer_variables.items[i].stride = offset;
    const struct memory_binding binding = {MEMORY_CAPTURE, build->interface->active_count,
                                           .least_size = offset};
    return add_buffer_uniform(build, buffer_name, 1, false) && ARRAY_PUSH(&build->memory, binding);
}

// ---- Images

static bool add_images(struct build *build) {
    GLuint unit = 0;
    for (size_t i = 0; i < build->interface->active_count; i++) {
        const struct uniform *uniform = &build->interface->uniforms.items[i];
        for (uint32_t element = 0; uniform->type->is_image && element < uniform->length;
             element++) {
            char name[GL_NAME_CAPACITY + 16];
            snprintf(name, sizeof name, uniform->is_array ? "%s[%u]" : "%s", uniform->shader_name,
                     (unsigned)element);
            const struct memory_binding binding = {
                MEMORY_IMAGE,
                i,
                element,
                unit++,
                .location = glGetUniformLocation(build->plain.name, name),
                .format = tkr__shaders_image_format(build->shaders, uniform->shader_name)};
            if (!ARRAY_PUSH(&build->memory, binding))
                return false;
        }
    }
    // An image that only an #ifdef declares has not been asked about yet.
    return unit == 0 ||
           (tkr__feature_require(TKR_FEATURE_IMAGES, build->interface->name, "#extension") &&
            (unit <= (GLuint)tkr__gl_integer(GL4_MAX_IMAGE_UNITS) ||
             REJECT(TKR_CODE_LIMIT, "%s has more images than the driver has units; remove some",
                    build->interface->name)));
}

static bool has_storage(const struct shaders *shaders) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (shaders->uses_storage[stage])
            return true;
    return shaders->may_use_storage && tkr__feature_is_supported(TKR_FEATURE_STORAGE_BLOCKS);
}

bool tkr__build_reflect_memory(struct build *build) {
    return add_images(build) && (!has_storage(build->shaders) || add_storage(build)) &&
           (!build->shaders->capture.name || add_capture(build));
}
