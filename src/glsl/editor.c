// Applies edits to a shader's tokens, and writes the lines that they touch again.
#include "glsl/editor.h"

#include "base/assert.h"
#include "glsl/preprocessor.h"

#include <stdarg.h>
#include <stdio.h>

void tkr__editor_replace(struct editor *editor, struct token_span span, const char *format, ...) {
    ASSERT(editor->edits.count == 0 ||
           editor->edits.items[editor->edits.count - 1].span.end <= span.first);
    char code[4 * UNIFORM_NAME_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(code, sizeof code, format, arguments);
    va_end(arguments);
    const struct edit edit = {span, tkr__copy_string(code)};
    if (edit.code && ARRAY_PUSH(&editor->edits, edit))
        return;
    tkr__free(edit.code);
    editor->failed = true;
}

// ---- Tokens

struct revision {
    struct expander expander; // turns the new code into tokens
    token_list tokens;        // the unit's, with the edits made
    bool *is_changed;         // for each line of the driver's text, from 1
};

static bool add_new_code(struct revision *revision, const char *code, uint32_t line) {
    revision->is_changed[line] |= *code != '\0';
    return tkr__tokenise(&revision->expander, code, line, &revision->tokens);
}

static bool add_prologue(struct revision *revision, const char *code, uint32_t line) {
    const size_t first = revision->tokens.count;
    const bool ok = add_new_code(revision, code, line);
    for (size_t i = first; i < revision->tokens.count; i++)
        revision->tokens.items[i].is_added = true;
    return ok;
}

// The first declaration that the driver is sure to read. It comes after every #extension.
static const struct token *prologue_place(const struct unit *unit) {
    for (const struct token *token = unit_first_token(unit); !token_is_end(token);
         token += token_extent(token))
        if (!token->is_uncertain && (token_is_end(token - 1) || token_is_any(token - 1, "; }")))
            return token;
    return unit_first_token(unit);
}

static bool revise_tokens(const struct editor *editor, struct revision *revision) {
    const struct token *prologue_at = prologue_place(editor->unit);
    const struct token *token = unit_first_token(editor->unit);
    bool ok = ARRAY_PUSH(&revision->tokens, token[-1]);
    for (size_t done = 0; ok && !token_is_end(token);) {
        if (token == prologue_at)
            ok = add_prologue(revision, tkr__text_view(&editor->prologue), token->line);
        const struct edit *edit = done < editor->edits.count ? &editor->edits.items[done] : NULL;
        if (!edit || edit->span.first != token) {
            const struct token kept = {token->atom, .line = token->line,
                                       .is_uncertain = token->is_uncertain,
                                       .is_added = token->is_added};
            ok = ok && ARRAY_PUSH(&revision->tokens, kept);
            token++;
            continue;
        }
        ok = ok && add_new_code(revision, edit->code, token->line);
        for (done++; token < edit->span.end; token++)
            revision->is_changed[token->line] = true;
    }
    return ok && add_new_code(revision, tkr__text_view(&editor->epilogue), token[-1].line) &&
           ARRAY_PUSH(&revision->tokens, *token);
}

// ---- Text

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static bool is_directive(const char *line) {
    return *skip_spaces(line) == '#';
}

// A macro's arguments may go on for several lines, and those must be written again together. So a
// change spreads over all lines that parentheses join.
static void spread_changes(const char *text, bool *is_changed) {
    long depth = 0;
    bool has_change = false;
    for (size_t first = 1, line = 1; *text; line++, text = next_line(text)) {
        for (const char *at = is_directive(text) ? "" : text; !ends_line(at); at++)
            depth += (*at == '(') - (*at == ')');
        has_change |= is_changed[line];
        if (depth > 0)
            continue;
        while (first <= line)
            is_changed[first++] = has_change;
        depth = 0;
        has_change = false;
    }
}

static char *revise_text(const char *old, const struct revision *revision) {
    struct text text = {0};
    const struct token *token = revision->tokens.items + 1;
    for (uint32_t line = 1; *old; line++, old = next_line(old)) {
        const bool is_rewritten = revision->is_changed[line] && !is_directive(old);
        if (!is_rewritten)
            tkr__text_append_span(&text, old, strcspn(old, "\n"));
        for (; !token_is_end(token) && token->line <= line; token++)
            if (is_rewritten)
                tkr__text_format(&text, " %s", token->atom->text);
        tkr__text_append(&text, "\n");
    }
    return tkr__text_take(&text);
}

// ---- The whole

static bool parse_again(struct unit *unit) {
    for (struct atom *atom = unit->dictionary.atoms; atom; atom = atom->hh.next) {
        atom->meaning = NULL;
        atom->precision = NULL;
        atom->body = NULL;
    }
    unit->globals = NULL;
    unit->variable_count = 0;
    unit->main_body = NULL;
    return tkr__parse(unit);
}

static bool apply_edits(const struct editor *editor) {
    struct unit *unit = editor->unit;
    char **text = &editor->shaders->texts[unit->stage];
    struct revision revision = {.expander = {.unit = unit},
                                .is_changed = tkr__allocate(unit->origins.count + 1, sizeof(bool))};
    char *revised = NULL;
    if (revision.is_changed && revise_tokens(editor, &revision)) {
        spread_changes(*text, revision.is_changed);
        revised = revise_text(*text, &revision);
    }
    tkr__free(revision.is_changed);
    if (!revised) {
        ARRAY_FREE(&revision.tokens);
        return false;
    }
    tkr__free(*text);
    *text = revised;
    ARRAY_FREE(&unit->tokens);
    unit->tokens = revision.tokens;
    return parse_again(unit);
}

bool tkr__editor_finish(struct editor *editor) {
    const bool has_changes =
        editor->edits.count > 0 || editor->prologue.length > 0 || editor->epilogue.length > 0;
    const bool ok = !editor->failed && !editor->prologue.failed && !editor->epilogue.failed &&
                    (!has_changes || apply_edits(editor));
    ARRAY_EACH (struct edit, edit, &editor->edits)
        tkr__free(edit->code);
    ARRAY_FREE(&editor->edits);
    tkr__text_free(&editor->prologue);
    tkr__text_free(&editor->epilogue);
    return ok;
}
