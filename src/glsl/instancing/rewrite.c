// Rewrites a pair of shaders for instanced drawing.
//
// Each uniform that differs between objects becomes a field of a record, and each instance has one
// record. Small records are attributes, passed on by flat varyings. Large ones, and those with
// arrays, lie in a texture. Every expression that names a field is replaced where it stands, so
// global initialisers and early returns need no care. The uniform's declaration stays, unused.
#include "glsl/instancing/rewrite.h"

#include <stdio.h>

enum {
    PREFIX_TRIES = 100
};

// ---- What cannot be rewritten

// From GLSL 4.00 and ES 3.20 on, a uniform may choose among samplers or blocks; an attribute not.
static bool may_index_samplers(const struct shaders *shaders, const struct unit *unit) {
    const struct version version = unit->dialect.given;
    const bool has_extension = tkr__atom_find(&unit->dictionary, "GL_ARB_gpu_shader5") != NULL;
    if (version.number < (version_is_es(version) ? 310 : 400) && !has_extension)
        return false;
    for (const struct variable *global = unit->globals; global; global = global->next)
        if (global->is_block_instance && global->dimensions > 0)
            return true;
    ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms)
        if (tkr__type_is_sampler(uniform->type) &&
            (uniform->is_array || strchr(uniform->name, '[')))
            return true;
    return false;
}

static void check_unit(struct rewrite *rewrite, const struct unit *unit) {
    if (unit->is_uncertain || !unit->main_body)
        note_obstacle(rewrite,
                      "the shader's code depends on the driver's macros, or is too unusual "
                      "to be rewritten");
    else if (unit->dialect.given.number < 130)
        note_obstacle(rewrite, "the shader's GLSL is older than 1.30");
    else if (may_index_samplers(rewrite->shaders, unit))
        note_obstacle(rewrite, "the shader may choose among samplers or blocks by a uniform");
}

// ---- Names

static bool any_name_starts_with(const struct unit *unit, const char *prefix) {
    for (const struct atom *atom = unit->dictionary.atoms; atom; atom = atom->hh.next)
        if (starts_with(atom->text, prefix))
            return true;
    return false;
}

static void choose_prefix(struct rewrite *rewrite) {
    for (unsigned i = 0; i < PREFIX_TRIES; i++) {
        snprintf(rewrite->prefix, sizeof rewrite->prefix, "tkr%u", i);
        if (!any_name_starts_with(rewrite->shaders->units[STAGE_VERTEX], rewrite->prefix) &&
            !any_name_starts_with(rewrite->shaders->units[STAGE_FRAGMENT], rewrite->prefix))
            return;
    }
    note_obstacle(rewrite, "too many of the shader's names start with \"tkr\"");
}

// ---- The whole

// Writes the code only to learn what it reads. An index that is a variable makes more fields, which
// code that was already passed may read, so it takes two rounds.
static void find_reads(struct rewrite *rewrite) {
    for (int round = 0; round < 2; round++) {
        struct text code = {0};
        tkr__rewrite_code(rewrite, STAGE_VERTEX, &code);
        tkr__rewrite_code(rewrite, STAGE_FRAGMENT, &code);
        if (code.failed)
            note_obstacle(rewrite, "memory ran out");
        tkr__text_free(&code);
    }
}

static char *rewrite_stage(struct rewrite *rewrite, enum stage stage) {
    struct text text = {0};
    tkr__rewrite_prelude(rewrite, stage, &text);
    tkr__rewrite_code(rewrite, stage, &text);
    tkr__text_append(&text, "\n");
    return tkr__text_take(&text);
}

static bool list_fields(const struct rewrite *rewrite, struct instanced_shaders *out) {
    out->uses_texture = rewrite->uses_texture;
    out->record_words = rewrite->record_words;
    snprintf(out->sampler, sizeof out->sampler, "%sRecords", rewrite->prefix);
    snprintf(out->first_record, sizeof out->first_record, "%sFirst", rewrite->prefix);
    ARRAY_EACH (const struct field_candidate, candidate, &rewrite->candidates) {
        struct instance_field field = {candidate->uniform->name, candidate->uniform->type,
                                       candidate->offset};
        snprintf(field.attribute, sizeof field.attribute, "%sInstance%u", rewrite->prefix,
                 (unsigned)candidate_number(rewrite, candidate));
        if (is_read(candidate) && !ARRAY_PUSH(&out->fields, field))
            return false;
    }
    return true;
}

static void derive(struct rewrite *rewrite, struct instanced_shaders *out) {
    for (enum stage stage = PAIR_COUNT; stage < STAGE_COUNT; stage++)
        if (shaders_have(rewrite->shaders, stage))
            note_obstacle(rewrite, "the program has a geometry, tessellation or compute stage");
    if (rewrite->shaders->writes_memory)
        note_obstacle(rewrite, "the shader may write to a buffer or an image");
    check_unit(rewrite, rewrite->shaders->units[STAGE_VERTEX]);
    check_unit(rewrite, rewrite->shaders->units[STAGE_FRAGMENT]);
    if (rewrite->shaders->has_unlisted_uniforms)
        note_obstacle(rewrite, "the shader has uniforms whose type or number is not known");
    choose_prefix(rewrite);
    tkr__rewrite_find_candidates(rewrite);
    find_reads(rewrite);
    if (!rewrite->obstacle)
        tkr__rewrite_place_fields(rewrite);
    if (rewrite->obstacle)
        return;
    out->texts[STAGE_VERTEX] = rewrite_stage(rewrite, STAGE_VERTEX);
    out->texts[STAGE_FRAGMENT] = rewrite_stage(rewrite, STAGE_FRAGMENT);
    if (!out->texts[STAGE_VERTEX] || !out->texts[STAGE_FRAGMENT] || !list_fields(rewrite, out))
        note_obstacle(rewrite, "memory ran out");
}

bool tkr__shaders_instance(const struct shaders *shaders, const struct instancing_request *request,
                           struct instanced_shaders *out) {
    *out = (struct instanced_shaders){0};
    struct rewrite rewrite = {.shaders = shaders, .request = request};
    if (shaders->failed)
        note_obstacle(&rewrite, "the shaders did not load");
    else
        derive(&rewrite, out);
    if (rewrite.obstacle)
        tkr__instanced_shaders_free(out);
    out->obstacle = rewrite.obstacle;
    ARRAY_FREE(&rewrite.candidates);
    ARRAY_FREE(&rewrite.series);
    tkr__dictionary_free(&rewrite.series_names);
    return !rewrite.obstacle;
}

void tkr__instanced_shaders_free(struct instanced_shaders *instanced) {
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        tkr__free(instanced->texts[stage]);
    ARRAY_FREE(&instanced->fields);
    *instanced = (struct instanced_shaders){0};
}
