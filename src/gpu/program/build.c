// Compiles and links a program's shaders, plain and instanced, and finds their inputs.
#include "gpu/program/build.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/message.h"
#include "base/text.h"
#include "gpu/device/feature.h"
#include "gpu/device/gl_cache.h"

#include <stdio.h>

enum {
    LOG_CAPACITY = 8192 // a message has room for the first few errors only
};

symbol tkr__build_resolve_alias(const struct build *build, const char *name) {
    const tkr_alias alias = tkr__alias_for(name, build->aliases.items, build->aliases.count);
    char *meaning = tkr__format("%s%s", alias.target, name + strlen(alias.name));
    const symbol interned = meaning ? tkr__intern(meaning) : NULL;
    tkr__free(meaning);
    return interned;
}

static bool attach_stage(GLuint program, enum stage stage, const char *text,
                         const struct shaders *blamed) {
    static const GLenum kinds[STAGE_COUNT] = {
        [STAGE_VERTEX] = GL_VERTEX_SHADER,
        [STAGE_FRAGMENT] = GL_FRAGMENT_SHADER,
        [STAGE_GEOMETRY] = GL4_GEOMETRY_SHADER,
        [STAGE_TESS_CONTROL] = GL4_TESS_CONTROL_SHADER,
        [STAGE_TESS_EVALUATION] = GL4_TESS_EVALUATION_SHADER,
        [STAGE_COMPUTE] = GL4_COMPUTE_SHADER,
    };
    const GLuint shader = glCreateShader(kinds[stage]);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        glAttachShader(program, shader);
    if (blamed) {
        char log[LOG_CAPACITY] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        if (!compiled)
            tkr__shaders_report_compile(blamed, stage, log);
        else if (!blamed->is_posed) // the original has had its notes
            tkr__shaders_note_warnings(blamed, stage, log);
    }
    glDeleteShader(shader); // it goes when the program does
    return compiled;
}

// The driver's complaints are reported against `blamed`, or with NULL, dropped.
static bool link_executable(struct executable *executable, char *const texts[STAGE_COUNT],
                            const struct shaders *blamed) {
    executable->name = glCreateProgram();
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        const enum stage stage = tkr__stage_order[i];
        if (texts[stage] && *texts[stage] &&
            !attach_stage(executable->name, stage, texts[stage], blamed))
            return false;
    }
    if (blamed && blamed->capture.name)
        glTransformFeedbackVaryings(executable->name, (GLsizei)blamed->capture.outputs.count,
                                    blamed->capture.outputs.items, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(executable->name);
    const bool linked = program_integer(executable->name, GL_LINK_STATUS);
    if (!linked && blamed) {
        char log[LOG_CAPACITY] = "";
        glGetProgramInfoLog(executable->name, sizeof log, NULL, log);
        tkr__shaders_report_link(blamed, log);
    }
    return linked;
}

static bool is_instance_field(const struct instanced_shaders *instanced, const char *attribute) {
    for (size_t i = 0; instanced && i < instanced->fields.count; i++)
        if (strcmp(instanced->fields.items[i].attribute, attribute) == 0)
            return true;
    return false;
}

// Programs with one signature share vertex arrays, so it covers the per-instance slots too.
static uint64_t sign(uint64_t signature, const struct vertex_input *input) {
    const uint64_t parts[] = {(uintptr_t)input->name,     (uint64_t)input->location,
                              input->type->code,          input->is_optional,
                              (uintptr_t)input->own_name, (uintptr_t)input->unposed_name};
    const uint64_t hash = tkr__hash(HASH_INITIAL_STATE, parts, sizeof parts);
    return signature + tkr__hash(hash, input->fallback, sizeof input->fallback);
}

static void apply_stated_default(struct vertex_input *input, const struct stated_default *stated) {
    if (!stated)
        return;
    input->is_optional = true;
    input->fallback[3] = 1;
    memcpy(input->fallback, stated->numbers, stated->count * sizeof *stated->numbers);
}

// The name of an attribute that only common_names gives a meaning, and otherwise NULL.
static symbol own_name_of(const struct build *build, const char *name) {
    const tkr_alias alias = tkr__alias_for(name, build->aliases.items, build->aliases.count);
    ARRAY_EACH (const tkr_alias, implied, &build->shaders->implied_aliases)
        if (implied->name == alias.name)
            return tkr__intern(name);
    return NULL;
}

// Lists the attributes that a geometry must feed, leaving out the fields of `instanced`, if given.
static bool find_attributes(const struct build *build, struct executable *executable,
                            const struct instanced_shaders *instanced) {
    const symbol program_name = build->interface->name;
    const GLint count = program_integer(executable->name, GL_ACTIVE_ATTRIBUTES);
    uint64_t signature = HASH_INITIAL_STATE;
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[GL_NAME_CAPACITY] = "";
        GLint length = 0;
        GLenum code = 0;
        glGetActiveAttrib(executable->name, i, sizeof name, NULL, &length, &code, name);
        if (strncmp(name, "gl_", 3) == 0)
            continue;
        struct vertex_input input = {tkr__build_resolve_alias(build, name),
                                     glGetAttribLocation(executable->name, name),
                                     tkr__type_by_code(code)};
        input.own_name = own_name_of(build, name);
        if (input.name && build->shaders->is_posed)
            input.unposed_name = tkr__unposed_name(input.name);
        apply_stated_default(&input, tkr__shaders_default(build->shaders, name));
        if (!input.type || length > 1) {
            tkr__error(TKR_CODE_UNSUPPORTED,
                       "the attribute \"%s\" (%s) is an array or has a type that GLSL ES 3.00 "
                       "lacks; use separate vectors",
                       name, program_name);
            return false;
        }
        if (!input.name ||
            (!is_instance_field(instanced, name) && !ARRAY_PUSH(&executable->attributes, input)))
            return false;
        signature = sign(signature, &input);
    }
    executable->inputs = (struct vertex_inputs){
        signature, program_name, executable->attributes.items, executable->attributes.count};
    return true;
}

void tkr__executable_free(struct executable *executable) {
    tkr__gl_cache_disturb();
    // GL puts off deleting the program in use.
    if (executable->name && (GLuint)tkr__gl_integer(GL_CURRENT_PROGRAM) == executable->name)
        glUseProgram(0);
    if (executable->name)
        glDeleteProgram(executable->name);
    ARRAY_FREE(&executable->attributes);
    tkr__free(executable->locations);
    tkr__free(executable->uploaded);
    tkr__free(executable->block_indices);
    *executable = (struct executable){0};
}

// ---- The build

static size_t value_words(const struct uniform *uniform) {
    return (size_t)uniform->length * tkr__type_words(uniform->type);
}

static GLint find_location(GLuint program, const struct uniform *uniform) {
    // "grid[1]" alone would mean an element, where the row of an array of arrays is wanted.
    char name[GL_NAME_CAPACITY + 4];
    snprintf(name, sizeof name, "%s%s", uniform->shader_name, uniform->is_array ? "[0]" : "");
    const bool is_memory = uniform->type->is_image || tkr__type_is_buffer(uniform->type);
    return uniform->is_in_block || is_memory ? -1 : glGetUniformLocation(program, name);
}

static size_t total_words(const struct interface *interface) {
    size_t words = 0;
    for (size_t i = 0; i < interface->active_count; i++)
        words += value_words(&interface->uniforms.items[i]);
    return words;
}

static bool locate_uniforms(const struct build *build, struct executable *executable) {
    const struct interface *interface = build->interface;
    ASSERT(build->bindings.count == interface->active_count);
    executable->locations = tkr__allocate(interface->active_count, sizeof(struct location));
    executable->uploaded = tkr__allocate(total_words(interface), sizeof(union word));
    executable->block_indices = tkr__allocate(build->blocks.count, sizeof(GLuint));
    if (!executable->locations || !executable->uploaded || !executable->block_indices)
        return false;

    union word *uploaded = executable->uploaded;
    for (size_t i = 0; i < interface->active_count; i++) {
        const struct uniform *uniform = &interface->uniforms.items[i];
        executable->locations[i] = (struct location){
            .location = find_location(executable->name, uniform), .uploaded = uploaded};
        uploaded += value_words(uniform);
    }
    for (size_t i = 0; i < build->blocks.count; i++)
        executable->block_indices[i] =
            glGetUniformBlockIndex(executable->name, build->blocks.items[i].name);
    return true;
}

static const struct uniform *find_mat4(const struct build *build, const char *struct_name,
                                       const char *member) {
    const struct uniform *uniform =
        tkr__interface_find_member(build->interface, struct_name, member);
    return uniform && !uniform->is_array && uniform->type->code == GL_FLOAT_MAT4 ? uniform : NULL;
}

static enum convention convention_of(const struct build *build) {
    return build->row_vectors ? CONVENTION_ROW_VECTORS : CONVENTION_COLUMN_VECTORS;
}

static void warn_of_convention(const struct build *build) {
    const struct position_use *use = &build->position;
    if (use->convention == CONVENTION_UNSTATED || use->convention == convention_of(build))
        return;
    const bool wants_rows = use->convention == CONVENTION_ROW_VECTORS;
    const char *setting =
        wants_rows ? ", or open with .row_vectors = true" : ", or open without .row_vectors";
    tkr__report_in_file(use->file, use->line, TKR_WARNING, TKR_CODE_MATRIX_CONVENTION,
                        "the position is multiplied as %s, but this program's matrices are "
                        "uploaded for %s; put \"#pragma tukor %s\" in the shader%s",
                        wants_rows ? "v * M" : "M * v", wants_rows ? "M * v" : "v * M",
                        wants_rows ? "row_vectors" : "column_vectors",
                        build->shaders->pragma == CONVENTION_UNSTATED ? setting
                                                                      : " in place of the other");
}

static void study_position(struct build *build) {
    build->position =
        tkr__shaders_position_use(build->shaders, build->aliases.items, build->aliases.count);
    warn_of_convention(build);
    build->model = find_mat4(build, "gameObject", "modelMatrix");
    build->view_proj = find_mat4(build, "camera", "viewProjMatrix");
    build->view = find_mat4(build, "camera", "viewMatrix");
    build->proj = find_mat4(build, "camera", "projMatrix");
    ARRAY_EACH (const struct vertex_input, input, &build->plain.attributes)
        if (input->own_name && strcmp(input->name, "vertexPosition") == 0)
            build->own_position = input->own_name;
}

const char *tkr__build_culling_obstacle(const struct build *build) {
    const struct position_use *use = &build->position;
    if (tkr__shaders_make_vertices(build->shaders))
        return "a geometry or tessellation shader may move the vertices";
    if (build->shaders->writes_memory)
        return "the shader may write to a buffer or an image";
    if (!use->is_cullable)
        return use->obstacle ? use->obstacle
                             : "the shader's code depends on the driver's macros, or is too "
                               "unusual to be followed";
    if (use->convention != convention_of(build))
        return "the shader multiplies its matrices from the wrong side";
    if (build->interface->is_placed_by_hand)
        return "a matrix that Tukor would derive for the position has been set by hand";
    const bool has_camera =
        use->uses_view_and_proj ? build->view && build->proj : build->view_proj != NULL;
    return build->model && has_camera ? NULL : "the driver removed a matrix of the position";
}

static void study_stages(struct build *build) {
    const struct shaders *shaders = build->shaders;
    const GLuint program = build->plain.name;
    build->has_plain_draws = build->memory.count == 0 && !tkr__shaders_make_vertices(shaders) &&
                             !shaders_have(shaders, STAGE_COMPUTE);
    if (shaders_have(shaders, STAGE_GEOMETRY)) {
        build->geometry_input = (GLenum)program_integer(program, GL4_GEOMETRY_INPUT_TYPE);
        build->geometry_output = (GLenum)program_integer(program, GL4_GEOMETRY_OUTPUT_TYPE);
    }
    if (!shaders_have(shaders, STAGE_TESS_EVALUATION))
        return;
    const bool makes_lines = program_integer(program, GL4_TESS_GEN_MODE) == GL4_ISOLINES;
    const GLenum mode = makes_lines ? GL_LINES : GL_TRIANGLES;
    build->tessellated_mode = program_integer(program, GL4_TESS_GEN_POINT_MODE) ? GL_POINTS : mode;
}

static bool fill_build(struct build *build, const char *name, const tkr_alias *aliases,
                       size_t alias_count) {
    ARRAY_EACH (const tkr_alias, implied, &build->shaders->implied_aliases)
        if (!ARRAY_PUSH(&build->aliases, *implied))
            return false;
    for (size_t i = 0; i < alias_count; i++)
        if (!ARRAY_PUSH(&build->aliases, aliases[i]))
            return false;
    build->interface = tkr__interface_new(name);
    if (!build->interface || !tkr__shaders_check_limits(build->shaders) ||
        !tkr__build_check_features(build) ||
        !link_executable(&build->plain, build->shaders->texts, build->shaders))
        return false;
    if (!tkr__build_reflect(build) || !locate_uniforms(build, &build->plain) ||
        !find_attributes(build, &build->plain, NULL))
        return false;
    tkr__shaders_warn_of_loose_inputs(build->shaders);
    tkr__shaders_note_unwritten(build->shaders);
    study_position(build);
    study_stages(build);
    build->scratch = tkr__allocate(total_words(build->interface), sizeof(union word));
    return build->scratch != NULL;
}

struct build *tkr__build_new(struct shaders *shaders, const char *name, const tkr_alias *aliases,
                             size_t alias_count) {
    ASSERT(!shaders->failed);
    struct build *build = NEW(struct build);
    if (!build) {
        tkr__shaders_free(shaders);
        return NULL;
    }
    build->shaders = shaders;
    build->row_vectors = shaders->pragma == CONVENTION_UNSTATED
                             ? tkr__state.row_vectors
                             : shaders->pragma == CONVENTION_ROW_VECTORS;
    if (fill_build(build, name, aliases, alias_count))
        return build;
    tkr__build_free(build);
    return NULL;
}

void tkr__build_free(struct build *build) {
    if (!build)
        return;
    ARRAY_EACH (struct block, block, &build->blocks) {
        glDeleteBuffers(1, &block->buffer);
        tkr__free(block->bytes);
    }
    tkr__executable_free(&build->plain);
    tkr__executable_free(&build->probe);
    tkr__executable_free(&build->point_probe);
    ARRAY_EACH (struct variant *, variant, &build->variants)
        tkr__variant_free(*variant);
    if (build->interface)
        tkr__release(&build->interface->resource);
    tkr__shaders_free(build->shaders);
    ARRAY_FREE(&build->variants);
    ARRAY_FREE(&build->aliases);
    ARRAY_FREE(&build->bindings);
    ARRAY_FREE(&build->blocks);
    ARRAY_FREE(&build->memory);
    ARRAY_FREE(&build->buffer_variables);
    tkr__free(build->scratch);
    tkr__free(build);
}

const char *tkr__build_link_instanced(const struct build *build, struct executable *executable,
                                      const struct instanced_shaders *instanced) {
    if (!link_executable(executable, instanced->texts, NULL))
        return "the driver did not accept the instanced variant of the shaders";
    const bool is_complete =
        locate_uniforms(build, executable) && find_attributes(build, executable, instanced);
    return is_complete ? NULL : "memory ran out";
}
