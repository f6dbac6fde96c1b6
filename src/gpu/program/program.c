// The public calls on programs: making one, building it again, and listing what it declares.
#include "gpu/program/program.h"

#include "base/io/file.h"
#include "base/message.h"
#include "uniform/frame.h"

#include <stdio.h>

static const char *const stage_names[STAGE_COUNT] = {"vertex", "fragment"};

static bool copy_stage(struct recipe *recipe, enum stage stage, const char *path,
                       const char *text) {
    if (!REQUIRE(path || text, "the %s shader is NULL", stage_names[stage]))
        return false;
    char origin[256];
    snprintf(origin, sizeof origin, "<%s text from %s>", stage_names[stage],
             tkr__path_name(tkr__call.site ? tkr__call.site : "C"));
    recipe->names[stage] = tkr__intern(path ? path : origin);
    recipe->paths[stage] = path ? recipe->names[stage] : NULL;
    recipe->texts[stage] = text ? tkr__copy_string(text) : NULL;
    return recipe->names[stage] && (!text || recipe->texts[stage]);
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
    if (!copy_stage(recipe, STAGE_VERTEX, desc->vertex_path, desc->vertex_text) ||
        !copy_stage(recipe, STAGE_FRAGMENT, desc->fragment_path, desc->fragment_text))
        return false;
    for (size_t i = 0; i < desc->define_count; i++)
        if (!add_define(recipe, desc->defines[i]))
            return false;
    for (size_t i = 0; i < desc->alias_count; i++)
        if (!add_alias(recipe, desc->aliases[i]))
            return false;
    char name[GL_NAME_CAPACITY];
    snprintf(name, sizeof name, "%s + %s", recipe->names[STAGE_VERTEX],
             recipe->names[STAGE_FRAGMENT]);
    recipe->name = tkr__intern(name);
    return recipe->name != NULL;
}

static void free_recipe(struct recipe *recipe) {
    tkr__free(recipe->texts[STAGE_VERTEX]);
    tkr__free(recipe->texts[STAGE_FRAGMENT]);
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
    if (!strstr(shaders->texts[STAGE_VERTEX], identifier) &&
        !strstr(shaders->texts[STAGE_FRAGMENT], identifier))
        tkr__warning(TKR_CODE_UNKNOWN_UNIFORM,
                     "%s has nothing called \"%s\" to alias; the shader's own name comes first, "
                     "and then what it stands for",
                     recipe->name, alias->name);
}

// Reads the files as they are now, and links them. NULL after a message.
static struct build *build_recipe(struct recipe *recipe) {
    struct shaders *shaders = tkr__shaders_load(&(struct shader_request){
        .paths = {recipe->names[STAGE_VERTEX], recipe->names[STAGE_FRAGMENT]},
        .texts = {recipe->texts[STAGE_VERTEX], recipe->texts[STAGE_FRAGMENT]},
        .defines = recipe->defines.items,
        .define_count = recipe->defines.count,
        .watch = recipe->watched.expression ? &recipe->watched : NULL,
        .aliases = recipe->aliases.items,
        .alias_count = recipe->aliases.count,
        .row_vectors = tkr__state.row_vectors,
        .common_names = tkr__state.common_names,
        .is_es = tkr__device.is_es,
        .accepts_es = tkr__device.accepts_es_shaders,
    });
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
    if (program->build)
        tkr__interface_unregister(program->build->interface);
    tkr__build_free(program->build);
}

static void free_program(struct resource *resource) {
    struct program *program = (struct program *)resource;
    drop_build(program);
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
    tkr__mark_tree_changed();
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

bool tkr_program_alias_(tkr_site site, tkr_program program, const char *name, const char *target) {
    struct program *self = ENTER(site) ? tkr__program_resolve(program) : NULL;
    if (!self || !add_alias(&self->recipe, (tkr_alias){name, target}))
        return false;
    // A failed program has had its message; the alias waits for the reload that mends it.
    return !self->provider.resource.failed && tkr__program_reload(self);
}

bool tkr_program_reload_(tkr_site site, tkr_program program) {
    struct program *self = ENTER(site) ? tkr__program_resolve(program) : NULL;
    return self && self->recipe.name && tkr__program_reload(self);
}

tkr_program_desc tkr_program_get_desc_(tkr_site site, tkr_program program) {
    const struct program *self = ENTER_QUERY(site) ? tkr__program_resolve(program) : NULL;
    if (!self)
        return (tkr_program_desc){0};
    const struct recipe *recipe = &self->recipe;
    return (tkr_program_desc){
        .vertex_path = recipe->paths[STAGE_VERTEX],
        .fragment_path = recipe->paths[STAGE_FRAGMENT],
        .vertex_text = recipe->texts[STAGE_VERTEX],
        .fragment_text = recipe->texts[STAGE_FRAGMENT],
        .defines = recipe->defines.items,
        .define_count = recipe->defines.count,
        .aliases = recipe->aliases.items,
        .alias_count = recipe->aliases.count,
    };
}

uint32_t tkr_program_get_gl_name_(tkr_site site, tkr_program program) {
    const struct program *self = ENTER_QUERY(site) ? tkr__program_resolve(program) : NULL;
    return self ? self->build->plain.name : 0;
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
