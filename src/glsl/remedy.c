// Advice on the mistakes that beginners make most.
#include "base/spelling.h"
#include "glsl/report.h"

// Words of older GLSL, and of other languages.
static const struct {
    const char *words;
    const char *remedy;
} foreign_words[] = {
    {"gl_FragColor gl_FragData", "declare \"out vec4 fragmentColor;\" and write to that"},
    {"attribute", "write \"in\" in its place"},
    {"varying", "write \"out\" in the vertex shader and \"in\" in the fragment shader"},
    {"texture2D texture3D textureCube", "call texture(), which takes every kind of sampler"},
    {"gl_Vertex gl_Normal gl_Color gl_MultiTexCoord0",
     "declare an input, such as \"in vec4 vertexPosition;\""},
    {"gl_ModelViewProjectionMatrix gl_ModelViewMatrix gl_ProjectionMatrix gl_NormalMatrix",
     "declare uniforms, such as gameObject.modelMatrix and camera.viewProjMatrix"},
    {"float2 float3 float4 float3x3 float4x4", "the types are called vec2, vec3, vec4 and mat4"},
    {"lerp", "it is called mix"},
    {"frac", "it is called fract"},
    {"fmod", "it is called mod"},
    {"atan2", "call atan(y, x)"},
    {"saturate", "call clamp(x, 0.0, 1.0)"},
    {"mul", "multiply with *"},
    {"PI M_PI", "define it: \"const float PI = 3.14159265;\""},
};

static const char undeclared_phrases[] =
    "undeclared|undefined variable|no function with name|no matching overloaded|"
    "cannot access field|no such field|is not member of";

static const char *const usual_builtins[] = {
    "gl_Position", "gl_FragCoord", "normalize", "length",  "reflect",  "refract",
    "smoothstep",  "texture",      "transpose", "inverse", "distance", "clamp",
};

// The first row with a phrase of the complaint applies.
static const struct {
    const char *phrases;
    const char *remedy;
    bool is_for_es;
} usual_mistakes[] = {
    {"no precision specified|declaration must include a precision",
     "GLSL ES has no default precision for this type. Before its first use, write \"precision "
     "highp float;\", or the same with the sampler's type."},
    {"cannot initialize uniform|cannot initialize this type of qualifier",
     "GLSL ES has no uniform initialisers; set the value with tkr_set.", true},
    {"implicitly convert|wrong operand types|cannot convert from|cannot be assigned to variable",
     "Both sides need matching types. GLSL ES never turns an int into a float: write 2.0, not 2, "
     "and float(i), not i.",
     true},
    {"cannot be assigned to variable|cannot convert from|incompatible types|size mismatch|"
     "wrong operand types|implicit cast|dimension mismatch",
     "Both sides need matching types. Widen a vector with vec4(v, 1.0) and narrow one with v.xyz."},
    {"read-only|l-value required|non-lvalue|assignment to uniform|assignment to varying",
     "Uniforms, inputs and constants cannot be written; copy the value into a variable first."},
    {"arrays of arrays", "Use one array and work out the index, or an array of structs."},
    {"binding", "Remove the binding: Tukor gives every sampler and block its own."},
    {"must be qualified with 'flat'|must use 'flat'|must be flat",
     "An integer cannot be interpolated; put \"flat\" before its declaration in both stages."},
    {"redefinition of macro|macro redefined",
     "To give a define a default, put it between #ifndef NAME and #endif."},
    {"supported versions are|version number not supported|unsupported version|version not supp",
     "\"#version 330 core\" and \"#version 300 es\" run everywhere."},
    {"too few components|not enough data|too many parameters to|too many arguments",
     "The arguments must add up to the size: vec4(rgb, 1.0), vec4(uv, 0.0, 1.0)."},
    {"no matching function for call",
     "Check the number and the types of the arguments; 2 is an int and 2.0 is a float."},
    {"unresolved reference", "The function is declared, but has no body."},
    {"too many", "The shaders need more than this driver has; make their arrays smaller."},
    {undeclared_phrases,
     "Check the spelling, the capitals and any arguments, and declare it before this line."},
};

static const struct token *first_on_line(const struct unit *unit, uint32_t line) {
    const struct token *token = unit_first_token(unit);
    while (!token_is_end(token) && token->line != line)
        token++;
    return token;
}

static bool explain_foreign_word(struct text *message, const struct token *token,
                                 const struct complaint *complaint, bool is_syntax_error) {
    for (; !token_is_end(token) && token->line == complaint->line; token++) {
        if (token_use(token) || token->atom->is_function || token_is(token - 1, "."))
            continue;
        for (size_t i = 0; i < COUNT_OF(foreign_words); i++) {
            if (token_is_any(token, foreign_words[i].words) &&
                (is_syntax_error || tkr__text_has_name(complaint->text, token->atom->text))) {
                tkr__text_format(message, "\n  This GLSL has no %s: %s.", token->atom->text,
                                 foreign_words[i].remedy);
                return true;
            }
        }
    }
    return false;
}

// The driver only notices at the first token of the next line.
static bool explain_missing_semicolon(struct text *message, const struct unit *unit,
                                      const struct token *first) {
    const struct token *last = first - 1;
    if (token_is_end(first) || token_is_end(last) || token_is_any(last, "else do"))
        return false;
    const bool ends_header =
        token_closes(last) && token_is_any(last->partner - 1, "if for while switch");
    const bool ends_value = last->atom->kind != ATOM_SYMBOL || token_is_any(last, ") ] ++ --");
    const bool starts_statement = token_is_name(first) || token_is(first, "}");
    if (ends_header || !ends_value || !starts_statement ||
        (first->parent && !token_is(first->parent, "{")))
        return false;
    tkr__text_append(message, "\n  Is a semicolon missing at the end of the line before?");
    const struct origin origin = unit_origin(unit, last->line);
    tkr__source_quote(message, origin.source, origin.line);
    return true;
}

static bool explain_unclosed_bracket(struct text *message, const struct unit *unit) {
    const struct token *unclosed = NULL;
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++)
        if (token_opens(token) && token_is_end(token->partner))
            unclosed = token;
    if (!unclosed)
        return false;
    tkr__text_append(message, "\n  A bracket is never closed, here or further on:");
    tkr__append_place(message, unit, unclosed);
    return true;
}

static bool explain_swapped_stages(struct text *message, const struct unit *unit,
                                   const struct complaint *complaint) {
    if (unit->stage != STAGE_VERTEX && unit->stage != STAGE_FRAGMENT)
        return false;
    if (unit->stage == STAGE_FRAGMENT ? !tkr__text_has_name(complaint->text, "gl_Position")
                                      : !tkr__text_has_phrase(complaint->text, "gl_frag|discard"))
        return false;
    tkr__text_append(message, "\n  That belongs to the other stage. Are the two files swapped? The "
                              "vertex shader comes first.");
    return true;
}

// The uniform struct that has a member of this name, or NULL.
static const struct variable *owner_of(const struct unit *unit, const char *name) {
    const struct atom *atom = tkr__atom_find(&unit->dictionary, name);
    const struct record *searched = NULL;
    for (const struct variable *global = unit->globals; global; global = global->next) {
        if (global->storage != STORAGE_UNIFORM || !global->record || global->record == searched)
            continue;
        searched = global->record;
        if (record_member(searched, atom))
            return global;
    }
    return NULL;
}

static bool explain_unknown_name(struct text *message, const struct unit *unit,
                                 const struct token *token, const struct complaint *complaint) {
    char subject[COMPLAINT_LENGTH_LIMIT + 1];
    tkr__complaint_subject(complaint, subject);
    while (token->line == complaint->line && !token_is_end(token) && !token_is(token, subject))
        token++;
    if (!token_is_name(token) || !token_is(token, subject))
        return false;
    const struct variable *owner = token_is(token - 1, ".") ? NULL : owner_of(unit, subject);
    if (owner) {
        tkr__text_format(message, "\n  Did you mean \"%s%s.%s\"?", variable_name(owner),
                         owner->dimensions > 0 ? "[i]" : "", subject);
        return true;
    }
    struct spelling spelling = {.typed = subject, .length = strlen(subject)};
    for (const struct token *name = unit_first_token(unit); name < token; name++)
        if (token_declares(name) || (!name->parent && name->atom->is_function))
            tkr__spelling_offer(&spelling, name->atom->text);
    for (size_t i = 0; i < COUNT_OF(usual_builtins); i++)
        tkr__spelling_offer(&spelling, usual_builtins[i]);
    // A name that is spelt right is out of scope, or is called with the wrong arguments.
    if (!spelling.best || strcmp(spelling.best, subject) == 0)
        return false;
    tkr__text_format(message, "\n  Did you mean \"%s\"?", spelling.best);
    return true;
}

void tkr__append_remedy(struct text *message, const struct unit *unit,
                        const struct complaint *complaint) {
    const struct token *first = first_on_line(unit, complaint->line);
    const bool is_syntax_error = tkr__text_has_phrase(complaint->text, "syntax error|parse error");
    if (explain_swapped_stages(message, unit, complaint) ||
        explain_foreign_word(message, first, complaint, is_syntax_error))
        return;
    if (is_syntax_error && (explain_missing_semicolon(message, unit, first) ||
                            explain_unclosed_bracket(message, unit)))
        return;
    if (tkr__text_has_phrase(complaint->text, undeclared_phrases) &&
        explain_unknown_name(message, unit, first, complaint))
        return;
    for (size_t i = 0; i < COUNT_OF(usual_mistakes); i++) {
        const bool applies = !usual_mistakes[i].is_for_es || version_is_es(unit->dialect.given);
        if (applies && tkr__text_has_phrase(complaint->text, usual_mistakes[i].phrases)) {
            tkr__text_format(message, "\n  %s", usual_mistakes[i].remedy);
            return;
        }
    }
}
