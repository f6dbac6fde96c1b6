// Brackets, functions, statements and their scopes.
#include "glsl/parser.h"

static void pair_brackets(struct unit *unit) {
    struct token *first = unit->tokens.items + 1;
    struct token *end = &unit->tokens.items[unit->tokens.count - 1];
    struct token *open = NULL;
    for (struct token *token = first; token < end; token++) {
        unit->is_doubtful |= token->is_doubtful;
        if (token_is_any(token, ") ] }")) {
            unit->is_doubtful |= !open;
            if (open) {
                token->partner = open;
                open->partner = token;
                open = open->parent;
            }
        }
        token->parent = open;
        if (token_is_any(token, "( [ {")) {
            token->partner = end;
            open = token;
        }
    }
    unit->is_doubtful |= open != NULL;
}

void tkr__parse_expression(struct parser *parser, const struct token *end) {
    for (; parser->at < end; parser->at++) {
        struct variable *meaning = parser->at->word->meaning;
        if (meaning && !token_is(parser->at - 1, ".")) {
            parser->at->variable = meaning;
            meaning->is_referenced = true;
        }
    }
}

static void leave_scope(struct parser *parser, size_t hidden_count) {
    while (parser->hidden.count > hidden_count) {
        const struct hidden_meaning hidden = parser->hidden.items[--parser->hidden.count];
        hidden.word->meaning = hidden.meaning;
    }
}

// Reads up to and past `terminator`.
static void parse_until(struct parser *parser, const char *terminator) {
    while (parser_has_more(parser) && !parser_accept(parser, terminator))
        tkr__parse_expression(parser, parser->at + token_extent(parser->at));
}

static void parse_simple_statement(struct parser *parser) {
    if (tkr__starts_declaration(parser->at))
        tkr__parse_declaration(parser);
    parse_until(parser, ";");
}

static void parse_statement(struct parser *parser);

// A statement whose declarations end with it.
static void parse_scoped_statement(struct parser *parser) {
    const size_t scope = parser->hidden.count;
    parse_statement(parser);
    leave_scope(parser, scope);
}

// The parentheses after if, for, while and switch, which may declare a variable.
static void parse_header(struct parser *parser) {
    struct token *opener = parser->at;
    if (!parser_accept(parser, "("))
        return;
    while (parser_has_more(parser))
        parse_simple_statement(parser);
    parser_leave(parser, opener);
}

static void parse_control(struct parser *parser) {
    // A chain of else-ifs is a loop here, so that its length is no depth.
    do {
        const bool is_if = token_is(parser->at++, "if");
        parse_header(parser);
        parse_scoped_statement(parser);
        if (!is_if || !parser_accept(parser, "else"))
            return;
    } while (token_is(parser->at, "if"));
    parse_scoped_statement(parser);
}

static void parse_compound_statement(struct parser *parser) {
    struct token *opener = parser->at;
    if (parser_accept(parser, "{")) {
        while (parser_has_more(parser))
            parse_statement(parser);
        parser_leave(parser, opener);
    } else if (parser_accept(parser, "do")) {
        parse_scoped_statement(parser);
        parse_until(parser, ";");
    } else {
        parse_control(parser);
    }
}

static void parse_statement(struct parser *parser) {
    if (token_is_any(parser->at, "case default")) {
        parse_until(parser, ":");
    } else if (!token_is_any(parser->at, "{ do if for while switch")) {
        parse_simple_statement(parser);
    } else if (parser->depth >= NESTING_LIMIT) {
        parser->unit->is_doubtful = true;
        parser_skip(parser);
    } else {
        const size_t scope = parser->hidden.count;
        parser->depth++;
        parse_compound_statement(parser);
        parser->depth--;
        leave_scope(parser, scope);
    }
}

static void parse_function(struct parser *parser) {
    const struct token *name = parser->at++;
    const size_t scope = parser->hidden.count;
    name->word->is_function = true;
    parser->depth++;
    tkr__parse_parameters(parser, name->word);
    if (token_is(parser->at, "{")) {
        if (token_is(name, "main"))
            parser->unit->main_body = parser->at;
        parse_statement(parser);
    }
    parser->depth--;
    leave_scope(parser, scope);
}

static void parse_global(struct parser *parser) {
    if (tkr__parse_declaration(parser)) {
        parse_function(parser);
    } else if (!parser_accept(parser, ";")) {
        parser->unit->is_doubtful = true;
        parser_skip(parser);
    }
}

bool tkr__parse(struct unit *unit) {
    pair_brackets(unit);
    struct parser parser = {
        .unit = unit,
        .at = unit->tokens.items + 1,
        .last_global = &unit->globals,
    };
    while (!token_is_end(parser.at) && !parser.is_out_of_memory)
        parse_global(&parser);
    ARRAY_FREE(&parser.hidden);
    ARRAY_FREE(&parser.precisions);
    return !parser.is_out_of_memory;
}
