#include "gpu/program/build.h"

#include "base/message.h"

#include <stdio.h>

static size_t value_words(const struct uniform *uniform) {
    return (size_t)uniform->length * tkr__type_words(uniform->type);
}

static GLint find_location(GLuint program, const struct uniform *uniform) {
    // "grid[1]" alone would mean an element, where the row of an array of arrays is wanted.
    char name[GL_NAME_CAPACITY + 4];
    snprintf(name, sizeof name, "%s%s", uniform->shader_name, uniform->is_array ? "[0]" : "");
    return uniform->is_in_block ? -1 : glGetUniformLocation(program, name);
}

static size_t total_words(const struct interface *interface) {
    size_t words = 0;
    for (size_t i = 0; i < interface->active_count; i++)
        words += value_words(&interface->uniforms.items[i]);
    return words;
}

bool tkr__build_locate(const struct build *build, struct executable *executable) {
    const struct interface *interface = build->interface;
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
}

bool tkr__build_is_cullable(const struct build *build) {
    const struct position_use *use = &build->position;
    const bool has_camera =
        use->uses_view_and_proj ? build->view && build->proj : build->view_proj != NULL;
    return use->is_cullable && use->convention == convention_of(build) && build->model &&
           has_camera;
}

static bool fill_build(struct build *build, const char *name, struct aliases aliases) {
    for (size_t i = 0; i < aliases.count; i++)
        if (!ARRAY_PUSH(&build->aliases, aliases.items[i]))
            return false;
    build->interface = tkr__interface_new(name);
    if (!build->interface ||
        !tkr__executable_link(&build->plain, build->shaders->texts, build->shaders))
        return false;
    if (!tkr__build_reflect(build) || !tkr__build_locate(build, &build->plain) ||
        !tkr__executable_find_attributes(&build->plain, build->shaders, aliases,
                                         build->interface->name, NULL))
        return false;
    tkr__shaders_warn_of_loose_inputs(build->shaders);
    study_position(build);
    build->scratch = tkr__allocate(total_words(build->interface), sizeof(union word));
    return build->scratch != NULL;
}

struct build *tkr__build_new(struct shaders *shaders, const char *name, struct aliases aliases) {
    struct build *build = NEW(struct build);
    if (!build) {
        tkr__shaders_free(shaders);
        return NULL;
    }
    build->shaders = shaders;
    build->row_vectors = shaders->pragma == CONVENTION_UNSTATED
                             ? tkr__state.row_vectors
                             : shaders->pragma == CONVENTION_ROW_VECTORS;
    if (fill_build(build, name, aliases))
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
    tkr__executable_free(&build->variant.executable);
    if (build->interface)
        tkr__release(&build->interface->resource);
    tkr__shaders_free(build->shaders);
    ARRAY_FREE(&build->variant.fields);
    ARRAY_FREE(&build->aliases);
    ARRAY_FREE(&build->bindings);
    ARRAY_FREE(&build->blocks);
    tkr__free(build->scratch);
    tkr__free(build);
}
