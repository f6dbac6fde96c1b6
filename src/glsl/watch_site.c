// Finds the place in a shader, between two statements, that a watch's file and line stand for.
#include "glsl/probe.h"

#include "base/message.h"
#include "glsl/unit.h"

// ---- From a file and a line to a token

static bool is_named(const struct unit *unit, const struct source *source, const char *file) {
    if (!file)
        return source == unit->source;
    while (starts_with(file, "./"))
        file += 2;
    // Either path may have more folders in front than the other.
    const bool is_shorter = strlen(file) <= strlen(source->path);
    const char *shorter = is_shorter ? file : source->path;
    const char *longer = is_shorter ? source->path : file;
    const char *end = longer + strlen(longer) - strlen(shorter);
    return strcmp(end, shorter) == 0 && (end == longer || end[-1] == '/' || end[-1] == '\\');
}

static bool has_file(const struct unit *unit, const char *file) {
    ARRAY_EACH (const struct origin, origin, &unit->origins)
        if (is_named(unit, origin->source, file))
            return true;
    return false;
}

// On ES, the loader puts precision statements before the first line of code.
static const struct token *skip_precisions(const struct token *token) {
    enum {
        LENGTH = 4
    }; // precision highp float ;
    while (token_is(token, "precision") && token_is_name(token + 1) && token_is_name(token + 2) &&
           token_is(token + 3, ";"))
        token += LENGTH;
    return token;
}

// The first token on the line, or after it in the same file. NULL if there is none.
static const struct token *first_token_from(const struct unit *unit, const tkr_watch *watch) {
    for (const struct token *token = skip_precisions(unit_first_token(unit)); !token_is_end(token);
         token = skip_precisions(token + 1)) {
        const struct origin origin = unit_origin(unit, token->line);
        if (!token->is_added && origin.line >= (uint32_t)watch->line &&
            is_named(unit, origin.source, watch->file))
            return token;
    }
    return NULL;
}

// ---- From a token to the start of its statement

static bool opens_function(const struct token *token) {
    return token_is(token, "{") && !token->parent && token_is(token - 1, ")") &&
           token_closes(token - 1) && !token_is(token[-1].partner - 1, "layout");
}

static bool follows_head(const struct token *token, const char *keywords) {
    return token_is(token - 1, ")") && token_closes(token - 1) &&
           token_is_any(token[-1].partner - 1, keywords);
}

static bool is_body(const struct token *token) {
    return token_is_any(token - 1, "else do") || follows_head(token, "if for while");
}

static bool starts_statement(const struct token *token) {
    return token_is_end(token - 1) || token_is_any(token - 1, "; { }") || is_body(token);
}

static const struct token *statement_start(const struct token *token) {
    if (token_closes(token) && !token_is(token, "}"))
        token = token->partner;
    while (token->parent && !token_is(token->parent, "{"))
        token = token->parent;
    while (!starts_statement(token))
        token = token_closes(token - 1) ? token[-1].partner : token - 1;
    return token;
}

static const struct token *skip_labels(const struct token *token) {
    while (token_is_any(token, "case default")) {
        while (!token_is_end(token) && !token_is(token, ":"))
            token++;
        token += !token_is_end(token);
    }
    return token;
}

// The head of a function stands for the start of its body.
static const struct token *enter_function(const struct token *token) {
    while (!token_is_end(token) && !token_is_any(token, "; {"))
        token += token_extent(token);
    return opens_function(token) ? token + 1 : NULL;
}

static bool is_in_function(const struct token *token) {
    while (token->parent)
        token = token->parent;
    return opens_function(token);
}

// NULL if the token is in no function.
static const struct token *site_near(const struct token *token) {
    if (token_is(token, "}") && token_closes(token))
        return is_in_function(token->partner) ? token : NULL;
    token = statement_start(token);
    if (!token->parent)
        return enter_function(token);
    if (!is_in_function(token))
        return NULL;
    if (token_is(token, "else"))
        return token + 1;
    const bool ends_do = token_is(token, "while") && token_closes(token - 1) &&
                         token_is(token[-1].partner - 1, "do");
    return ends_do ? token - 1 : skip_labels(token);
}

bool tkr__find_watch_site(const struct unit *unit, const tkr_watch *watch,
                          struct watch_site *site) {
    const char *file = watch->file ? watch->file : unit->source->path;
    if (!REQUIRE(has_file(unit, watch->file),
                 "\"%s\" is neither the fragment shader (%s) nor a file that it includes", file,
                 unit->source->path))
        return false;
    const struct token *first = first_token_from(unit, watch);
    const struct token *token = first ? site_near(first) : NULL;
    if (!REQUIRE(token && !token_is_end(token),
                 "line %d of %s is in no function; watch a line that has a statement", watch->line,
                 file))
        return false;
    *site = (struct watch_site){token, is_body(token)};
    return true;
}
