// Asks the driver which uniforms a program has, and adds what only the source can tell.
#include "gpu/program/build.h"

#include "base/message.h"

#include <stdio.h>

enum {
    LONGEST_DECLARED_ARRAY = 1 << 16 // an unused array can be of any size
};

struct reflection {
    struct build *build;
    GLuint program;
    bool *is_active; // for each declared uniform
    unsigned next_unit;
};

// One entry of glGetActiveUniform.
struct active {
    char name[GL_NAME_CAPACITY];
    GLint length;
    GLenum code;
    bool is_array;
};

static struct active query(GLuint program, GLuint index) {
    struct active active = {.name = ""};
    glGetActiveUniform(program, index, sizeof active.name, NULL, &active.length, &active.code,
                       active.name);
    // Drivers mark an array with a final "[0]".
    char *mark = strrchr(active.name, '[');
    active.is_array = mark && strcmp(mark, "[0]") == 0;
    if (active.is_array)
        *mark = '\0';
    active.is_array |= active.length > 1;
    return active;
}

static GLint property(GLuint program, GLuint index, GLenum name) {
    GLint value = 0;
    glGetActiveUniformsiv(program, 1, &index, name, &value);
    return value;
}

// "Lights[1]" is an element of the block that is declared as "Lights".
static size_t block_stem(const char *block) {
    return strcspn(block, "[");
}

static bool is_same_block(const char *declared, const char *block) {
    if (!declared || !block)
        return declared == block;
    return strlen(declared) == block_stem(block) &&
           strncmp(declared, block, block_stem(block)) == 0;
}

static const struct declared_uniform *claim_declaration(struct reflection *reflection,
                                                        const char *block, const char *name) {
    const struct shaders *shaders = reflection->build->shaders;
    for (size_t i = 0; i < shaders->uniforms.count; i++) {
        const struct declared_uniform *declared = &shaders->uniforms.items[i];
        if (strcmp(declared->name, name) == 0 && is_same_block(declared->block, block)) {
            reflection->is_active[i] = true;
            return declared;
        }
    }
    return NULL;
}

static void add_source_facts(struct uniform *uniform, const struct shaders *shaders,
                             const struct declared_uniform *declared) {
    const struct derived_uniform *derived = tkr__shaders_derived(shaders, uniform->shader_name);
    uniform->line = declared->line;
    uniform->reaches_position = declared->reaches_position;
    uniform->has_default =
        declared->has_initialiser || tkr__shaders_default(shaders, uniform->shader_name);
    uniform->has_common_name =
        !shaders->has_common_names && tkr__is_common_uniform(declared->name, uniform->type);
    uniform->is_derived = derived != NULL;
    uniform->needs_object = derived && derived->needs_object;
    uniform->needs_camera = derived && derived->needs_camera;
    uniform->is_operand = tkr__is_operand(uniform->shader_name);
}

// `uniform` comes with what the driver said, and `declared` may be NULL.
static struct uniform *add_uniform(struct build *build, struct uniform uniform, const char *block,
                                   const struct declared_uniform *declared) {
    char name[2 * GL_NAME_CAPACITY];
    snprintf(name, sizeof name, "%s%s%s", block ? block : "", block ? "." : "",
             uniform.shader_name);
    uniform.shader_name = name;
    uniform.is_in_block = block != NULL;
    uniform.file = declared ? declared->file : build->interface->name;
    uniform.is_referenced = !declared || declared->is_referenced;
    if (declared && declared->length <= LONGEST_DECLARED_ARRAY)
        uniform.declared_length = declared->length;
    if (declared)
        add_source_facts(&uniform, build->shaders, declared);
    const symbol meaning = tkr__build_resolve_alias(build, name);
    struct uniform *added = meaning ? tkr__interface_add(build->interface, uniform, meaning) : NULL;
    if (added && !added->is_array && !added->has_default &&
        strcmp(added->struct_name, "material") == 0)
        added->synonym = tkr__common_member(build->shaders, added->member, added->type);
    return added;
}

// ---- Initialisers

static void read_element(GLuint program, const struct uniform *uniform, uint32_t element,
                         union word *value) {
    char name[GL_NAME_CAPACITY + 16];
    if (uniform->is_array)
        snprintf(name, sizeof name, "%s[%u]", uniform->shader_name, (unsigned)element);
    else
        snprintf(name, sizeof name, "%s", uniform->shader_name);
    const GLint location = glGetUniformLocation(program, name);
    if (location < 0)
        return;
    if (uniform->type->scalar == SCALAR_FLOAT)
        glGetUniformfv(program, location, &value->as_float);
    else if (uniform->type->scalar == SCALAR_UINT)
        glGetUniformuiv(program, location, &value->as_uint);
    else
        glGetUniformiv(program, location, &value->as_int);
}

static void read_initialiser(const struct reflection *reflection, struct uniform *uniform) {
    const struct glsl_type *type = uniform->type;
    // The upload will transpose it, and the shader must get back what it wrote.
    const bool transposes = reflection->build->row_vectors && type->columns == type->rows;
    for (uint32_t element = 0; element < uniform->length; element++) {
        union word *value = uniform->defaults + element * tkr__type_words(type);
        union word read[16];
        memcpy(read, value, tkr__type_words(type) * sizeof *value);
        read_element(reflection->program, uniform, element, read);
        for (unsigned i = 0; i < tkr__type_words(type); i++)
            value[i] = read[transposes ? i % type->rows * type->rows + i / type->rows : i];
    }
}

static void apply_stated_default(const struct shaders *shaders, struct uniform *uniform) {
    const struct stated_default *stated = tkr__shaders_default(shaders, uniform->shader_name);
    for (uint32_t element = 0; stated && element < uniform->length; element++)
        for (unsigned i = 0; i < stated->count && i < uniform->type->rows; i++)
            uniform->defaults[element * uniform->type->rows + i].as_float = stated->numbers[i];
}

// ---- Active uniforms

static bool add_active(struct reflection *reflection, const struct active *active,
                       const char *block, struct binding binding) {
    struct build *build = reflection->build;
    const char *name = active->name;
    // A block with an instance name has its own name in front of its members'.
    if (block && strncmp(name, block, block_stem(block)) == 0 && name[block_stem(block)] == '.')
        name += block_stem(block) + 1;
    const struct glsl_type *type = tkr__type_by_code(active->code);
    if (!type) {
        tkr__error(TKR_CODE_UNSUPPORTED,
                   "the uniform \"%s\" (%s) has a type that GLSL 3.30 lacks; use another",
                   active->name, build->interface->name);
        return false;
    }

    const struct declared_uniform *declared = claim_declaration(reflection, block, name);
    const struct uniform listed = {.shader_name = name,
                                   .type = type,
                                   .length = active->length > 1 ? (uint32_t)active->length : 1,
                                   .is_array = active->is_array};
    struct uniform *uniform = add_uniform(build, listed, block, declared);
    if (!uniform)
        return false;
    if (tkr__type_is_sampler(type) && !type->is_image) {
        binding.first_unit = reflection->next_unit;
        reflection->next_unit += uniform->length;
    } else if (declared && declared->has_initialiser) {
        read_initialiser(reflection, uniform);
    }
    apply_stated_default(build->shaders, uniform);
    for (size_t i = 0; uniform->is_derived && i < uniform->length; i++)
        tkr__words_unset(type, uniform->defaults + i * tkr__type_words(type));
    return ARRAY_PUSH(&build->bindings, binding);
}

static bool add_default_block(struct reflection *reflection) {
    const GLint count = program_integer(reflection->program, GL_ACTIVE_UNIFORMS);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        const struct active active = query(reflection->program, i);
        // gl_DepthRange.near looks like a struct's member, but is GL's own.
        if (strncmp(active.name, "gl_", 3) == 0 ||
            property(reflection->program, i, GL_UNIFORM_BLOCK_INDEX) >= 0)
            continue;
        if (!add_active(reflection, &active, NULL, (struct binding){.block = NO_BLOCK}))
            return false;
    }
    return true;
}

static bool add_block_member(struct reflection *reflection, GLuint index, int block) {
    const GLuint program = reflection->program;
    const struct active active = query(program, index);
    const struct binding binding = {
        .block = block,
        .offset = (size_t)property(program, index, GL_UNIFORM_OFFSET),
        .array_stride = (size_t)property(program, index, GL_UNIFORM_ARRAY_STRIDE),
        .matrix_stride = (size_t)property(program, index, GL_UNIFORM_MATRIX_STRIDE),
        .is_row_major = property(program, index, GL_UNIFORM_IS_ROW_MAJOR),
    };
    return add_active(reflection, &active, reflection->build->blocks.items[block].name, binding);
}

static bool add_block_members(struct reflection *reflection, GLuint block) {
    GLint count = 0;
    glGetActiveUniformBlockiv(reflection->program, block, GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS, &count);
    GLint *indices = tkr__allocate((size_t)count, sizeof *indices);
    bool ok = indices != NULL;
    if (ok && count > 0)
        glGetActiveUniformBlockiv(reflection->program, block,
                                  GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES, indices);
    for (GLint i = 0; ok && i < count; i++)
        ok = add_block_member(reflection, (GLuint)indices[i], (int)block);
    tkr__free(indices);
    return ok;
}

static bool add_block(struct reflection *reflection, GLuint index) {
    char name[GL_NAME_CAPACITY] = "";
    glGetActiveUniformBlockName(reflection->program, index, sizeof name, NULL, name);
    GLint size = 0;
    glGetActiveUniformBlockiv(reflection->program, index, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
    struct block block = {.name = tkr__intern(name), .size = (size_t)size, .is_dirty = true};
    block.bytes = block.name ? tkr__allocate(block.size, 1) : NULL;
    if (!block.bytes || !ARRAY_PUSH(&reflection->build->blocks, block)) {
        tkr__free(block.bytes);
        return false;
    }
    glGenBuffers(1, &reflection->build->blocks.items[index].buffer);
    return add_block_members(reflection, index);
}

// These are what tells a uniform that was optimised out from a typo.
static bool add_removed(struct reflection *reflection) {
    const struct shaders *shaders = reflection->build->shaders;
    for (size_t i = 0; i < shaders->uniforms.count; i++) {
        const struct declared_uniform *declared = &shaders->uniforms.items[i];
        const struct uniform removed = {
            .shader_name = declared->name, .type = declared->type, .is_array = declared->is_array};
        if (!reflection->is_active[i] && declared->type &&
            !add_uniform(reflection->build, removed, declared->block, declared))
            return false;
    }
    return true;
}

static bool has_enough_units(const struct reflection *reflection) {
    if (reflection->next_unit <= (unsigned)tkr__device.max_texture_units)
        return true;
    tkr__error(
        TKR_CODE_LIMIT, "%s has %u samplers, but this driver has %d texture units; remove some",
        reflection->build->interface->name, reflection->next_unit, tkr__device.max_texture_units);
    return false;
}

bool tkr__build_reflect(struct build *build) {
    struct reflection reflection = {.build = build, .program = build->plain.name};
    reflection.is_active = tkr__allocate(build->shaders->uniforms.count, sizeof(bool));
    bool ok = reflection.is_active && add_default_block(&reflection);
    const GLint block_count = program_integer(reflection.program, GL_ACTIVE_UNIFORM_BLOCKS);
    for (GLuint i = 0; ok && i < (GLuint)block_count; i++)
        ok = add_block(&reflection, i);
    ok = ok && tkr__build_reflect_memory(build) && add_removed(&reflection) &&
         has_enough_units(&reflection);
    tkr__free(reflection.is_active);
    return ok;
}
