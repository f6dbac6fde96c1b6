// The public calls on programs: making one, building it again, and listing what it declares.
#include "gpu/program/program.h"

#include "base/io/file.h"
#include "base/message.h"
#include "uniform/frame.h"

#include <stdio.h>

static bool copy_stage(struct recipe *recipe, enum stage stage, const char *path,
                       const char *text) {
    if (!path && !text)
        return true;
    char origin[256];
    snprintf(origin, sizeof origin, "<%s text from %s>", tkr__stage_names[stage],
             tkr__path_name(tkr__call.site ? tkr__call.site : "C"));
    recipe->names[stage] = tkr__intern(path ? path : origin);
    recipe->paths[stage] = path ? recipe->names[stage] : NULL;
    recipe->texts[stage] = text ? tkr__copy_string(text) : NULL;
    return recipe->names[stage] && (!text || recipe->texts[stage]);
}

static bool has_vertex_source(const struct recipe *recipe) {
    if (recipe->texts[STAGE_VERTEX])
        return true;
    char *found = tkr__file_locate(recipe->paths[STAGE_VERTEX]);
    const bool exists = found != NULL;
    tkr__free(found);
    return exists;
}

// Whether the fragment shader may be missing is known only once the others have been read.
static bool check_stages(const struct recipe *recipe) {
    const symbol *names = recipe->names;
    for (enum stage stage = 0; names[STAGE_COMPUTE] && stage < STAGE_COMPUTE; stage++)
        if (!REQUIRE(!names[stage],
                     "a compute shader is a program of its own; leave out the %s shader",
                     tkr__stage_names[stage]))
            return false;
    return REQUIRE(names[STAGE_VERTEX] || names[STAGE_COMPUTE], "the vertex shader is NULL") &&
           REQUIRE(!names[STAGE_TESS_CONTROL] || names[STAGE_TESS_EVALUATION],
                   "a tessellation control shader needs a tessellation evaluation shader") &&
           REQUIRE(names[STAGE_FRAGMENT] || names[STAGE_COMPUTE] || has_vertex_source(recipe),
                   "the fragment shader is NULL, and the file \"%s\" was not found",
                   names[STAGE_VERTEX]);
}

static bool copy_stages(struct recipe *recipe, const tkr_program_desc *desc) {
    return copy_stage(recipe, STAGE_VERTEX, desc->vertex_path, desc->vertex_text) &&
           copy_stage(recipe, STAGE_FRAGMENT, desc->fragment_path, desc->fragment_text) &&
           copy_stage(recipe, STAGE_GEOMETRY, desc->geometry_path, desc->geometry_text) &&
           copy_stage(recipe, STAGE_TESS_CONTROL, desc->tess_control_path,
                      desc->tess_control_text) &&
           copy_stage(recipe, STAGE_TESS_EVALUATION, desc->tess_evaluation_path,
                      desc->tess_evaluation_text) &&
           copy_stage(recipe, STAGE_COMPUTE, desc->compute_path, desc->compute_text) &&
           check_stages(recipe);
}

static bool name_recipe(struct recipe *recipe) {
    char name[GL_NAME_CAPACITY] = "";
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        const symbol stage_name = recipe->names[tkr__stage_order[i]];
        const size_t length = strlen(name);
        if (stage_name)
            snprintf(name + length, sizeof name - length, "%s%s", length ? " + " : "", stage_name);
    }
    recipe->name = tkr__intern(name);
    return recipe->name != NULL;
}

static bool add_define(struct recipe *recipe, const char *define) {
    if (!REQUIRE(define, "a define is NULL"))
        return false;
    const symbol interned = tkr__intern(define);
    return interned && ARRAY_PUSH(&recipe->defines, interned);
}

static bool add_alias(struct recipe *recipe, tkr_alias alias) {
    if (!REQUIRE(alias.name && alias.target && *alias.name && *alias.target,
                 "an alias needs a name and a target, such as \"u_Model\" and "
                 "\"gameObject.modelMatrix\""))
        return false;
    const tkr_alias interned = {tkr__intern(alias.name), tkr__intern(alias.target)};
    return interned.name && interned.target && ARRAY_PUSH(&recipe->aliases, interned);
}

// False after a message. The recipe must be freed either way.
static bool init_recipe(struct recipe *recipe, const tkr_program_desc *desc) {
    if (!REQUIRE(desc, "the description is NULL") ||
        !REQUIRE(desc->defines || !desc->define_count, "define_count is set but defines is NULL") ||
        !REQUIRE(desc->aliases || !desc->alias_count, "alias_count is set but aliases is NULL"))
        return false;
    if (!copy_stages(recipe, desc))
        return false;
    for (size_t i = 0; i < desc->define_count; i++)
        if (!add_define(recipe, desc->defines[i]))
            return false;
    for (size_t i = 0; i < desc->alias_count; i++)
        if (!add_alias(recipe, desc->aliases[i]))
            return false;
    return name_recipe(recipe);
}

static void free_recipe(struct recipe *recipe) {
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        tkr__free(recipe->texts[stage]);
    ARRAY_FREE(&recipe->defines);
    ARRAY_FREE(&recipe->aliases);
    ARRAY_FREE(&recipe->files);
}

// ---- Building

static void remember_file(struct recipe *recipe, const char *path) {
    const symbol file = tkr__intern(path);
    ARRAY_EACH (const symbol, known, &recipe->files)
        if (*known == file)
            return;
    if (file)
        (void)ARRAY_PUSH(&recipe->files, file);
}

static void warn_of_idle_alias(const struct recipe *recipe, const struct shaders *shaders,
                               const tkr_alias *alias) {
    char identifier[GL_NAME_CAPACITY];
    snprintf(identifier, sizeof identifier, "%.*s", (int)strcspn(alias->name, ".["), alias->name);
    bool is_mentioned = shaders->capture.name && strcmp(shaders->capture.name, identifier) == 0;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        is_mentioned |= strstr(shaders->texts[stage], identifier) != NULL;
    if (!is_mentioned)
        tkr__warning(TKR_CODE_UNKNOWN_UNIFORM,
                     "%s has nothing called \"%s\" to alias; the shader's own name comes first, "
                     "and then what it stands for",
                     recipe->name, alias->name);
}

// ES links no program without a fragment shader, so one that only captures is given an empty one.
struct shaders *tkr__recipe_load(const struct recipe *recipe, const struct shaders *unposed) {
    struct shader_request request = {
        .defines = recipe->defines.items,
        .define_count = recipe->defines.count,
        .watch = recipe->watched.expression ? &recipe->watched : NULL,
        .aliases = recipe->aliases.items,
        .alias_count = recipe->aliases.count,
        .row_vectors = tkr__state.row_vectors,
        .common_names = tkr__state.common_names,
        .unposed = unposed,
        .is_es = tkr__device.is_es,
        .accepts_es = tkr__device.accepts_es_shaders,
        .es_version = tkr__device.is_es ? tkr__device.version : 0,
    };
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        request.paths[stage] = recipe->names[stage];
        request.texts[stage] = recipe->texts[stage];
    }
    const bool only_captures = recipe->names[STAGE_VERTEX] && !recipe->names[STAGE_FRAGMENT];
    if (only_captures) {
        request.paths[STAGE_FRAGMENT] = "no fragment shader";
        request.texts[STAGE_FRAGMENT] = "#version 300 es\nvoid main() {}\n";
    }
    struct shaders *shaders = tkr__shaders_load(&request);
    if (shaders && !shaders->failed && only_captures) {
        shaders->only_captures = true;
        shaders->failed =
            !REQUIRE(shaders->capture.name, "the fragment shader is NULL; only a program with a "
                                            "\"#pragma tukor capture\" needs none");
    }
    return shaders;
}

// Reads the files as they are now, and links them. NULL after a message.
static struct build *build_recipe(struct recipe *recipe) {
    struct shaders *shaders = tkr__recipe_load(recipe, NULL);
    if (!shaders)
        return NULL;
    // A load that stopped early may not have come to every file, so the old ones stay.
    if (!shaders->failed)
        recipe->files.count = 0;
    ARRAY_EACH (char *const, path, &shaders->files)
        remember_file(recipe, *path);
    if (shaders->failed) {
        tkr__shaders_free(shaders);
        return NULL;
    }
    ARRAY_EACH (const tkr_alias, alias, &recipe->aliases)
        warn_of_idle_alias(recipe, shaders, alias);
    return tkr__build_new(shaders, recipe->name, recipe->aliases.items, recipe->aliases.count);
}

// What a program that failed draws with: magenta, through the usual matrices.
static struct build *build_placeholder(const char *name) {
    struct recipe recipe = {.names = {"tukor/failed.vert", "tukor/failed.frag"}, .name = name};
    struct build *build = build_recipe(&recipe);
    free_recipe(&recipe);
    if (build)
        build->interface->resource.failed = true;
    return build;
}

static void drop_build(struct program *program) {
    tkr__program_drop_posed(program);
    if (program->build)
        tkr__interface_unregister(program->build->interface);
    tkr__build_free(program->build);
}

bool tkr__program_add_copy(struct program *original, struct program *copy) {
    if (!ARRAY_PUSH(&original->copies, copy))
        return false;
    copy->original = original;
    return true;
}

static void unlink_copies(struct program *program) {
    ARRAY_EACH (struct program *, copy, &program->copies)
        (*copy)->original = NULL;
    ARRAY_FREE(&program->copies);
    for (size_t i = 0; program->original && i < program->original->copies.count; i++)
        if (program->original->copies.items[i] == program)
            ARRAY_REMOVE(&program->original->copies, i);
}

static void free_program(struct resource *resource) {
    struct program *program = (struct program *)resource;
    unlink_copies(program);
    drop_build(program);
    tkr__free(program->posed);
    free_recipe(&program->recipe);
    tkr__watch_free(&program->watch);
    tkr__provider_free(resource);
}

// Takes over `build`, which may be NULL.
static bool install(struct program *program, struct build *build) {
    if (!build || !tkr__interface_register(build->interface)) {
        tkr__build_free(build);
        return false;
    }
    drop_build(program);
    build->interface->is_override = program->is_override;
    program->build = build;
    program->provider.interface = build->interface;
    program->provider.resource.failed = build->interface->resource.failed;
    return true;
}

static bool reload_watched(struct watch *watch) {
    return tkr__program_reload(CONTAINER_OF(watch, struct program, watch));
}

bool tkr__program_reload(struct program *program) {
    struct recipe *recipe = &program->recipe;
    tkr__watch_begin_load(&program->watch, reload_watched);
    const bool is_built = install(program, build_recipe(recipe));
    tkr__watch_end_load(&program->watch, recipe->files.items, recipe->files.count);
    return is_built;
}

void tkr__program_mark_override(struct program *program) {
    if (program->is_override)
        return;
    program->is_override = true;
    program->build->interface->is_override = true;
    tkr__mark_programs_changed();
}

static tkr_program new_program(const tkr_program_desc *desc) {
    static const struct provider_class class = {
        {KIND_PROGRAM, free_program}, TKR_PROVIDER_PROGRAM, .compute = tkr__compute_frame_member};
    struct program *program = tkr__provider_new(sizeof *program, &class, "program");
    if (!program)
        return (tkr_program){FAILED_ID};
    const bool is_built = init_recipe(&program->recipe, desc) && tkr__program_reload(program);
    const char *name = program->recipe.name ? program->recipe.name : "a program that failed";
    if (is_built || install(program, build_placeholder(name)))
        return (tkr_program){tkr__publish(&program->provider.resource)};
    tkr__release(&program->provider.resource);
    return (tkr_program){FAILED_ID};
}

tkr_program tkr_program_new_(tkr_site site, const tkr_program_desc *desc) {
    return ENTER(site) ? new_program(desc) : (tkr_program){FAILED_ID};
}

tkr_program tkr_program_load_(tkr_site site, const char *vertex_path, const char *fragment_path) {
    const tkr_program_desc desc = {.vertex_path = vertex_path, .fragment_path = fragment_path};
    return ENTER(site) ? new_program(&desc) : (tkr_program){FAILED_ID};
}

tkr_program tkr_program_from_text_(tkr_site site, const char *vertex_text,
                                   const char *fragment_text) {
    const tkr_program_desc desc = {.vertex_text = vertex_text, .fragment_text = fragment_text};
    return ENTER(site) ? new_program(&desc) : (tkr_program){FAILED_ID};
}

// Each copy has a watch of its own, so only a reload by a call must be passed on.
static bool reload_with_copies(struct program *program) {
    if (!tkr__program_reload(program))
        return false;
    bool are_all_built = true;
    ARRAY_EACH (struct program *, copy, &program->copies)
        are_all_built &= tkr__program_reload(*copy);
    return are_all_built;
}

bool tkr_program_alias_(tkr_site site, tkr_program program, const char *name, const char *target) {
    struct program *self = ENTER(site) ? tkr__program_resolve(program) : NULL;
    if (!self || !add_alias(&self->recipe, (tkr_alias){name, target}))
        return false;
    ARRAY_EACH (struct program *, copy, &self->copies)
        if (!add_alias(&(*copy)->recipe, (tkr_alias){name, target}))
            return false;
    // A failed program has had its message; the alias waits for the reload that mends it.
    return !self->provider.resource.failed && reload_with_copies(self);
}

bool tkr_program_reload_(tkr_site site, tkr_program program) {
    struct program *self = ENTER(site) ? tkr__program_resolve(program) : NULL;
    return self && self->recipe.name && reload_with_copies(self);
}

tkr_program_desc tkr__describe_stages(const char *const paths[STAGE_COUNT],
                                      char *const texts[STAGE_COUNT]) {
    return (tkr_program_desc){
        .vertex_path = paths[STAGE_VERTEX],
        .vertex_text = texts[STAGE_VERTEX],
        .fragment_path = paths[STAGE_FRAGMENT],
        .fragment_text = texts[STAGE_FRAGMENT],
        .geometry_path = paths[STAGE_GEOMETRY],
        .geometry_text = texts[STAGE_GEOMETRY],
        .tess_control_path = paths[STAGE_TESS_CONTROL],
        .tess_control_text = texts[STAGE_TESS_CONTROL],
        .tess_evaluation_path = paths[STAGE_TESS_EVALUATION],
        .tess_evaluation_text = texts[STAGE_TESS_EVALUATION],
        .compute_path = paths[STAGE_COMPUTE],
        .compute_text = texts[STAGE_COMPUTE],
    };
}

tkr_program_desc tkr_program_get_desc_(tkr_site site, tkr_program program) {
    const struct program *self = ENTER_QUERY(site) ? tkr__program_resolve(program) : NULL;
    if (!self)
        return (tkr_program_desc){0};
    const struct recipe *recipe = &self->recipe;
    tkr_program_desc desc = tkr__describe_stages(recipe->paths, recipe->texts);
    desc.defines = recipe->defines.items;
    desc.define_count = recipe->defines.count;
    desc.aliases = recipe->aliases.items;
    desc.alias_count = recipe->aliases.count;
    return desc;
}

uint32_t tkr_program_get_gl_name_(tkr_site site, tkr_program program) {
    const struct program *self = ENTER_QUERY(site) ? tkr__program_resolve(program) : NULL;
    if (!self)
        return 0;
    self->build->plain.is_exposed = true;
    return self->build->plain.name;
}

// ---- What a program declares

// NULL also for a failed program, since the user did not write its placeholder.
static const struct build *loaded_build(tkr_program handle, bool has_destination) {
    const struct program *program = tkr__program_resolve(handle);
    if (!program || !REQUIRE(has_destination, "info is NULL"))
        return NULL;
    return program->provider.resource.failed ? NULL : program->build;
}

bool tkr_program_uniform_at_(tkr_site site, tkr_program program, size_t index,
                             tkr_uniform_info *info) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, info) : NULL;
    if (!build || index >= build->interface->active_count)
        return false;
    *info = tkr__describe_uniform(&build->interface->uniforms.items[index]);
    return true;
}

bool tkr_program_attribute_at_(tkr_site site, tkr_program program, size_t index,
                               tkr_variable_info *info) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, info) : NULL;
    if (!build || index >= build->plain.attributes.count)
        return false;
    const struct vertex_input *input = &build->plain.attributes.items[index];
    *info = (tkr_variable_info){input->name, tkr__describe_type(input->type), 1, input->location};
    return true;
}

bool tkr_program_output_at_(tkr_site site, tkr_program program, size_t index,
                            tkr_variable_info *info) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, info) : NULL;
    if (!build || index >= build->shaders->outputs.count)
        return false;
    const struct fragment_output *output = &build->shaders->outputs.items[index];
    const int location = output->location >= 0
                             ? output->location
                             : glGetFragDataLocation(build->plain.name, output->name);
    *info = (tkr_variable_info){tkr__intern(output->name), tkr__describe_type(output->type),
                                output->length, location};
    return info->name != NULL;
}

bool tkr_program_buffer_variable_at_(tkr_site site, tkr_program program, size_t index,
                                     tkr_buffer_variable_info *info) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, info) : NULL;
    if (!build || index >= build->buffer_variables.count)
        return false;
    *info = build->buffer_variables.items[index];
    return true;
}

const char *tkr_program_get_instancing_obstacle_(tkr_site site, tkr_program program) {
    struct program *self = ENTER_QUERY(site) ? tkr__program_resolve(program) : NULL;
    if (!self || self->provider.resource.failed)
        return "the program did not load";
    return tkr__build_variant(self->build, NULL)->obstacle;
}

const char *tkr_program_get_culling_obstacle_(tkr_site site, tkr_program program) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, true) : NULL;
    return build ? tkr__build_culling_obstacle(build) : "the program did not load";
}

bool tkr_program_is_cullable_(tkr_site site, tkr_program program) {
    const struct build *build = ENTER_QUERY(site) ? loaded_build(program, true) : NULL;
    return build && tkr__build_is_cullable(build);
}
