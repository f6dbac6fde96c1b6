// Where a value ends up: glUniform, a texture unit, or a uniform block.
#include "gpu/draw/commit.h"

#include "base/compiler.h"
#include "gpu/device/gl_cache.h"
#include "gpu/draw/pass.h"
#include "gpu/draw/stages.h"

enum {
    MOST_UNITS = 256
};

// A shader that multiplies `v * M` gets its square matrices transposed.
static bool is_transposed(const struct build *build, const struct glsl_type *type) {
    return build->row_vectors && type->columns == type->rows;
}

static void send_integers(const struct glsl_type *type, GLint location, GLsizei count,
                          const union word *value) {
    const bool is_unsigned = type->scalar == SCALAR_UINT;
    switch (type->rows) {
    case 1:
        is_unsigned ? glUniform1uiv(location, count, &value->as_uint)
                    : glUniform1iv(location, count, &value->as_int);
        break;
    case 2:
        is_unsigned ? glUniform2uiv(location, count, &value->as_uint)
                    : glUniform2iv(location, count, &value->as_int);
        break;
    case 3:
        is_unsigned ? glUniform3uiv(location, count, &value->as_uint)
                    : glUniform3iv(location, count, &value->as_int);
        break;
    default:
        is_unsigned ? glUniform4uiv(location, count, &value->as_uint)
                    : glUniform4iv(location, count, &value->as_int);
        break;
    }
}

static void send(const struct build *build, const struct uniform *uniform, GLint location,
                 const union word *value) {
    const GLsizei count = (GLsizei)uniform->length;
    tkr__stats.uniform_uploads++;
    switch (uniform->type->code) {
    case GL_FLOAT:
        glUniform1fv(location, count, &value->as_float);
        break;
    case GL_FLOAT_VEC2:
        glUniform2fv(location, count, &value->as_float);
        break;
    case GL_FLOAT_VEC3:
        glUniform3fv(location, count, &value->as_float);
        break;
    case GL_FLOAT_VEC4:
        glUniform4fv(location, count, &value->as_float);
        break;
    case GL_FLOAT_MAT2:
        glUniformMatrix2fv(location, count, build->row_vectors, &value->as_float);
        break;
    case GL_FLOAT_MAT3:
        glUniformMatrix3fv(location, count, build->row_vectors, &value->as_float);
        break;
    case GL_FLOAT_MAT4:
        glUniformMatrix4fv(location, count, build->row_vectors, &value->as_float);
        break;
    case GL_FLOAT_MAT2x3:
        glUniformMatrix2x3fv(location, count, GL_FALSE, &value->as_float);
        break;
    case GL_FLOAT_MAT2x4:
        glUniformMatrix2x4fv(location, count, GL_FALSE, &value->as_float);
        break;
    case GL_FLOAT_MAT3x2:
        glUniformMatrix3x2fv(location, count, GL_FALSE, &value->as_float);
        break;
    case GL_FLOAT_MAT3x4:
        glUniformMatrix3x4fv(location, count, GL_FALSE, &value->as_float);
        break;
    case GL_FLOAT_MAT4x2:
        glUniformMatrix4x2fv(location, count, GL_FALSE, &value->as_float);
        break;
    case GL_FLOAT_MAT4x3:
        glUniformMatrix4x3fv(location, count, GL_FALSE, &value->as_float);
        break;
    default:
        send_integers(uniform->type, location, count, value);
    }
}

void tkr__commit_new_value(const struct build *build, struct executable *executable, size_t uniform,
                           const union word *value) {
    struct location *location = &executable->locations[uniform];
    location->sent_at = 0;
    if (location->location >= 0)
        send(build, &build->interface->uniforms.items[uniform], location->location, value);
}

// Whether what was given to a program at that time is still there. Raw GL can change its uniforms,
// units and binding points. A call that Tukor cannot notice is taken to do so only if the
// application has asked for the program's name, or has made the context itself.
static bool still_holds(const struct executable *executable, stamp set_at) {
    return executable->is_exposed || tkr__gl_cache.is_foreign ? tkr__pass_knows(set_at)
                                                              : set_at >= tkr__gl_cache.raw_call_at;
}

static inline void send_if_changed(const struct build *build, const struct executable *executable,
                                   size_t index, const union word *value) {
    const struct uniform *uniform = &build->interface->uniforms.items[index];
    struct location *location = &executable->locations[index];
    const size_t size = (size_t)uniform->length * tkr__type_words(uniform->type) * sizeof *value;
    if (still_holds(executable, location->sent_at) && memcmp(location->uploaded, value, size) == 0)
        return;
    memcpy(location->uploaded, value, size);
    location->sent_at = tkr__tick();
    send(build, uniform, location->location, value);
}

// ---- Samplers

static void assign_units(const struct uniform *uniform, const struct binding *binding,
                         GLint location) {
    GLint units[MOST_UNITS];
    const uint32_t count = uniform->length < MOST_UNITS ? uniform->length : MOST_UNITS;
    for (uint32_t i = 0; i < count; i++)
        units[i] = (GLint)(binding->first_unit + i);
    glUniform1iv(location, (GLsizei)count, units);
}

static bool bind_textures(const struct uniform *uniform, const struct binding *binding,
                          const union word *value) {
    for (uint32_t i = 0; i < uniform->length; i++) {
        struct texture *texture = (struct texture *)tkr__words_texture(value + i * TEXTURE_WORDS);
        if (!tkr__pass_bind_texture(texture, uniform->type, binding->first_unit + i))
            return false;
    }
    return true;
}

// ---- Blocks

static void pack_element(struct block *block, const struct binding *binding,
                         const struct glsl_type *type, bool by_rows, size_t offset,
                         const union word *value) {
    const size_t column_step = by_rows ? sizeof *value : binding->matrix_stride;
    const size_t row_step = by_rows ? binding->matrix_stride : sizeof *value;
    for (size_t column = 0; column < type->columns; column++) {
        for (size_t row = 0; row < type->rows; row++) {
            uint8_t *place = block->bytes + offset + column * column_step + row * row_step;
            const uint32_t bits = value[column * type->rows + row].as_uint;
            block->is_dirty |= memcmp(place, &bits, sizeof bits) != 0;
            memcpy(place, &bits, sizeof bits);
        }
    }
}

static void pack(struct build *build, const struct uniform *uniform, const struct binding *binding,
                 const union word *value) {
    const struct glsl_type *type = uniform->type;
    const bool by_rows =
        tkr__type_is_matrix(type) && binding->is_row_major != is_transposed(build, type);
    for (size_t i = 0; i < uniform->length; i++)
        pack_element(&build->blocks.items[binding->block], binding, type, by_rows,
                     binding->offset + i * binding->array_stride,
                     value + i * tkr__type_words(type));
}

// Binding points are shared by all programs, so they are set at every commit.
static void bind_blocks(struct build *build) {
    for (size_t i = 0; i < build->blocks.count; i++) {
        struct block *block = &build->blocks.items[i];
        glBindBufferBase(GL_UNIFORM_BUFFER, (GLuint)i, block->buffer);
        if (!block->is_dirty)
            continue;
        glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)block->size, block->bytes, GL_DYNAMIC_DRAW);
        block->is_dirty = false;
        tkr__stats.uniform_uploads++;
    }
}

// ---- Committing

static void prepare(const struct build *build, struct executable *executable) {
    executable->prepared_at = tkr__tick();

    for (size_t i = 0; i < build->interface->active_count; i++) {
        const struct uniform *uniform = &build->interface->uniforms.items[i];
        if (tkr__type_is_sampler(uniform->type))
            assign_units(uniform, &build->bindings.items[i], executable->locations[i].location);
    }
    for (size_t i = 0; i < build->blocks.count; i++)
        if (executable->block_indices[i] != GL_INVALID_INDEX)
            glUniformBlockBinding(executable->name, executable->block_indices[i], (GLuint)i);
}

// A variant has no location for a uniform that it reads from its records.
static bool is_needed(const struct uniform *uniform, const struct location *location) {
    return location->location >= 0 || uniform->is_in_block;
}

// These two are false after a message.
static inline bool put(struct build *build, const struct executable *executable, size_t index,
                       const union word *value) {
    const struct uniform *uniform = &build->interface->uniforms.items[index];
    if (tkr__type_is_sampler(uniform->type))
        return bind_textures(uniform, &build->bindings.items[index], value);
    if (uniform->is_in_block)
        pack(build, uniform, &build->bindings.items[index], value);
    else
        send_if_changed(build, executable, index, value);
    return true;
}

static inline bool commit_uniform(struct build *build, struct executable *executable,
                                  const struct plan *plan, struct chain chain, size_t index) {
    struct location *location = &executable->locations[index];
    if (!is_needed(&build->interface->uniforms.items[index], location))
        return true;
    tkr__plan_resolve(plan, index, chain, build->scratch);
    return put(build, executable, index, build->scratch);
}

static void use_program(struct build *build, const struct executable *executable,
                        const struct plan *plan, struct chain chain) {
    tkr__pass_use_program(build, executable->name);
    if (!build->has_plain_draws)
        tkr__stages_commit(build, plan, chain);
}

bool tkr__commit(struct build *build, struct executable *executable, const struct plan *plan,
                 struct chain chain) {
    ASSERT(plan->program == build->interface);
    use_program(build, executable, plan, chain);
    if (!still_holds(executable, executable->prepared_at))
        prepare(build, executable);
    for (size_t i = 0; i < build->interface->active_count; i++)
        if (!commit_uniform(build, executable, plan, chain, i))
            return false;
    bind_blocks(build);
    return true;
}

// ---- Committing only what can have changed

// Does what commit_uniform does, for the plain executable.
static inline bool commit_quickly(struct build *build, const struct plan *plan, struct chain chain,
                                  size_t index) {
    if (!is_needed(&build->interface->uniforms.items[index], &build->plain.locations[index]))
        return true;
    return put(build, &build->plain, index, tkr__plan_peek(plan, index, chain, build->scratch));
}

// Raw GL may have changed what the last commit sent. What the shader never reads does not matter.
static void send_again(const struct build *build, struct executable *executable) {
    for (size_t i = 0; i < build->interface->active_count; i++) {
        const struct uniform *uniform = &build->interface->uniforms.items[i];
        const struct location *location = &executable->locations[i];
        if (uniform->is_referenced && location->location >= 0 &&
            location->sent_at < executable->prepared_at && !tkr__type_is_sampler(uniform->type))
            send(build, uniform, location->location, location->uploaded);
    }
}

FLATTEN bool tkr__commit_some(struct build *build, const struct plan *plan, struct chain chain,
                              const uint32_t *uniforms, size_t count) {
    struct executable *executable = &build->plain;
    const bool is_known = still_holds(executable, executable->prepared_at);
    use_program(build, executable, plan, chain);
    if (!is_known)
        prepare(build, executable);
    for (size_t i = 0; i < count; i++)
        if (!commit_quickly(build, plan, chain, uniforms[i]))
            return false;
    if (!is_known)
        send_again(build, executable);
    bind_blocks(build);
    return true;
}

bool tkr__commit_value(struct build *build, struct executable *executable, size_t uniform,
                       const union word *value) {
    const struct uniform *declared = &build->interface->uniforms.items[uniform];
    struct location *location = &executable->locations[uniform];
    if (is_needed(declared, location) && !put(build, executable, uniform, value))
        return false;
    if (declared->is_in_block)
        bind_blocks(build);
    return true;
}
