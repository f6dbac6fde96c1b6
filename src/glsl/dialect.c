// Turns GLSL ES 1.00, and the incomplete shaders of Shadertoy and three.js, into today's GLSL.
#include "glsl/adapt.h"
#include "glsl/editor.h"
#include "glsl/report.h"

#include <stdio.h>

static bool is_undeclared(const struct token *token) {
    return token_is_name(token) && !token->variable && !token->atom->is_function &&
           !token_is(token - 1, ".");
}

static bool uses_undeclared(const struct unit *unit, const char *names) {
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++)
        if (is_undeclared(token) && token_is_any(token, names))
            return true;
    return false;
}

static void replace_token(struct editor *editor, const struct token *token, const char *code) {
    tkr__editor_replace(editor, (struct token_span){token, token + 1}, "%s", code);
}

// ---- GLSL ES 1.00, the language of WebGL 1

enum {
    FRAG_DATA_LENGTH = 4 // the draw buffers that every driver has
};

static const struct {
    const char *old_words;
    const char *new_word;
} replaced_words[] = {
    {"attribute", "in"},
    {"gl_FragColor", "tkrFragColor"},
    {"gl_FragData", "tkrFragData"},
    {"gl_FragDepthEXT", "gl_FragDepth"},
    {"texture2D textureCube", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod textureCubeLod texture2DLodEXT textureCubeLodEXT", "textureLod"},
    {"texture2DProjLod texture2DProjLodEXT", "textureProjLod"},
    {"texture2DGradEXT textureCubeGradEXT", "textureGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
};

#define RENAMED_PREFIX "tkrOld_"

// Names that were free in GLSL ES 1.00, and are keywords or built-in functions now.
static const char taken_names[] =
    "texture textureProj textureLod textureGrad textureSize texelFetch inverse transpose "
    "determinant outerProduct round roundEven trunc modf sinh cosh tanh asinh acosh atanh isnan "
    "isinf smooth centroid layout sample patch filter active common partition resource uint";

// Names that are free in a browser, but not in desktop GLSL.
static const char desktop_names[] = "packed row_major noise1 noise2 noise3 noise4";

static const char *new_word_for(const struct unit *unit, const struct token *token) {
    if (token_is(token, "varying"))
        return unit->stage == STAGE_VERTEX ? "out" : "in";
    if (token_is(token, "invariant") && unit->stage == STAGE_FRAGMENT)
        return ""; // an input cannot be invariant any more
    for (size_t i = 0; i < COUNT_OF(replaced_words); i++)
        if (token_is_any(token, replaced_words[i].old_words))
            return replaced_words[i].new_word;
    return NULL;
}

const char *tkr__translated_name(const struct unit *unit, const struct token *token) {
    char name[GENERATED_NAME_CAPACITY];
    snprintf(name, sizeof name, RENAMED_PREFIX "%s", token->atom->text);
    const struct atom *renamed = tkr__atom_find(&unit->dictionary, name);
    if (renamed)
        return renamed->text;
    return unit->dialect.is_webgl1 ? new_word_for(unit, token) : NULL;
}

static bool is_webgl1(const struct unit *unit) {
    if (unit->dialect.line)
        return unit->dialect.written.number == 100;
    return uses_undeclared(unit,
                           "attribute varying gl_FragColor gl_FragData texture2D textureCube");
}

static bool is_in_struct(const struct token *token) {
    const struct token *opener = token->parent;
    return opener && token_is(opener, "{") && !token_is_end(opener - 1) &&
           (token_is(opener - 1, "struct") || token_is(opener - 2, "struct"));
}

static bool has_own_name(const struct token *token, const char *names) {
    return (token->variable || token->atom->is_function) && token_is_any(token, names) &&
           !token_is(token - 1, ".") && !is_in_struct(token);
}

// An alias lets the program go on calling a uniform or an attribute by the name that it wrote.
static void rename_token(struct editor *editor, const struct token *token,
                         const struct shader_request *request) {
    char name[GENERATED_NAME_CAPACITY];
    snprintf(name, sizeof name, RENAMED_PREFIX "%s", token->atom->text);
    replace_token(editor, token, name);
    if (!token_declares(token) || token->parent)
        return;
    char target[UNIFORM_NAME_CAPACITY];
    tkr__resolve_alias(target, token->atom->text, request->aliases, request->alias_count);
    editor->failed |= !tkr__imply_alias(editor->shaders, editor->unit, name, target);
}

// These extensions became part of the language, so drivers no longer know their names. A request
// for one is blanked out, and a test for one gets a macro that is always defined.
static void drop_old_extensions(char *text) {
    static const char *const names[] = {"GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod",
                                        "GL_EXT_frag_depth", "GL_EXT_draw_buffers"};
    static const char always_defined[] = "__VERSION__";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (char *at = strstr(text, names[i]); at; at = strstr(at + 1, names[i])) {
            char *line = at;
            while (line > text && line[-1] != '\n')
                line--;
            if (tkr__token_length(at) != strlen(names[i]) || *skip_spaces(line) != '#')
                continue;
            memset(at, ' ', strlen(names[i]));
            memcpy(at, always_defined, sizeof always_defined - 1);
            if (tkr__directive_operand(line, "extension"))
                memset(line, ' ', strcspn(line, "\n"));
        }
    }
}

static void translate_webgl1(struct editor *editor, const struct shader_request *request) {
    const struct unit *unit = editor->unit;
    drop_old_extensions(editor->shaders->texts[unit->stage]);
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++) {
        const char *word = is_undeclared(token) ? new_word_for(unit, token) : NULL;
        const bool is_misplaced = unit->stage != STAGE_FRAGMENT
                                      ? starts_with(token->atom->text, "gl_Frag")
                                      : token_is(token, "attribute");
        if (word && !is_misplaced) // the driver's complaint then shows the user's own word
            replace_token(editor, token, word);
        else if (has_own_name(token, taken_names) || has_own_name(token, desktop_names))
            rename_token(editor, token, request);
    }
    if (unit->stage == STAGE_FRAGMENT && uses_undeclared(unit, "gl_FragColor"))
        tkr__text_append(&editor->prologue, "out highp vec4 tkrFragColor; ");
    if (unit->stage == STAGE_FRAGMENT && uses_undeclared(unit, "gl_FragData"))
        tkr__text_format(&editor->prologue, "layout(location = 0) out highp vec4 tkrFragData[%d]; ",
                         FRAG_DATA_LENGTH);
}

// ---- Shadertoy and three.js, which put declarations of their own before a shader

struct declaration {
    const char *names; // separated by spaces; it is added if the shader uses one undeclared
    const char *code;
};

static const struct declaration shadertoy_declarations[] = {
    {"iResolution", "uniform highp vec3 iResolution; "},
    {"iTime iChannelTime", "uniform highp float iTime; "},
    {"iGlobalTime", "uniform highp float iGlobalTime; "},
    {"iTimeDelta", "uniform highp float iTimeDelta; "},
    {"iFrameRate", "uniform highp float iFrameRate; "},
    {"iFrame", "uniform highp int iFrame; "},
    {"iMouse", "uniform highp vec4 iMouse; "},
    {"iDate", "uniform highp vec4 iDate; "},
    {"iSampleRate", "uniform highp float iSampleRate; "},
    {"iChannel0 iChannelResolution", "uniform highp sampler2D iChannel0; "},
    {"iChannel1 iChannelResolution", "uniform highp sampler2D iChannel1; "},
    {"iChannel2 iChannelResolution", "uniform highp sampler2D iChannel2; "},
    {"iChannel3 iChannelResolution", "uniform highp sampler2D iChannel3; "},
};

static const struct declaration three_declarations[] = {
    {"modelMatrix", "uniform highp mat4 modelMatrix; "},
    {"viewMatrix", "uniform highp mat4 viewMatrix; "},
    {"projectionMatrix", "uniform highp mat4 projectionMatrix; "},
    // Beside a modelViewMatrix, normalMatrix leads to view space.
    {"modelViewMatrix normalMatrix", "uniform highp mat4 modelViewMatrix; "},
    {"normalMatrix", "uniform highp mat3 normalMatrix; "},
    {"cameraPosition", "uniform highp vec3 cameraPosition; "},
    {"position", "in highp vec3 position; "},
    {"normal", "in highp vec3 normal; "},
    {"uv", "in highp vec2 uv; "},
    {"color", "in highp vec3 color; "},
};

static void write_first_name(char first[GENERATED_NAME_CAPACITY], const char *names) {
    snprintf(first, GENERATED_NAME_CAPACITY, "%.*s", (int)strcspn(names, " "), names);
}

static bool is_declared(const struct unit *unit, const char *names) {
    char first[GENERATED_NAME_CAPACITY];
    write_first_name(first, names);
    const struct atom *atom = tkr__atom_find(&unit->dictionary, first);
    return atom && (atom->meaning || atom->macro);
}

static void declare_missing(struct editor *editor, const struct declaration *declarations,
                            size_t count) {
    const struct unit *unit = editor->unit;
    for (const struct declaration *each = declarations; each < declarations + count; each++)
        if (uses_undeclared(unit, each->names) && !is_declared(unit, each->names) &&
            (unit->stage == STAGE_VERTEX || starts_with(each->code, "uniform")))
            tkr__text_append(&editor->prologue, each->code);
}

static bool is_shadertoy(const struct unit *unit) {
    const struct atom *entry = tkr__atom_find(&unit->dictionary, "mainImage");
    return unit->stage == STAGE_FRAGMENT && !unit->main_body && entry && entry->body;
}

static void complete_shadertoy(struct editor *editor, const struct shader_request *request) {
    const tkr_watch *watch = request->watch;
    for (size_t i = 0; watch && i < COUNT_OF(shadertoy_declarations); i++) {
        const struct declaration *each = &shadertoy_declarations[i];
        char name[GENERATED_NAME_CAPACITY];
        write_first_name(name, each->names);
        if (tkr__text_has_name(watch->expression, name) && !is_declared(editor->unit, name) &&
            !uses_undeclared(editor->unit, each->names))
            tkr__text_append(&editor->prologue, each->code);
    }
    declare_missing(editor, shadertoy_declarations, COUNT_OF(shadertoy_declarations));
    for (const struct token *token = unit_first_token(editor->unit); !token_is_end(token);
         token++) {
        if (has_own_name(token, desktop_names))
            rename_token(editor, token, request);
        else if (is_undeclared(token) && token_is(token, "iChannelTime"))
            replace_token(editor, token, "vec4(iTime)");
        else if (is_undeclared(token) && token_is(token, "iChannelResolution"))
            replace_token(
                editor, token,
                "mat4x3(textureSize(iChannel0, 0).xy, 1, textureSize(iChannel1, 0).xy, 1, "
                "textureSize(iChannel2, 0).xy, 1, textureSize(iChannel3, 0).xy, 1)");
    }
    // Shadertoy shows every pixel as opaque, so many of its shaders leave anything in alpha.
    tkr__text_append(&editor->epilogue,
                     "out highp vec4 tkrImageColor; void main() { highp vec4 tkrColor = vec4(0.0); "
                     "mainImage(tkrColor, gl_FragCoord.xy); "
                     "tkrImageColor = vec4(tkrColor.rgb, 1.0); }");
}

// three.js writes the #version and declares the position. Any other shader has made a mistake if it
// uses one of these names undeclared.
static bool is_from_three(const struct shaders *shaders) {
    const struct unit *vertex = shaders->units[STAGE_VERTEX];
    return shaders->has_common_names && uses_undeclared(vertex, "position") &&
           (!vertex->dialect.line || uses_undeclared(vertex, "projectionMatrix"));
}

// ---- Ints

// A uniform must have one precision in both stages.
static bool has_narrow_int_uniform(const struct variable *variable) {
    for (; variable; variable = variable->next) {
        if (variable->name->parent == NULL && variable->storage != STORAGE_UNIFORM)
            continue;
        if (variable->record
                ? has_narrow_int_uniform(variable->record->members)
                : variable->type && variable->precision && !tkr__type_is_sampler(variable->type) &&
                      variable->type->scalar != SCALAR_FLOAT &&
                      strcmp(variable->precision, "mediump") == 0)
            return true;
    }
    return false;
}

// The ints of an ES fragment shader are mediump by default. Most drivers give them 32 bits all the
// same, but Mesa gives them 16. A precision statement of the shader's own comes later, and wins.
static bool needs_wide_ints(const struct shaders *shaders, const struct unit *unit) {
    return unit->stage == STAGE_FRAGMENT && version_is_es(unit->dialect.given) &&
           !unit->dialect.needs_full_precision &&
           uses_undeclared(unit, "int uint ivec2 ivec3 ivec4 uvec2 uvec3 uvec4") &&
           !has_narrow_int_uniform(shaders->units[STAGE_VERTEX]->globals);
}

// ---- Variables with no initialiser

static bool is_local(const struct token *name) {
    const struct token *opener = name->parent;
    if (!opener || is_in_struct(name) || (token_is(opener, "(") && !token_is(opener - 1, "for")))
        return false;
    while (opener->parent)
        opener = opener->parent;
    return token_is(opener, "{") && token_is(opener - 1, ")");
}

static bool lacks_initialiser(const struct token *token) {
    const struct variable *variable = token_declares(token) ? token->variable : NULL;
    return variable && variable->storage == STORAGE_PLAIN && variable->type &&
           variable->dimensions == 0 && !tkr__type_is_sampler(variable->type) &&
           token_is_any(token + 1, ", ;") && (!token->parent || is_local(token));
}

// A browser starts every variable at zero, and short Shadertoy shaders rely on that.
static bool start_at_zero(struct shaders *shaders, struct unit *unit) {
    struct editor editor = {.shaders = shaders, .unit = unit};
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++) {
        if (lacks_initialiser(token))
            tkr__editor_replace(&editor, (struct token_span){token, token + 1}, "%s = %s(0)",
                                token->atom->text, token->variable->type->name);
        else if (token_is(token, "out") && token_is(token - 1, "(") &&
                 token_is(token - 2, "mainImage"))
            replace_token(&editor, token, "inout");
    }
    return tkr__editor_finish(&editor);
}

// ---- Blocks of inputs and outputs, which ES lacks before 3.20

// A struct can stand in for the block if its members have no qualifiers and are no arrays.
static bool is_plain_block(const struct variable *variable) {
    if (!variable || !variable->is_block_instance || !variable->record ||
        variable->dimensions > 0 ||
        (variable->storage != STORAGE_IN && variable->storage != STORAGE_OUT))
        return false;
    const struct token *closer = variable->name - 1;
    if (!token_is(closer, "}") || !token_closes(closer) ||
        !token_is_any(closer->partner - 2, "in out"))
        return false;
    for (const struct token *token = closer->partner; token < closer; token++)
        if (token_is_any(token, "[ flat smooth noperspective centroid in out layout"))
            return false;
    return true;
}

// The block's variable in the fragment stage, which still has the text that the user wrote.
static const char *name_in_fragment(const struct shaders *shaders, const struct variable *block) {
    for (const struct variable *global = shaders->units[STAGE_FRAGMENT]->globals; global;
         global = global->next)
        if (global->storage == STORAGE_IN && is_plain_block(global) &&
            strcmp(global->block->text, block->block->text) == 0)
            return variable_name(global);
    return variable_name(block);
}

// Stages match blocks by the block's name, but structs by the variable's. So the vertex stage takes
// the name that the fragment stage has, where a watched expression may use it.
static bool turn_blocks_into_structs(struct shaders *shaders, struct unit *unit) {
    struct editor editor = {.shaders = shaders, .unit = unit};
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++) {
        const struct variable *block = token->variable;
        if (token_is_any(token, "in out") && token_is_name(token + 1) && token_is(token + 2, "{") &&
            !token_is_end(token[2].partner) && is_plain_block(token[2].partner[1].variable))
            replace_token(&editor, token, "struct");
        else if (is_plain_block(block) && token_declares(token))
            tkr__editor_replace(&editor, (struct token_span){token, token + 1}, "; %s %s %s",
                                block->storage == STORAGE_IN ? "in" : "out", block->block->text,
                                name_in_fragment(shaders, block));
        else if (is_plain_block(block))
            replace_token(&editor, token, name_in_fragment(shaders, block));
    }
    return tkr__editor_finish(&editor);
}

static bool lacks_blocks(const struct unit *unit) {
    return version_is_es(unit->dialect.given) && unit->dialect.given.number == 300 &&
           !version_is_es(unit->dialect.written);
}

// ---- The whole

static bool adapt_unit(struct shaders *shaders, struct unit *unit,
                       const struct shader_request *request, bool is_three) {
    unit->dialect.is_webgl1 = is_webgl1(unit);
    struct editor editor = {.shaders = shaders, .unit = unit};
    if (needs_wide_ints(shaders, unit))
        tkr__text_append(&editor.prologue, "precision highp int; ");
    if (is_three)
        declare_missing(&editor, three_declarations, COUNT_OF(three_declarations));
    if (unit->dialect.is_webgl1)
        translate_webgl1(&editor, request);
    if (!tkr__editor_finish(&editor) ||
        (lacks_blocks(unit) && !turn_blocks_into_structs(shaders, unit)))
        return false;
    if (!is_shadertoy(unit))
        return !unit->dialect.is_webgl1 || start_at_zero(shaders, unit);
    shaders->is_shadertoy = true;
    editor = (struct editor){.shaders = shaders, .unit = unit};
    complete_shadertoy(&editor, request);
    return tkr__editor_finish(&editor) && start_at_zero(shaders, unit);
}

bool tkr__adapt_dialects(struct shaders *shaders, const struct shader_request *request) {
    const bool is_three = is_from_three(shaders);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (shaders_have(shaders, stage) &&
            !adapt_unit(shaders, shaders->units[stage], request, is_three))
            return false;
    return true;
}
