// Derived uniforms: those that the shader works out from Tukor's own, unless somebody sets them.
//
// A product such as modelViewMatrix would change for every object whenever the camera moves. So the
// shader gets the factors and multiplies them itself: each use of `mvp` becomes
// "tkrUnlessSet(mvp, tkrViewProj * tkrModel)". The uniform stays, with a default that no real value
// has, and a value that is set by hand takes the usual way and wins.
#include "glsl/adapt.h"
#include "glsl/editor.h"
#include "glsl/preprocessor.h"
#include "glsl/probe.h"

#include <stdio.h>

// The uniforms that formulas are made of. Each is declared where it is needed, with an alias.
static const struct operand {
    char letter;
    const char *type;
    const char *name;
    const char *meaning;
} operands[] = {
    {'M', "mat4", "tkrModel", "gameObject.modelMatrix"},
    {'I', "mat4", "tkrModelInverse", "gameObject.modelMatrixInverse"},
    {'V', "mat4", "tkrView", "camera.viewMatrix"},
    {'P', "mat4", "tkrProj", "camera.projMatrix"},
    {'C', "mat4", "tkrViewProj", "camera.viewProjMatrix"},
    {'W', "mat4", "tkrViewInverse", "camera.viewMatrixInverse"},
    {'Q', "mat4", "tkrProjInverse", "camera.projMatrixInverse"},
    {'e', "vec4", "tkrEye", "camera.position"},
    {'t', "float", "tkrTime", "scene.time"},
    {'s', "float", "tkrTimeStep", "scene.timeStep"},
    {'f', "int", "tkrFrame", "scene.frame"},
    {'r', "vec2", "tkrResolution", "scene.resolution"},
    {'c', "vec2", "tkrCursor", "scene.cursor"},
    {'m', "vec4", "tkrMouse", "scene.shadertoyMouse"},
    {'d', "vec4", "tkrDate", "scene.shadertoyDate"},
};

struct deriver {
    struct editor editor;
    const struct shader_request *request;
    bool row_vectors;
    bool is_declared[COUNT_OF(operands)];
    ARRAY(const struct glsl_type *) overloads; // of UNLESS_SET, so far
};

bool tkr__is_operand(const char *name) {
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        if (strcmp(operands[i].name, name) == 0)
            return true;
    return strcmp(name, POSE_PLACE) == 0 || strcmp(name, POSE_SAMPLER) == 0;
}

// ---- Which uniforms are derived

static bool names_uniform(const struct token *token, struct member_path *path) {
    const struct variable *variable = token_use(token);
    return variable && variable->storage == STORAGE_UNIFORM && tkr__member_path(path, token);
}

// A copy of a whole struct would hold the default of a derived member in place of its value.
static bool is_used_whole(const struct shaders *shaders, const struct variable *variable,
                          const char *name) {
    struct member_path path;
    for (size_t stage = 0; variable->record && stage < STAGE_COUNT; stage++)
        for (const struct token *token =
                 shaders->units[stage] ? unit_first_token(shaders->units[stage]) : NULL;
             token && !token_is_end(token); token++)
            if (names_uniform(token, &path) && path.part->record && path_is_within(name, path.name))
                return true;
    return false;
}

const struct derived_uniform *tkr__shaders_derived(const struct shaders *shaders,
                                                   const char *name) {
    ARRAY_EACH (const struct derived_uniform, derived, &shaders->derived)
        if (strcmp(derived->name, name) == 0)
            return derived;
    return NULL;
}

static const struct formula *formula_for(const struct deriver *deriver, const struct token *use,
                                         const struct member_path *path) {
    const struct shaders *shaders = deriver->editor.shaders;
    const struct variable *variable = use->variable;
    if (!path->part->type || path->part->dimensions > 0 || variable->dimensions > 0 ||
        variable->has_initialiser || tkr__shaders_default(shaders, path->name))
        return NULL;
    char meaning[UNIFORM_NAME_CAPACITY];
    tkr__resolve_name(meaning, path->name, shaders, deriver->request);
    const struct formula *formula = tkr__find_formula(shaders, meaning, path->part->type);
    // Tutorials keep `view` and `projection` in a block of any name.
    if (!formula && variable->block && !variable->record && strcmp(meaning, path->name) == 0 &&
        !tkr__is_listed(variable->block->text, "camera gameObject scene"))
        formula = tkr__find_formula(shaders, variable_name(variable), path->part->type);
    return formula;
}

// ---- Writing formulas

// The shader's own gameObject.modelMatrix, if `use` can see it. A second one would cost an
// instanced draw four more attributes.
static bool has_own_model(const struct deriver *deriver, const struct token *use) {
    const struct dictionary *dictionary = &deriver->editor.unit->dictionary;
    const struct atom *atom = tkr__atom_find(dictionary, "gameObject");
    const struct variable *object = atom && !atom->is_ever_local ? atom->meaning : NULL;
    if (!object || object->storage != STORAGE_UNIFORM || !object->record || object->block ||
        object->dimensions > 0 || object->name > use)
        return false;
    const struct variable *model =
        record_member(object->record, tkr__atom_find(dictionary, "modelMatrix"));
    const struct shader_request *request = deriver->request;
    return model && model->dimensions == 0 && model->type == tkr__type_by_name("mat4") &&
           !*tkr__alias_for(operands[0].meaning, request->aliases, request->alias_count).name;
}

static const char *declare_operand(struct deriver *deriver, const struct operand *operand) {
    struct editor *editor = &deriver->editor;
    if (!deriver->is_declared[operand - operands]) {
        deriver->is_declared[operand - operands] = true;
        tkr__text_format(&editor->prologue, "uniform highp %s %s; ", operand->type, operand->name);
        editor->failed |=
            !tkr__imply_alias(editor->shaders, editor->unit, operand->name, operand->meaning);
    }
    return operand->name;
}

static void declare_overload(struct deriver *deriver, const struct glsl_type *type) {
    ARRAY_EACH (const struct glsl_type *const, declared, &deriver->overloads)
        if (*declared == type)
            return;
    deriver->editor.failed |= !ARRAY_PUSH(&deriver->overloads, type);
    const char *first = tkr__type_is_matrix(type) ? "[0][0]" : type->rows > 1 ? "[0]" : "";
    tkr__text_format(&deriver->editor.prologue,
                     "highp %s " UNLESS_SET "(highp %s tkrSet, highp %s tkrDerived) "
                     "{ return tkrSet%s < %s ? tkrDerived : tkrSet; } ",
                     type->name, type->name, type->name, first,
                     type->scalar == SCALAR_FLOAT ? "-3.0e38" : "-2147483647");
}

static void write_formula(struct deriver *deriver, struct text *code, const struct token *use,
                          const char *formula) {
    for (const char *at = formula; *at; at++) {
        if (*at != '$') {
            tkr__text_append_span(code, at, 1);
            continue;
        }
        const struct operand *operand = operands;
        for (at++; operand->letter != *at;)
            operand++;
        const bool is_own = operand == operands && has_own_model(deriver, use);
        tkr__text_append(code, is_own ? operand->meaning : declare_operand(deriver, operand));
    }
}

static bool reads_struct(const char *formula, const char *prefix) {
    for (const struct operand *operand = operands; operand < operands + COUNT_OF(operands);
         operand++)
        if (strstr(formula, (const char[]){'$', operand->letter, '\0'}) &&
            starts_with(operand->meaning, prefix))
            return true;
    return false;
}

static bool list_derived(struct editor *editor, const char *name, const char *formula) {
    const struct atom *kept = tkr__atom(&editor->unit->dictionary, name, strlen(name));
    return kept &&
           ARRAY_PUSH(&editor->shaders->derived,
                      (struct derived_uniform){kept->text, reads_struct(formula, "gameObject."),
                                               reads_struct(formula, "camera.")});
}

// Writes what takes the place of a use. False if the uniform is not derived. `place` is the token
// of the shader at which the code will stand.
static bool write_use(struct deriver *deriver, struct text *code, const struct token *use,
                      const struct token *place, struct member_path *path) {
    struct editor *editor = &deriver->editor;
    const struct formula *formula =
        names_uniform(use, path) ? formula_for(deriver, use, path) : NULL;
    if (!formula)
        return false;
    if (!tkr__shaders_derived(editor->shaders, path->name)) {
        if (is_used_whole(editor->shaders, use->variable, path->name))
            return false;
        editor->failed |= !list_derived(editor, path->name, formula->code);
    }
    declare_overload(deriver, path->part->type);
    tkr__text_append(code, UNLESS_SET "(");
    for (const struct token *token = path->tokens.first; token < path->tokens.end; token++)
        tkr__text_append(code, token->atom->text);
    tkr__text_format(code, ", %s(", path->part->type->name);
    write_formula(deriver, code, place,
                  deriver->row_vectors && formula->row_code ? formula->row_code : formula->code);
    tkr__text_append(code, "))");
    return true;
}

static void derive_use(struct deriver *deriver, const struct token *use) {
    struct member_path path;
    struct text code = {0};
    if (write_use(deriver, &code, use, use, &path))
        tkr__editor_replace(&deriver->editor, path.tokens, "%s", tkr__text_view(&code));
    deriver->editor.failed |= code.failed;
    tkr__text_free(&code);
}

// ---- A watched expression, which needs the changes that the shader's own code has had

// Whether a local variable or a parameter of this name is in scope at `site`.
static bool is_local_at(const struct token *site, const struct atom *name) {
    for (const struct token *token = site - 1; !token_is_end(token); token--) {
        if (token->atom != name || !token_declares(token) || !token->parent)
            continue;
        const struct token *end = token->parent->partner;
        if (token_is(token->parent, "(") && !token_is_end(end))
            end = token_is(end + 1, "{") ? end[1].partner : end + 1;
        if (end >= site)
            return true;
    }
    return false;
}

// With macros expanded, since they may hide a derived uniform, and between two end tokens.
static bool read_watched(struct unit *unit, const char *expression, const struct token *site,
                         token_list *tokens) {
    struct expander expander = {.unit = unit};
    token_list written = {0};
    const bool ok = ARRAY_PUSH(tokens, unit->tokens.items[0]) &&
                    tkr__tokenise(&expander, expression, site->line, &written) &&
                    tkr__macros_expand(&expander, list_span(&written, 0), tokens) &&
                    ARRAY_PUSH(tokens, unit->tokens.items[0]);
    ARRAY_FREE(&written);
    return ok;
}

static bool derive_watched(struct deriver *deriver, const tkr_watch *watch) {
    struct unit *unit = deriver->editor.unit;
    struct watch_site site;
    token_list tokens = {0};
    struct text code = {0};
    bool ok = tkr__find_watch_site(unit, watch, &site) &&
              read_watched(unit, watch->expression, site.token, &tokens);
    bool is_changed = false;
    for (size_t i = 1; ok && i + 1 < tokens.count; i++) {
        struct token *token = &tokens.items[i];
        const bool is_member = token_is(token - 1, ".");
        const char *translated = is_member ? NULL : tkr__translated_name(unit, token);
        if (!is_member && !is_local_at(site.token, token->atom))
            token->variable = token->atom->meaning;
        struct member_path path;
        if (write_use(deriver, &code, token, unit_first_token(unit), &path)) {
            i += (size_t)(path.tokens.end - token) - 1;
            is_changed = true;
        } else {
            tkr__text_format(&code, "%s ", translated ? translated : token->atom->text);
            is_changed |= translated != NULL;
        }
    }
    ok = ok && !code.failed;
    if (ok && is_changed) {
        const struct atom *kept = tkr__atom(&unit->dictionary, code.chars, code.length);
        deriver->editor.shaders->watched_code = kept ? kept->text : NULL;
        ok = kept != NULL;
    }
    tkr__text_free(&code);
    ARRAY_FREE(&tokens);
    return ok;
}

// ---- The whole

static bool derive_unit(struct shaders *shaders, struct unit *unit,
                        const struct shader_request *request) {
    struct deriver deriver = {
        .editor = {.shaders = shaders, .unit = unit},
        .request = request,
        .row_vectors = shaders->pragma == CONVENTION_UNSTATED
                           ? request->row_vectors
                           : shaders->pragma == CONVENTION_ROW_VECTORS,
    };
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++)
        derive_use(&deriver, token);
    if (request->watch && unit->stage == STAGE_FRAGMENT)
        deriver.editor.failed |= !derive_watched(&deriver, request->watch);
    ARRAY_FREE(&deriver.overloads);
    return tkr__editor_finish(&deriver.editor);
}

bool tkr__derive_uniforms(struct shaders *shaders, const struct shader_request *request) {
    // Formulas call inverse(), which came with GLSL 1.40.
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (shaders_have(shaders, stage) && shaders->units[stage]->dialect.given.number < 140)
            return true;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (shaders_have(shaders, stage) && !derive_unit(shaders, shaders->units[stage], request))
            return false;
    return true;
}
