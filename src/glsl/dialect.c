#include "glsl/dialect.h"

#include "glsl/token.h"

#include <stdlib.h>

static const struct version desktop_version = {330, "core"};
static const struct version es_version = {300, "es"};

// If `code` starts with the token `name`, returns what follows it; else NULL.
static const char *after_token(const char *code, const char *name) {
    const size_t length = strlen(name);
    const bool matches = starts_with(code, name) && !is_name_character(code[length]);
    return matches ? skip_spaces(code + length) : NULL;
}

const char *tkr__directive_operand(const char *code, const char *name) {
    code = skip_spaces(code);
    return *code == '#' ? after_token(skip_spaces(code + 1), name) : NULL;
}

static bool version_exists(struct version version) {
    const bool is_es_number = version.number >= 300 && version.number <= 320;
    if (version.number < 100 || version.number % 10 != 0)
        return false;
    return is_es_number == (strcmp(version.profile, "es") == 0);
}

bool tkr__version_parse(struct version *version, const struct source *source, uint32_t line,
                        const char *operand) {
    static const char *const profiles[] = {"es", "core", "compatibility"};
    if (!tkr__check_characters(source, line, operand))
        return false;
    const size_t digits = strspn(operand, "0123456789");
    *version = (struct version){digits == 3 ? (int)strtol(operand, NULL, 10) : 0, ""};
    const char *rest = skip_spaces(operand + digits);
    for (size_t i = 0; i < COUNT_OF(profiles) && !version->profile[0]; i++) {
        const char *after = after_token(rest, profiles[i]);
        if (after) {
            version->profile = profiles[i];
            rest = after;
        }
    }
    if (ends_line(rest) && version_exists(*version))
        return true;
    return tkr__source_error(source, line, TKR_CODE_SHADER_DIRECTIVE,
                             "this #version does not exist; write \"#version 330 core\" or "
                             "\"#version 300 es\", alone on its line");
}

bool tkr__dialect_read(struct dialect *dialect, const struct source *source) {
    uint32_t line = 1;
    const char *code = source->code;
    for (; *code == ' ' || *code == '\n'; code++)
        line += *code == '\n';
    if (!*code) {
        const bool has_comments = source->text[strspn(source->text, " \t\n")] != '\0';
        return tkr__source_error(source, 0, TKR_CODE_BAD_TEXT, "the shader is empty%s",
                                 has_comments ? " but for comments" : "; has it been saved?");
    }
    const char *operand = tkr__directive_operand(code, "version");
    *dialect = (struct dialect){.written = desktop_version, .line = operand ? line : 0};
    return !operand || tkr__version_parse(&dialect->written, source, line, operand);
}

// Before 1.30 the language was another one, with no `in` and `out`: a new header would not help.
static bool is_modern_desktop(struct version version) {
    return !version_is_es(version) && version.number >= 130;
}

static struct version choose(struct version own, struct version partner,
                             const struct shader_request *request) {
    if (request->is_es) {
        // ES links only shaders of one version.
        const struct version common = strcmp(partner.profile, "es") == 0 ? partner : es_version;
        return is_modern_desktop(own) ? common : own;
    }
    const bool must_change = !request->accepts_es || !version_is_es(partner);
    return own.number == es_version.number && must_change ? desktop_version : own;
}

void tkr__dialects_adapt(struct dialect *vertex, struct dialect *fragment,
                         const struct shader_request *request) {
    vertex->given = choose(vertex->written, fragment->written, request);
    fragment->given = choose(fragment->written, vertex->written, request);

    // A uniform must have one precision in both stages, so an ES partner is raised as well.
    const bool has_desktop_source =
        is_modern_desktop(vertex->written) || is_modern_desktop(fragment->written);
    vertex->needs_full_precision = request->is_es && has_desktop_source;
    fragment->needs_full_precision = vertex->needs_full_precision;
}

void tkr__append_full_precision(struct text *text) {
    static const char *const types[] = {
        "float",
        "int",
        "sampler2D",
        "sampler3D",
        "samplerCube",
        "sampler2DArray",
        "isampler2D",
        "isampler3D",
        "isamplerCube",
        "isampler2DArray",
        "usampler2D",
        "usampler3D",
        "usamplerCube",
        "usampler2DArray",
        "sampler2DShadow",
        "samplerCubeShadow",
        "sampler2DArrayShadow",
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        tkr__text_format(text, "precision highp %s; ", types[i]);
}
