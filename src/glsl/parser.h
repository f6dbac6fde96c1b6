// What the two halves of the parser share. It reads declarations and scopes; expressions stay
// tokens, whose names it ties to their variables.
#ifndef TUKOR_GLSL_PARSER_H
#define TUKOR_GLSL_PARSER_H

#include "glsl/unit.h"

// What a name meant before a declaration hid it.
struct hidden_meaning {
    struct word *word;
    struct variable *meaning;
};

struct default_precision {
    const struct glsl_type *type;
    const char *precision;
};

struct parser {
    struct unit *unit;
    struct token *at;
    unsigned depth; // 0 outside all functions and structs
    struct variable **last_global;
    ARRAY(struct hidden_meaning) hidden;
    ARRAY(struct default_precision) precisions;
    bool is_out_of_memory;
};

// Reads a declaration up to its semicolon. For a function, stops at the name and returns true.
bool tkr__parse_declaration(struct parser *parser);

// Reads the parameters in the parentheses at hand, into the current scope.
void tkr__parse_parameters(struct parser *parser, struct word *function);

// Whether the statement at `token` is a declaration.
bool tkr__starts_declaration(const struct token *token);

// Moves on to `end`, tying the names on the way to their variables.
void tkr__parse_expression(struct parser *parser, const struct token *end);

// Moves past one token, or one pair of brackets.
static inline void parser_skip(struct parser *parser) {
    parser->at += token_extent(parser->at);
}

static inline bool parser_accept(struct parser *parser, const char *text) {
    const bool matches = token_is(parser->at, text);
    parser->at += matches;
    return matches;
}

// Whether the enclosing brackets have more in them.
static inline bool parser_has_more(const struct parser *parser) {
    return !token_is_end(parser->at) && !token_closes(parser->at) && !parser->is_out_of_memory;
}

// Moves past the bracket that closes `opener`.
static inline void parser_leave(struct parser *parser, struct token *opener) {
    parser->at = opener + token_extent(opener);
}

#endif
