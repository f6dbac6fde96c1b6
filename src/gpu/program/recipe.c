#include "gpu/program/recipe.h"

#include "base/io/file.h"
#include "base/message.h"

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

bool tkr__recipe_add_alias(struct recipe *recipe, tkr_alias alias) {
    if (!REQUIRE(alias.name && alias.target && *alias.name && *alias.target,
                 "an alias needs a name and a target, such as \"u_Model\" and "
                 "\"gameObject.modelMatrix\""))
        return false;
    const tkr_alias interned = {tkr__intern(alias.name), tkr__intern(alias.target)};
    return interned.name && interned.target && ARRAY_PUSH(&recipe->aliases, interned);
}

bool tkr__recipe_init(struct recipe *recipe, const tkr_program_desc *desc) {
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
        if (!tkr__recipe_add_alias(recipe, desc->aliases[i]))
            return false;
    char name[GL_NAME_CAPACITY];
    snprintf(name, sizeof name, "%s + %s", recipe->names[STAGE_VERTEX],
             recipe->names[STAGE_FRAGMENT]);
    recipe->name = tkr__intern(name);
    return recipe->name != NULL;
}

void tkr__recipe_free(struct recipe *recipe) {
    tkr__free(recipe->texts[STAGE_VERTEX]);
    tkr__free(recipe->texts[STAGE_FRAGMENT]);
    ARRAY_FREE(&recipe->defines);
    ARRAY_FREE(&recipe->aliases);
    ARRAY_FREE(&recipe->files);
}

// ---- Building

static struct shaders *load_shaders(struct shader_request request) {
    request.is_es = tkr__device.is_es;
    request.accepts_es = tkr__device.accepts_es_shaders;
    return tkr__shaders_load(&request);
}

static void remember_file(struct recipe *recipe, const char *path) {
    const symbol file = tkr__intern(path);
    ARRAY_EACH (const symbol, known, &recipe->files)
        if (*known == file)
            return;
    if (file)
        (void)ARRAY_PUSH(&recipe->files, file);
}

// A load that stopped early may not have come to every file, so the old ones stay.
static void remember_files(struct recipe *recipe, const struct shaders *shaders) {
    if (!shaders->failed)
        recipe->files.count = 0;
    ARRAY_EACH (char *const, path, &shaders->files)
        remember_file(recipe, *path);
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

struct build *tkr__recipe_build(struct recipe *recipe) {
    struct shaders *shaders = load_shaders((struct shader_request){
        .paths = {recipe->names[STAGE_VERTEX], recipe->names[STAGE_FRAGMENT]},
        .texts = {recipe->texts[STAGE_VERTEX], recipe->texts[STAGE_FRAGMENT]},
        .defines = recipe->defines.items,
        .define_count = recipe->defines.count,
    });
    if (shaders)
        remember_files(recipe, shaders);
    ARRAY(struct alias) aliases = {0};
    if (!shaders || shaders->failed || !ARRAY_RESERVE(&aliases, recipe->aliases.count)) {
        tkr__shaders_free(shaders);
        return NULL;
    }
    ARRAY_EACH (const tkr_alias, alias, &recipe->aliases) {
        warn_of_idle_alias(recipe, shaders, alias);
        (void)ARRAY_PUSH(&aliases, (struct alias){alias->name, alias->target});
    }
    struct build *build =
        tkr__build_new(shaders, recipe->name, (struct aliases){aliases.items, aliases.count});
    ARRAY_FREE(&aliases);
    return build;
}

struct build *tkr__stand_in_build(const char *name) {
    struct shaders *shaders =
        load_shaders((struct shader_request){.paths = {"tukor/failed.vert", "tukor/failed.frag"}});
    if (!shaders || shaders->failed) {
        tkr__shaders_free(shaders);
        return NULL;
    }
    struct build *build = tkr__build_new(shaders, name, (struct aliases){0});
    if (build)
        build->interface->resource.failed = true;
    return build;
}
