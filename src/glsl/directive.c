// #pragma, #version and #line, which the loader acts on in place of the driver.
#include "glsl/constant.h"
#include "glsl/preprocessor.h"

#include <inttypes.h>
#include <stdio.h>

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
    preprocessor->unit->is_doubtful = true;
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
        if (token_is_any(token, "tukor Tukor TUKOR tkr row_vectors column_vectors"))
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
        return tkr__run_default(preprocessor, strstr(operand, "default") + strlen("default"));
    if (words->count == 2 && token_is(words->items, "tukor")) {
        if (token_is(&words->items[1], convention_names[CONVENTION_COLUMN_VECTORS]))
            return set_convention(preprocessor, CONVENTION_COLUMN_VECTORS);
        if (token_is(&words->items[1], convention_names[CONVENTION_ROW_VECTORS]))
            return set_convention(preprocessor, CONVENTION_ROW_VECTORS);
    }
    return REJECT_LINE(
        preprocessor, TKR_CODE_SHADER_DIRECTIVE,
        "Tukor has no such #pragma; write \"#pragma tukor row_vectors\" for v * M, "
        "\"#pragma tukor column_vectors\" for M * v, or \"#pragma tukor default NAME NUMBER...\"");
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
    if (!tkr__version_parse(&version, reading->source, reading->line, operand))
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
    preprocessor->reading->line_shift = number.value - preprocessor->reading->line - 1;
    return true;
}
