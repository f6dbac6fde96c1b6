#include "glsl/shaders.h"

#include "glsl/unit.h"

static bool open_unit(struct shaders *shaders, enum stage stage,
                      const struct shader_request *request) {
    struct unit *unit = NEW(struct unit);
    if (!unit)
        return false;
    shaders->units[stage] = unit;
    unit->stage = stage;
    const char *path = request->paths[stage];
    const char *text = request->texts[stage];
    unit->source =
        text ? tkr__source_from_text(shaders, path, text) : tkr__source_open(shaders, path);
    return unit->source && tkr__dialect_read(&unit->dialect, unit->source);
}

static bool load(struct shaders *shaders, const struct shader_request *request) {
    struct unit **units = shaders->units;
    if (!open_unit(shaders, STAGE_VERTEX, request) || !open_unit(shaders, STAGE_FRAGMENT, request))
        return false;
    tkr__dialects_adapt(&units[STAGE_VERTEX]->dialect, &units[STAGE_FRAGMENT]->dialect, request);
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        if (!tkr__preprocess(shaders, units[stage], request) || !tkr__parse(units[stage]))
            return false;
    return tkr__list_interface(shaders) && tkr__check_defaults(shaders);
}

struct shaders *tkr__shaders_load(const struct shader_request *request) {
    struct shaders *shaders = NEW(struct shaders);
    if (shaders)
        shaders->failed = !load(shaders, request);
    return shaders;
}

static void free_unit(struct unit *unit) {
    if (!unit)
        return;
    ARRAY_FREE(&unit->origins);
    ARRAY_FREE(&unit->tokens);
    tkr__dictionary_free(&unit->dictionary);
    tkr__free(unit);
}

void tkr__shaders_free(struct shaders *shaders) {
    if (!shaders)
        return;
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        tkr__free(shaders->texts[stage]);
        free_unit(shaders->units[stage]);
    }
    for (size_t i = 0; i < shaders->files.count; i++)
        tkr__free(shaders->files.items[i]);
    ARRAY_EACH (struct declared_uniform, uniform, &shaders->uniforms)
        tkr__free(uniform->name);
    ARRAY_FREE(&shaders->files);
    ARRAY_FREE(&shaders->uniforms);
    ARRAY_FREE(&shaders->outputs);
    ARRAY_FREE(&shaders->defaults);
    tkr__sources_free(shaders);
    tkr__free(shaders);
}
