// Reads a shader line by line, and makes both the driver's text and our own tokens.
#include "glsl/preprocessor.h"

#include "base/assert.h"
#include "base/io/file.h"
#include "base/message.h"

#include <errno.h>
#include <stdio.h>

static struct origin current_origin(const struct preprocessor *preprocessor) {
    const struct reading *reading = preprocessor->reading;
    if (!reading)
        return (struct origin){.source = preprocessor->unit->source};
    const int64_t stated = reading->line + reading->line_shift;
    return (struct origin){
        .source = reading->source,
        .line = reading->line,
        .stated_line = stated <= INT32_MAX ? (uint32_t)stated : reading->line,
        .included_at = reading->included_at,
    };
}

bool tkr__emit_line(struct preprocessor *preprocessor, const char *code) {
    struct text *output = &preprocessor->output;
    const size_t start = output->length;
    tkr__text_append_span(output, code, strcspn(code, "\n"));
    // What is left of other alphabets is in skipped lines and #error, where WebGL refuses it too.
    for (size_t i = start; i < output->length; i++)
        if ((unsigned char)output->chars[i] < ' ' || (unsigned char)output->chars[i] > '~')
            output->chars[i] = '?';
    tkr__text_append(output, "\n");
    return !output->failed &&
           ARRAY_PUSH(&preprocessor->unit->origins, current_origin(preprocessor));
}

static bool emit_and_tokenise(struct preprocessor *preprocessor, const char *code,
                              token_list *tokens) {
    const uint32_t line = (uint32_t)preprocessor->unit->origins.count + 1;
    return tkr__emit_line(preprocessor, code) &&
           tkr__tokenise(&preprocessor->expander, code, line, tokens);
}

// Code is expanded in runs between changes to the macros, so a call may span lines.
static bool expand_pending(struct preprocessor *preprocessor) {
    struct unit *unit = preprocessor->unit;
    preprocessor->expander.has_uncertainty = false;
    const bool ok = tkr__macros_expand(&preprocessor->expander,
                                       list_span(&preprocessor->pending, 0), &unit->tokens);
    unit->is_uncertain |= preprocessor->expander.has_uncertainty;
    preprocessor->pending.count = 0;
    return ok;
}

static bool change_macro(struct preprocessor *preprocessor) {
    const struct token *tokens = preprocessor->operand.items;
    if (preprocessor->operand.count < 2 || !token_is_name(&tokens[1]))
        return true;
    if (!expand_pending(preprocessor))
        return false;
    struct atom *name = tokens[1].atom;
    name->macro = NULL;
    name->is_uncertain_macro = preprocessor->is_active == TRUTH_MAYBE;
    if (token_is(tokens, "undef"))
        return true;
    name->was_defined = true;
    return tkr__macro_define(&preprocessor->expander, list_span(&preprocessor->operand, 1));
}

// A directive that the driver sees too.
static bool pass_directive(struct preprocessor *preprocessor, const char *code) {
    token_list *operand = &preprocessor->operand;
    operand->count = 0;
    if (!emit_and_tokenise(preprocessor, code, operand))
        return false;
    ASSERT(operand->count > 0 && operand->items->atom->text[0] == '#');
    ARRAY_REMOVE(operand, 0);
    if (operand->count == 0)
        return true;
    if (token_is_any(operand->items, "if ifdef ifndef elif else endif"))
        return tkr__run_conditional(preprocessor);
    if (token_is_any(operand->items, "define undef") && preprocessor->is_active != TRUTH_NO)
        return change_macro(preprocessor);
    return true;
}

static bool check_line(const struct preprocessor *preprocessor) {
    const struct reading *reading = preprocessor->reading;
    return preprocessor->is_active == TRUTH_NO ||
           tkr__check_characters(reading->source, reading->line, reading->code);
}

// ---- #include, which GLSL lacks: the file's lines take the directive's place

static bool read_source(struct preprocessor *preprocessor, struct source *source);

enum {
    INCLUDE_DEPTH_LIMIT = 32,
    INCLUDE_COUNT_LIMIT = 4096,
    PATH_LENGTH_LIMIT = 1024
};

static bool reject_stock_name(const struct preprocessor *preprocessor, const char *name) {
    struct text names = {0};
    for (const struct stock_shader *stock = tkr__stock_shaders; stock->path; stock++)
        if (strstr(stock->path, ".glsl"))
            tkr__text_format(&names, "%s<%s>", names.length ? ", " : " (there are ", stock->path);
    REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                "<%s> is no stock shader%s%s; put the name of a file of your own in double quotes",
                name, tkr__text_view(&names), names.length ? ")" : "");
    tkr__text_free(&names);
    return false;
}

static struct source *open_beside(const struct preprocessor *preprocessor, const char *name) {
    struct shaders *shaders = preprocessor->shaders;
    char *path = tkr__path_beside(preprocessor->reading->source->path, name);
    if (!path)
        return NULL;
    const bool is_at_hand = tkr__stock_text(path) || tkr__source_find(shaders, path);
    char *found = is_at_hand ? NULL : tkr__file_locate(path);
    struct source *source = NULL;
    if (is_at_hand || found)
        source = tkr__source_open(shaders, found ? found : path);
    else if (errno != ENOMEM && tkr__source_watch(shaders, path))
        REJECT_LINE(preprocessor, TKR_CODE_MISSING_FILE,
                    "cannot include \"%s\": there is no %s; the name is relative to the folder of "
                    "the file that includes it",
                    name, path);
    tkr__free(found);
    tkr__free(path);
    return source;
}

// The length of the name in "name" or <name>; 0 if the line holds anything else.
static size_t name_length(const char *operand) {
    if (*operand != '<' && *operand != '"')
        return 0;
    const size_t length = strcspn(operand + 1, *operand == '<' ? ">\n" : "\"\n");
    const char *closer = operand + 1 + length;
    return !ends_line(closer) && ends_line(skip_spaces(closer + 1)) ? length : 0;
}

static struct source *open_operand(const struct preprocessor *preprocessor, const char *operand) {
    const struct reading *reading = preprocessor->reading;
    const bool is_quoted_late =
        (unsigned char)*operand > '~' && !ends_line(operand + strcspn(operand, "\"<\n"));
    if (is_quoted_late && !tkr__check_characters(reading->source, reading->line, operand))
        return NULL;
    const bool is_angled = *operand == '<';
    const size_t length = name_length(operand);
    if (length == 0 || length >= PATH_LENGTH_LIMIT) {
        REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                    "write #include \"file\" or #include <tukor/file>, with plain quotation marks "
                    "and nothing after them");
        return NULL;
    }
    char name[PATH_LENGTH_LIMIT] = "";
    memcpy(name, operand + 1, length);
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';

    if (tkr__stock_text(name))
        return tkr__source_open(preprocessor->shaders, name);
    if (!is_angled)
        return open_beside(preprocessor, name);
    reject_stock_name(preprocessor, name);
    return NULL;
}

// Names the files from the last time that `source` was entered down to `reading`.
static void append_chain(struct text *chain, const struct reading *reading,
                         const struct source *source) {
    if (reading->source != source && reading->outer)
        append_chain(chain, reading->outer, source);
    tkr__text_format(chain, "%s includes ", reading->source->path);
}

static bool reject_cycle(const struct preprocessor *preprocessor, const struct source *source) {
    struct text chain = {0};
    append_chain(&chain, preprocessor->reading, source);
    REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                "the includes form a cycle: %s%s; remove one, or start the files with #pragma once",
                tkr__text_view(&chain), source->path);
    tkr__text_free(&chain);
    return false;
}

static bool run_include(struct preprocessor *preprocessor, const char *operand) {
    if (++preprocessor->include_count > INCLUDE_COUNT_LIMIT)
        return REJECT_LINE(preprocessor, TKR_CODE_LIMIT,
                           "the shader has too many includes; the limit is %d",
                           INCLUDE_COUNT_LIMIT);
    struct source *source = open_operand(preprocessor, operand);
    if (!source || !tkr__emit_line(preprocessor, ""))
        return false;

    unsigned depth = 0;
    unsigned times_open = 0;
    for (const struct reading *reading = preprocessor->reading; reading; reading = reading->outer) {
        depth++;
        times_open += reading->source == source;
    }
    const enum truth was_read_once = source->was_read_once[preprocessor->unit->stage];
    if (was_read_once == TRUTH_YES || (was_read_once == TRUTH_MAYBE && times_open > 0))
        return true;
    // An open file is entered once more, to give its include guard the chance to end the cycle.
    if (times_open > 1)
        return reject_cycle(preprocessor, source);
    if (depth > INCLUDE_DEPTH_LIMIT)
        return REJECT_LINE(preprocessor, TKR_CODE_LIMIT,
                           "includes are nested too deeply; the limit is %d", INCLUDE_DEPTH_LIMIT);
    return read_source(preprocessor, source);
}

// ---- Lines and files

static bool read_directive(struct preprocessor *preprocessor, const char *code) {
    static const struct {
        const char *name;
        bool (*run)(struct preprocessor *preprocessor, const char *operand);
    } own_directives[] = {
        {"include", run_include},
        {"pragma", tkr__run_pragma},
        {"version", tkr__run_version},
        {"line", tkr__run_line},
    };
    for (size_t i = 0; i < COUNT_OF(own_directives); i++) {
        const char *operand = tkr__directive_operand(code, own_directives[i].name);
        if (operand && preprocessor->is_active == TRUTH_NO)
            return tkr__emit_line(preprocessor, "");
        if (operand)
            return own_directives[i].run(preprocessor, operand);
    }
    const bool is_prose = tkr__directive_operand(code, "error") != NULL;
    return (is_prose || check_line(preprocessor)) && pass_directive(preprocessor, code);
}

static bool add_code(struct preprocessor *preprocessor, const char *code) {
    token_list *pending = &preprocessor->pending;
    const size_t first = pending->count;
    if (!emit_and_tokenise(preprocessor, code, pending))
        return false;
    for (size_t i = first; i < pending->count; i++)
        pending->items[i].is_uncertain = preprocessor->is_active == TRUTH_MAYBE;
    return true;
}

// These go just before the first code, because ES wants every #extension before any of it.
static bool add_precisions(struct preprocessor *preprocessor) {
    static const char statements[] =
        "precision highp float; precision highp int; precision highp sampler2D; "
        "precision highp sampler3D; precision highp samplerCube; precision highp sampler2DArray; "
        "precision highp isampler2D; precision highp isampler3D; precision highp isamplerCube; "
        "precision highp isampler2DArray; precision highp usampler2D; precision highp usampler3D; "
        "precision highp usamplerCube; precision highp usampler2DArray; "
        "precision highp sampler2DShadow; precision highp samplerCubeShadow; "
        "precision highp sampler2DArrayShadow; ";
    preprocessor->owes_precision = false;
    preprocessor->precision_depth =
        preprocessor->is_active == TRUTH_MAYBE ? preprocessor->branches.count : 0;
    return add_code(preprocessor, statements);
}

static bool read_line(struct preprocessor *preprocessor, const char *code) {
    const char *first = skip_spaces(code);
    if (*first == '#')
        return read_directive(preprocessor, code);
    if (preprocessor->is_active == TRUTH_NO || ends_line(first))
        return tkr__emit_line(preprocessor, code);
    return check_line(preprocessor) &&
           (!preprocessor->owes_precision || add_precisions(preprocessor)) &&
           add_code(preprocessor, code);
}

static bool read_lines(struct preprocessor *preprocessor, struct reading *reading) {
    while (*reading->code) {
        reading->line++;
        if (!read_line(preprocessor, reading->code))
            return false;
        reading->code += strcspn(reading->code, "\n");
        reading->code += *reading->code == '\n';
    }
    if (preprocessor->branches.count > reading->first_branch)
        return tkr__source_error(
            reading->source, preprocessor->branches.items[preprocessor->branches.count - 1].line,
            TKR_CODE_SHADER_COMPILE, "this #if has no #endif after it in its file");
    return !reading->has_once_guard || tkr__emit_line(preprocessor, "#endif");
}

static bool read_source(struct preprocessor *preprocessor, struct source *source) {
    preprocessor->bytes_read += strlen(source->code);
    if (preprocessor->bytes_read > SHADER_SIZE_LIMIT)
        return tkr__source_error(preprocessor->unit->source, 0, TKR_CODE_LIMIT,
                                 "with its includes, the shader is larger than the limit of %d MiB",
                                 SHADER_SIZE_LIMIT >> 20);
    struct reading reading = {
        .source = source,
        .outer = preprocessor->reading,
        .code = source->code,
        .included_at = preprocessor->reading ? (uint32_t)preprocessor->unit->origins.count : 0,
        .first_branch = preprocessor->branches.count,
    };
    preprocessor->reading = &reading;
    const bool ok = read_lines(preprocessor, &reading);
    preprocessor->reading = reading.outer;
    return ok;
}

// ---- What comes before the file's own lines

static bool is_plain_value(const char *value) {
    for (const char *at = value; *at; at++)
        if (*at < ' ' || *at > '~' || *at == '\\')
            return false;
    return !strstr(value, "//") && !strstr(value, "/*");
}

static bool add_define(struct preprocessor *preprocessor, const char *define) {
    if (!REQUIRE(define, "a define is NULL"))
        return false;
    const size_t length = tkr__token_length(define);
    const char *rest = define + length;
    const char *value = *rest ? rest + 1 : "1";
    const bool has_name = is_name_character(*define) && !is_digit(*define);
    if (!REQUIRE(has_name && (!*rest || *rest == '=') && is_plain_value(value),
                 "the define \"%s\" must be NAME or NAME=VALUE, in ASCII on one line and without "
                 "comments",
                 define))
        return false;
    char *line = tkr__format("#define %.*s %s", (int)length, define, value);
    const bool ok = line && pass_directive(preprocessor, line);
    tkr__free(line);
    return ok;
}

static bool add_version(struct preprocessor *preprocessor) {
    struct unit *unit = preprocessor->unit;
    const struct version version = unit->dialect.given;
    char line[48];
    snprintf(line, sizeof line, "#version %d%s%s", version.number, *version.profile ? " " : "",
             version.profile);
    if (!tkr__emit_line(preprocessor, line))
        return false;
    unit->origins.items[0].line = unit->dialect.line;
    unit->origins.items[0].stated_line = unit->dialect.line;

    struct expander *expander = &preprocessor->expander;
    const bool is_es = version_is_es(version);
    const bool has_highp = version.number >= 130;
    return tkr__macro_predefine(expander, "__VERSION__", version.number) &&
           (!is_es || tkr__macro_predefine(expander, "GL_ES", 1)) &&
           (!has_highp || tkr__macro_predefine(expander, "GL_FRAGMENT_PRECISION_HIGH", 1));
}

// Shadertoy defines this macro, and ES refuses an #if with a name that is no macro.
static bool lacks_shadertoy_macro(const struct unit *unit) {
    const char *code = unit->source->code;
    const struct atom *name = tkr__atom_find(&unit->dictionary, "HW_PERFORMANCE");
    return !(name && name->macro) && strstr(code, "HW_PERFORMANCE") && strstr(code, "mainImage") &&
           !strstr(code, "define HW_PERFORMANCE");
}

static bool add_header(struct preprocessor *preprocessor, const struct shader_request *request) {
    bool ok = add_version(preprocessor);
    if (preprocessor->unit->dialect.needs_full_precision)
        ok = ok && add_define(preprocessor, "lowp=highp") &&
             add_define(preprocessor, "mediump=highp");
    for (size_t i = 0; ok && i < request->define_count; i++)
        ok = add_define(preprocessor, request->defines[i]);
    return ok && (!lacks_shadertoy_macro(preprocessor->unit) ||
                  add_define(preprocessor, "HW_PERFORMANCE=0"));
}

static bool add_end_token(struct unit *unit) {
    const struct token end = {.atom = tkr__atom(&unit->dictionary, "", 0)};
    return end.atom && ARRAY_PUSH(&unit->tokens, end);
}

bool tkr__preprocess(struct shaders *shaders, struct unit *unit,
                     const struct shader_request *request) {
    struct preprocessor preprocessor = {
        .shaders = shaders,
        .unit = unit,
        .expander = {.unit = unit},
        .is_active = TRUTH_YES,
        .owes_precision = unit->dialect.needs_full_precision,
    };
    const bool ok = add_end_token(unit) && add_header(&preprocessor, request) &&
                    read_source(&preprocessor, unit->source) && expand_pending(&preprocessor) &&
                    add_end_token(unit);
    if (ok)
        shaders->texts[unit->stage] = tkr__text_take(&preprocessor.output);
    tkr__text_free(&preprocessor.output);
    ARRAY_FREE(&preprocessor.branches);
    ARRAY_FREE(&preprocessor.operand);
    ARRAY_FREE(&preprocessor.pending);
    return shaders->texts[unit->stage] != NULL;
}
