#include "gpu/program/program.h"

#include "base/message.h"

static void drop_build(struct program *program) {
    if (program->build)
        tkr__interface_delist(program->build->interface);
    tkr__build_free(program->build);
}

static void free_program(struct resource *resource) {
    struct program *program = (struct program *)resource;
    drop_build(program);
    tkr__recipe_free(&program->recipe);
    tkr__watch_free(&program->watch);
    tkr__provider_free(resource);
}

// Takes over `build`, which may be NULL.
static bool install(struct program *program, struct build *build) {
    if (!build || !tkr__interface_enlist(build->interface)) {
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
    const bool is_built = install(program, tkr__recipe_build(recipe));
    tkr__watch_end_load(&program->watch, recipe->files.items, recipe->files.count);
    return is_built;
}

void tkr__program_mark_override(struct program *program) {
    if (program->is_override)
        return;
    program->is_override = true;
    program->build->interface->is_override = true;
    tkr__tree_epoch++;
}

static tkr_program new_program(const tkr_program_desc *desc) {
    static const struct resource_class class = {.kind = KIND_PROGRAM, .free = free_program};
    static const struct role role = {.kind = TKR_PROVIDER_PROGRAM};
    struct program *program =
        (struct program *)tkr__provider_new(sizeof *program, &class, &role, "program");
    if (!program)
        return (tkr_program){FAILED_ID};
    const bool is_built = tkr__recipe_init(&program->recipe, desc) && tkr__program_reload(program);
    const char *name = program->recipe.name ? program->recipe.name : "a program that failed";
    if (is_built || install(program, tkr__stand_in_build(name)))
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
    if (!self || !tkr__recipe_add_alias(&self->recipe, (tkr_alias){name, target}))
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
