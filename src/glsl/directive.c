// The directives that the loader acts on, apart from #define and #include.
#include "glsl/preprocessor.h"

#include "base/io/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// ---- #if and its kin. Where only the driver knows which alternative holds, all of them are read.

static enum truth both(enum truth a, enum truth b) {
    return a < b ? a : b;
}

static enum truth either(enum truth a, enum truth b) {
    return a > b ? a : b;
}

static enum truth opposite(enum truth truth) {
    return (enum truth)(TRUTH_YES - truth);
}

static bool turn_into_truth(struct expander *expander, struct token *token, enum truth truth) {
    token->is_uncertain |= truth == TRUTH_MAYBE;
    return tkr__number_token(expander, token, truth == TRUTH_YES);
}

// Replaces "defined X" and "defined(X)" in place, before X can be expanded.
static bool resolve_defined(struct expander *expander, token_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        struct token token = list->items[i];
        if (token_is(&token, "defined") && i + 1 < list->count) {
            const bool is_bracketed = i + 3 < list->count && token_is(&list->items[i + 1], "(");
            const struct atom *name = list->items[i + 1 + is_bracketed].atom;
            if (!turn_into_truth(expander, &token, tkr__macro_is_defined(name)))
                return false;
            i += is_bracketed ? 3 : 1;
        }
        list->items[kept++] = token;
    }
    list->count = kept;
    return true;
}

static bool evaluate_condition(struct preprocessor *preprocessor, enum truth *result) {
    struct expander *expander = &preprocessor->expander;
    token_list expanded = {0};
    expander->has_uncertainty = false;
    bool ok = resolve_defined(expander, &preprocessor->operand) &&
              tkr__macros_expand(expander, list_span(&preprocessor->operand, 1), &expanded);
    ARRAY_EACH (struct token, token, &expanded)
        if (ok && token_is_name(token) && tkr__macro_is_defined(token->atom) == TRUTH_NO)
            ok = turn_into_truth(expander, token, TRUTH_NO);

    *result = TRUTH_MAYBE;
    if (ok && !expander->has_uncertainty) {
        const struct constant constant = tkr__evaluate(list_span(&expanded, 0));
        if (constant.is_known)
            *result = constant.value != 0 ? TRUTH_YES : TRUTH_NO;
    }
    ARRAY_FREE(&expanded);
    return ok;
}

static bool test(struct preprocessor *preprocessor, enum truth *result) {
    const struct token *name = preprocessor->operand.items;
    if (token_is_any(name, "if elif"))
        return evaluate_condition(preprocessor, result);
    if (token_is(name, "else"))
        *result = TRUTH_YES;
    else if (preprocessor->operand.count < 2)
        *result = TRUTH_MAYBE;
    else if (token_is(name, "ifdef"))
        *result = tkr__macro_is_defined(name[1].atom);
    else
        *result = opposite(tkr__macro_is_defined(name[1].atom));
    return true;
}

bool tkr__run_conditional(struct preprocessor *preprocessor) {
    const struct token *name = preprocessor->operand.items;
    const struct branch opened = {preprocessor->is_active, TRUTH_NO, preprocessor->reading->line};
    if (token_is_any(name, "if ifdef ifndef") && !ARRAY_PUSH(&preprocessor->branches, opened))
        return false;
    if (preprocessor->branches.count == preprocessor->reading->first_branch)
        return REJECT_LINE(preprocessor, TKR_CODE_SHADER_COMPILE,
                           "this #%s has no #if before it in its file", name->atom->text);

    // If the driver skips the alternative that ends here, it skips the precisions in it too.
    preprocessor->owes_precision |= preprocessor->branches.count <= preprocessor->precision_depth;

    struct branch *branch = &preprocessor->branches.items[preprocessor->branches.count - 1];
    if (token_is(name, "endif")) {
        preprocessor->is_active = branch->outer;
        preprocessor->branches.count--;
        return true;
    }
    const enum truth is_open = both(branch->outer, opposite(branch->was_taken));
    enum truth holds = TRUTH_NO;
    if (is_open != TRUTH_NO && !test(preprocessor, &holds))
        return false;
    preprocessor->is_active = both(is_open, holds);
    branch->was_taken = either(branch->was_taken, holds);
    return true;
}

// ---- "#pragma tukor default NAME NUMBER...": an initialiser that also works in GLSL ES

// False unless the rest of the line is one to four finite numbers.
static bool read_numbers(const char *text, struct stated_default *stated) {
    for (text = skip_spaces(text); !ends_line(text); text = skip_spaces(text)) {
        if (stated->count == COUNT_OF(stated->numbers))
            return false;
        float *number = &stated->numbers[stated->count++];
        text = tkr__parse_float(text, number);
        if (!text || !isfinite(*number) || (!ends_line(text) && text == skip_spaces(text)))
            return false;
    }
    return stated->count > 0;
}

static bool is_same(const struct stated_default *a, const struct stated_default *b) {
    bool same = a->count == b->count;
    for (unsigned i = 0; same && i < a->count; i++)
        same = a->numbers[i] == b->numbers[i];
    return same;
}

// Macros are not expanded, except those by which shaders/change_*.glsl rename a struct. `first` is
// the first token of the name. NULL if memory ran out.
static const struct atom *name_of_default(struct preprocessor *preprocessor,
                                          const struct token *first, const char *name,
                                          size_t length) {
    token_list expanded = {0};
    const bool is_expanded = !token_is_any(first, "material scene gameObject camera") ||
                             tkr__macros_expand(&preprocessor->expander,
                                                (struct token_span){first, first + 1}, &expanded);
    const bool is_renamed =
        expanded.count == 1 && tkr__alias_for(expanded.items->atom->text, NULL, 0).name[0];
    const size_t skipped = is_renamed ? strlen(first->atom->text) : 0;
    char *whole = is_expanded ? tkr__format("%s%.*s", is_renamed ? expanded.items->atom->text : "",
                                            (int)(length - skipped), name + skipped)
                              : NULL;
    const struct atom *atom =
        whole ? tkr__atom(&preprocessor->unit->dictionary, whole, strlen(whole)) : NULL;
    tkr__free(whole);
    ARRAY_FREE(&expanded);
    return atom;
}

static bool run_default(struct preprocessor *preprocessor, const char *operand) {
    const struct reading *reading = preprocessor->reading;
    struct stated_default stated = {.source = reading->source, .line = reading->line};
    const char *name = skip_spaces(operand);
    const size_t length = strcspn(name, " \t\n");
    if (!read_numbers(name + length, &stated))
        return REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                           "a default is a name and one to four numbers, with spaces between: "
                           "\"#pragma tukor default material.baseColor 1 1 1\"");
    const struct atom *atom =
        name_of_default(preprocessor, &preprocessor->operand.items[2], name, length);
    if (!atom)
        return false;
    stated.name = atom->text;

    const struct stated_default *earlier = tkr__shaders_default(preprocessor->shaders, stated.name);
    if (!earlier)
        return ARRAY_PUSH(&preprocessor->shaders->defaults, stated);
    return is_same(earlier, &stated) ||
           REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                       "%s has another default in %s; remove one of them", stated.name,
                       earlier->source->path);
}

// ---- Dialects: the version that a shader states, and the one that the driver is given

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

// Reads what follows "#version" on line `line`, or reports what is wrong with it.
static bool parse_version(struct version *version, const struct source *source, uint32_t line,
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
    return !operand || parse_version(&dialect->written, source, line, operand);
}

// Before 1.30 the language was another one, with no `in` and `out`: a new header would not help.
static bool is_modern_desktop(struct version version) {
    return !version_is_es(version) && version.number >= 130;
}

// dialect.c translates GLSL ES 1.00.
static struct version translated(struct version version) {
    return version.number == 100 ? es_version : version;
}

static struct version choose(struct version own, struct version partner,
                             const struct shader_request *request) {
    own = translated(own);
    partner = translated(partner);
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

// ---- The other pragmas, #version and #line, which the driver never sees

static const char *const convention_names[] = {
    [CONVENTION_COLUMN_VECTORS] = "column_vectors",
    [CONVENTION_ROW_VECTORS] = "row_vectors",
};

static bool tokenise_operand(struct preprocessor *preprocessor, const char *operand) {
    preprocessor->operand.count = 0;
    const uint32_t line = (uint32_t)preprocessor->unit->origins.count;
    return tkr__tokenise(&preprocessor->expander, operand, line, &preprocessor->operand);
}

static bool run_once(struct preprocessor *preprocessor) {
    struct reading *reading = preprocessor->reading;
    enum truth *was_read = &reading->source->was_read_once[preprocessor->unit->stage];
    const bool is_certain = *was_read == TRUTH_NO && preprocessor->is_active == TRUTH_YES;
    if (*was_read != TRUTH_YES)
        *was_read = preprocessor->is_active;
    if (is_certain || reading->has_once_guard ||
        preprocessor->branches.count > reading->first_branch)
        return true;

    // Only the driver knows which inclusion is the first, so it gets an include guard.
    char test[48];
    char definition[48];
    snprintf(test, sizeof test, "#ifndef TKR_ONCE_%" PRIx64, reading->source->identity);
    snprintf(definition, sizeof definition, "#define TKR_ONCE_%" PRIx64, reading->source->identity);
    reading->has_once_guard = true;
    preprocessor->unit->is_uncertain = true;
    return tkr__emit_line(preprocessor, test) && tkr__emit_line(preprocessor, definition);
}

static bool set_convention(struct preprocessor *preprocessor, enum convention convention) {
    struct shaders *shaders = preprocessor->shaders;
    if (shaders->pragma != CONVENTION_UNSTATED && shaders->pragma != convention)
        return REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                           "this #pragma says %s, but one in %s says %s; a program has one "
                           "convention, so remove one of them",
                           convention_names[convention], shaders->pragma_file,
                           convention_names[shaders->pragma]);
    shaders->pragma = convention;
    shaders->pragma_file = preprocessor->reading->source->path;
    return true;
}

// Drivers ignore pragmas that they do not know, so a near miss would go unnoticed.
static bool is_meant_for_tukor(const token_list *words) {
    ARRAY_EACH (const struct token, token, words)
        if (token_is_any(token, "tukor Tukor TUKOR tkr row_vectors column_vectors common_names"))
            return true;
    return false;
}

bool tkr__run_pragma(struct preprocessor *preprocessor, const char *operand) {
    const token_list *words = &preprocessor->operand;
    if (!tokenise_operand(preprocessor, operand))
        return false;
    const bool is_once = words->count == 1 && token_is(words->items, "once");
    if (!is_once && !is_meant_for_tukor(words))
        return tkr__emit_line(preprocessor, preprocessor->reading->code);
    if (!tkr__emit_line(preprocessor, ""))
        return false;
    if (is_once)
        return run_once(preprocessor);

    if (!tkr__check_characters(preprocessor->reading->source, preprocessor->reading->line, operand))
        return false;
    if (words->count >= 2 && token_is(words->items, "tukor") &&
        token_is(&words->items[1], "default"))
        return run_default(preprocessor, strstr(operand, "default") + strlen("default"));
    if (words->count >= 2 && token_is(words->items, "tukor") &&
        token_is(&words->items[1], "capture"))
        return tkr__run_capture(preprocessor);
    if (words->count == 2 && token_is(words->items, "tukor")) {
        if (token_is(&words->items[1], "common_names")) {
            preprocessor->shaders->has_common_names = true;
            return true;
        }
        if (token_is(&words->items[1], convention_names[CONVENTION_COLUMN_VECTORS]))
            return set_convention(preprocessor, CONVENTION_COLUMN_VECTORS);
        if (token_is(&words->items[1], convention_names[CONVENTION_ROW_VECTORS]))
            return set_convention(preprocessor, CONVENTION_ROW_VECTORS);
    }
    return REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                       "Tukor has no such #pragma; write \"#pragma tukor row_vectors\" for v * M, "
                       "\"#pragma tukor column_vectors\" for M * v, \"#pragma tukor "
                       "common_names\", or \"#pragma tukor default NAME NUMBER...\"");
}

bool tkr__run_version(struct preprocessor *preprocessor, const char *operand) {
    const struct reading *reading = preprocessor->reading;
    const struct dialect *dialect = &preprocessor->unit->dialect;
    if (reading->source == preprocessor->unit->source) {
        // The driver's text already starts with it.
        return reading->line == dialect->line ||
               REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                           "#version must come once, before everything but comments; move it to "
                           "the top of the file");
    }
    // Editors that check GLSL like to see one in an included file too.
    struct version version;
    if (!parse_version(&version, reading->source, reading->line, operand))
        return false;
    return version.number == dialect->written.number ||
           REJECT_LINE(preprocessor, TKR_CODE_SHADER_DIRECTIVE,
                       "this #version differs from that of %s, which includes the file; remove it",
                       preprocessor->unit->source->path);
}

// The driver is kept to its own numbering, since Mesa forgets which file a #line named.
bool tkr__run_line(struct preprocessor *preprocessor, const char *operand) {
    token_list expanded = {0};
    const bool ok = tkr__emit_line(preprocessor, "") && tokenise_operand(preprocessor, operand) &&
                    tkr__macros_expand(&preprocessor->expander,
                                       list_span(&preprocessor->operand, 0), &expanded);
    struct constant number = tkr__evaluate(list_span(&expanded, 0));
    if (!number.is_known && expanded.count > 1)
        number = tkr__evaluate((struct token_span){expanded.items, expanded.items + 1});
    ARRAY_FREE(&expanded);
    if (!ok)
        return false;
    if (!number.is_known || number.value < 0)
        return REJECT_LINE(preprocessor, TKR_CODE_SHADER_COMPILE, "#line needs a line number");
    preprocessor->reading->line_shift = (int64_t)number.value - preprocessor->reading->line - 1;
    return true;
}
