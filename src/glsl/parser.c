// Reads declarations and scopes. Expressions stay tokens, whose names are tied to their variables.
#include "base/assert.h"
#include "glsl/unit.h"

#include <math.h>

struct parser {
    struct unit *unit;
    struct token *at;              // the next token to read
    unsigned depth;                // 0 outside all functions and structs
    struct variable **last_global; // where the next global is to be linked
    struct variable *locals;       // those in scope, the newest first
    bool is_out_of_memory;
};

// Moves past one token, or one pair of brackets.
static void parser_skip(struct parser *parser) {
    parser->at += token_extent(parser->at);
}

static bool parser_accept(struct parser *parser, const char *text) {
    const bool matches = token_is(parser->at, text);
    parser->at += matches;
    return matches;
}

// Whether the enclosing brackets have more in them.
static bool parser_has_more(const struct parser *parser) {
    return !token_is_end(parser->at) && !token_closes(parser->at) && !parser->is_out_of_memory;
}

// Moves past the bracket that closes `opener`.
static void parser_leave(struct parser *parser, struct token *opener) {
    parser->at = opener + token_extent(opener);
}

// Moves on to `end`, tying the names on the way to their variables.
static void parse_expression(struct parser *parser, const struct token *end) {
    for (; parser->at < end; parser->at++) {
        struct variable *meaning = parser->at->atom->meaning;
        if (meaning && !token_is(parser->at - 1, ".")) {
            parser->at->variable = meaning;
            meaning->is_referenced = true;
        }
    }
}

static const char qualifiers[] =
    "const uniform in out inout attribute varying buffer shared layout lowp mediump highp flat "
    "smooth noperspective centroid invariant precise readonly writeonly coherent volatile restrict "
    "patch sample";

static bool is_qualifier(const struct token *token) {
    // Some of them are ordinary names in the older versions.
    const struct token *next = token + 1;
    return token_is_any(token, qualifiers) && !token->atom->meaning &&
           (token_is_name(next) || token_is_any(token, "layout uniform in out"));
}

static bool starts_declaration(const struct token *token) {
    if (!token_is_name(token) || token_is_any(token, "return else"))
        return false;
    if (token_is(token, "struct") || is_qualifier(token))
        return true;
    for (token++; token_is(token, "[");)
        token += token_extent(token);
    return token_is_name(token);
}

static struct constant read_constant(struct parser *parser, const struct token *end) {
    const struct token_span expression = {parser->at, end};
    parse_expression(parser, end);
    return tkr__evaluate(expression);
}

// ---- Precision

static const char *precision_named(const struct token *token) {
    return token_is_any(token, "lowp mediump highp") ? token->atom->text : NULL;
}

static const char *default_precision(const struct parser *parser, const struct glsl_type *type) {
    const char *number_type = type->scalar == SCALAR_FLOAT ? "float" : "int";
    const struct atom *name = tkr__atom_find(&parser->unit->dictionary,
                                             tkr__type_is_sampler(type) ? type->name : number_type);
    if (name && name->precision)
        return name->precision;
    if (tkr__type_is_sampler(type))
        return "lowp";
    if (parser->unit->stage != STAGE_FRAGMENT)
        return "highp";
    return type->scalar == SCALAR_FLOAT ? NULL : "mediump";
}

static void settle_precision(const struct parser *parser, struct variable *variable) {
    const struct glsl_type *type = variable->type;
    if (!version_is_es(parser->unit->dialect.given) || !type || type->scalar == SCALAR_BOOL)
        variable->precision = NULL;
    else if (!variable->precision)
        variable->precision = default_precision(parser, type);
}

static void parse_precision_statement(struct parser *parser) {
    const char *precision = precision_named(parser->at);
    if (!precision || !token_is_name(++parser->at))
        return;
    if (parser->depth == 0) // only those of uniforms matter here
        parser->at->atom->precision = precision;
    parser->at++;
}

// ---- Qualifiers and array sizes

static void parse_layout(struct parser *parser, struct variable *model) {
    struct token *opener = parser->at;
    if (!parser_accept(parser, "("))
        return;
    while (parser_has_more(parser)) {
        if (parser_accept(parser, "location") && parser_accept(parser, "=")) {
            const struct constant location = read_constant(parser, tkr__expression_end(parser->at));
            model->location = location.is_known && location.value >= 0 ? (int)location.value : -1;
        } else if (parser_has_more(parser)) {
            parser_skip(parser);
        }
    }
    parser_leave(parser, opener);
}

static void parse_qualifiers(struct parser *parser, struct variable *model) {
    const bool is_vertex = parser->unit->stage == STAGE_VERTEX;
    while (is_qualifier(parser->at)) {
        const struct token *qualifier = parser->at++;
        if (token_is(qualifier, "layout"))
            parse_layout(parser, model);
        else if (token_is(qualifier, "const"))
            model->storage = STORAGE_CONST;
        else if (token_is(qualifier, "uniform"))
            model->storage = STORAGE_UNIFORM;
        else if (token_is_any(qualifier, is_vertex ? "in attribute" : "in varying"))
            model->storage = STORAGE_IN;
        else if (token_is_any(qualifier, "out inout varying"))
            model->storage = STORAGE_OUT;
        else if (precision_named(qualifier))
            model->precision = precision_named(qualifier);
    }
}

// Sizes after a name are outer to those after its type, so they go in front.
static void parse_sizes(struct parser *parser, struct variable *variable) {
    for (unsigned place = 0; token_is(parser->at, "["); place++) {
        struct token *opener = parser->at++;
        const struct constant size = read_constant(parser, opener->partner);
        parser_leave(parser, opener);
        variable->size *= fmax(size.value, 1);
        if (variable->dimensions == DIMENSION_LIMIT) {
            parser->unit->is_uncertain = true;
            continue;
        }
        for (unsigned i = variable->dimensions++; i > place; i--)
            variable->lengths[i] = variable->lengths[i - 1];
        variable->lengths[place] = size.is_known && size.value > 0 ? (uint32_t)size.value : 0;
    }
}

// The length of "[] = float[](a, b, c)" or "[] = {a, b, c}".
static uint32_t count_elements(const struct token *end) {
    if (!token_closes(end - 1) || end[-1].partner->parent != end->parent)
        return 0;
    const struct token *opener = end[-1].partner;
    if (!token_is(opener, "{") && !token_is(opener - 1, "]"))
        return 0;
    uint32_t count = 0;
    for (const struct token *at = opener + 1; at < end - 1; at = tkr__expression_end(at) + 1)
        count++;
    return count;
}

// ---- Variables

static void *allocate(struct parser *parser, size_t size) {
    void *memory = tkr__dictionary_allocate(&parser->unit->dictionary, size);
    parser->is_out_of_memory |= !memory;
    return memory;
}

static struct variable *new_variable(struct parser *parser, const struct variable *model) {
    struct variable *variable = allocate(parser, sizeof *variable);
    if (!variable)
        return NULL;
    *variable = *model;
    variable->name = parser->at;
    variable->number = parser->unit->variable_count++;
    parser->at->variable = variable;
    parser->at++;
    return variable;
}

static void declare(struct parser *parser, struct variable *variable) {
    if (!variable)
        return;
    struct atom *atom = variable->name->atom;
    if (parser->depth == 0) {
        *parser->last_global = variable;
        parser->last_global = &variable->next;
    } else {
        atom->is_ever_local = true;
        variable->hidden = atom->meaning;
        variable->next = parser->locals;
        parser->locals = variable;
    }
    atom->meaning = variable;
}

static void parse_initialiser(struct parser *parser, struct variable *variable) {
    const struct token *end = tkr__expression_end(parser->at);
    if (variable->dimensions > 0 && variable->lengths[0] == 0 && end > parser->at)
        variable->lengths[0] = count_elements(end);
    variable->value = read_constant(parser, end);
    variable->value.is_float = !variable->type || !tkr__is_listed(variable->type->name, "int uint");
    variable->value.is_known &= !variable->value.is_float;
    variable->has_initialiser = true;
}

// Reads "name[size] = value". NULL if there is no name.
static struct variable *parse_declarator(struct parser *parser, const struct variable *model) {
    struct variable *variable = token_is_name(parser->at) ? new_variable(parser, model) : NULL;
    if (!variable)
        return NULL;
    parse_sizes(parser, variable);
    if (parser_accept(parser, "="))
        parse_initialiser(parser, variable);
    return variable;
}

// ---- Types

static void parse_type(struct parser *parser, struct variable *model);

// Reads one line of members, and returns where the next one is to be linked.
static struct variable **parse_members(struct parser *parser, struct record *record,
                                       struct variable **link) {
    struct variable model = {.location = -1};
    parse_type(parser, &model);
    if (model.record && model.record->depth >= record->depth)
        record->depth = model.record->depth + 1;
    if (model.record && model.record->depth >= STRUCT_DEPTH_LIMIT) {
        parser->unit->is_uncertain = true;
        model.record = NULL;
    }
    do {
        struct variable *member = parse_declarator(parser, &model);
        record->size += member ? fmax(member->size, 4) : 0; // a driver spends more on a member
        if (member && ++record->member_count <= MEMBER_LIMIT) {
            *link = member;
            link = &member->next;
        } else {
            parser->unit->is_uncertain = true;
        }
    } while (parser_accept(parser, ","));
    if (parser_has_more(parser) && !parser_accept(parser, ";"))
        parser_skip(parser);
    return link;
}

// Reads "{ members }".
static const struct record *parse_record(struct parser *parser, const struct atom *name) {
    struct token *opener = parser->at;
    if (parser->depth >= NESTING_LIMIT || !parser_accept(parser, "{")) {
        parser->unit->is_uncertain = true;
        return NULL;
    }
    struct record *record = allocate(parser, sizeof *record);
    if (!record)
        return NULL;
    *record = (struct record){.name = name, .depth = 1};
    parser->depth++;
    for (struct variable **link = &record->members; parser_has_more(parser);)
        link = parse_members(parser, record, link);
    parser->depth--;
    parser_leave(parser, opener);
    return record;
}

static const struct record *parse_struct(struct parser *parser) {
    const struct variable model = {.storage = STORAGE_TYPE};
    struct variable *name = token_is_name(parser->at) ? new_variable(parser, &model) : NULL;
    const struct record *record = parse_record(parser, name ? name->name->atom : NULL);
    if (name) {
        name->record = record;
        name->size = record ? record->size : 0;
        declare(parser, name);
    }
    return record;
}

// Reads the qualifiers and the type that the names after them share.
static void parse_type(struct parser *parser, struct variable *model) {
    parse_qualifiers(parser, model);
    if (parser_accept(parser, "struct")) {
        model->record = parse_struct(parser);
    } else if (token_is_name(parser->at)) {
        const struct atom *name = parser->at++->atom;
        if (token_is(parser->at, "{")) {
            model->block = name;
            model->is_block_instance = true;
            model->record = parse_record(parser, name);
        } else if (name->meaning && name->meaning->storage == STORAGE_TYPE) {
            model->record = name->meaning->record;
        } else {
            model->type = tkr__type_by_name(name->text);
        }
    }
    model->size = model->record ? model->record->size : 1;
    parse_sizes(parser, model);
    settle_precision(parser, model);
}

// The members of a block with no instance name are variables in their own right.
static void declare_block_members(struct parser *parser, const struct variable *block) {
    for (const struct variable *member = block->record->members; member; member = member->next) {
        struct variable *variable = allocate(parser, sizeof *variable);
        if (!variable)
            return;
        *variable = *member;
        variable->next = NULL;
        variable->storage = block->storage;
        variable->block = block->block;
        declare(parser, variable);
    }
}

// Reads a declaration up to its semicolon. For a function, stops at the name and returns true.
static bool parse_declaration(struct parser *parser) {
    if (parser_accept(parser, "precision")) {
        parse_precision_statement(parser);
        return false;
    }
    struct variable model = {.location = -1};
    parse_type(parser, &model);
    if (token_is_name(parser->at) && token_is(parser->at + 1, "("))
        return true;
    if (model.block && model.record && !token_is_name(parser->at))
        declare_block_members(parser, &model);
    do {
        // A name comes into scope only after its initialiser.
        declare(parser, parse_declarator(parser, &model));
    } while (parser_accept(parser, ","));
    return false;
}

static void parse_parameters(struct parser *parser, struct atom *function) {
    struct token *opener = parser->at++;
    while (parser_has_more(parser)) {
        struct variable model = {.location = -1};
        parse_type(parser, &model);
        function->has_out_parameter |= model.storage == STORAGE_OUT;
        model.storage = STORAGE_PLAIN;
        declare(parser, parse_declarator(parser, &model));
        if (parser_has_more(parser))
            parser_skip(parser);
    }
    parser_leave(parser, opener);
}

// ---- Statements and functions

static void pair_brackets(struct unit *unit) {
    struct token *first = unit->tokens.items + 1;
    struct token *end = &unit->tokens.items[unit->tokens.count - 1];
    struct token *open = NULL;
    for (struct token *token = first; token < end; token++) {
        unit->is_uncertain |= token->is_uncertain;
        if (token_is_any(token, ") ] }")) {
            unit->is_uncertain |= !open;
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
    unit->is_uncertain |= open != NULL;
}

// `scope` is what `parser->locals` was when the scope began.
static void leave_scope(struct parser *parser, const struct variable *scope) {
    for (; parser->locals != scope; parser->locals = parser->locals->next) {
        ASSERT(parser->locals);
        parser->locals->name->atom->meaning = parser->locals->hidden;
    }
}

// Reads up to and past `terminator`.
static void parse_until(struct parser *parser, const char *terminator) {
    while (parser_has_more(parser) && !parser_accept(parser, terminator))
        parse_expression(parser, parser->at + token_extent(parser->at));
}

static void parse_simple_statement(struct parser *parser) {
    if (starts_declaration(parser->at))
        parse_declaration(parser);
    parse_until(parser, ";");
}

static void parse_statement(struct parser *parser);

// A statement whose declarations end with it.
static void parse_scoped_statement(struct parser *parser) {
    const struct variable *scope = parser->locals;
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
        parser->unit->is_uncertain = true;
        parse_expression(parser, parser->at + token_extent(parser->at));
    } else {
        const struct variable *scope = parser->locals;
        parser->depth++;
        parse_compound_statement(parser);
        parser->depth--;
        leave_scope(parser, scope);
    }
}

static void parse_function(struct parser *parser) {
    const struct token *name = parser->at++;
    const struct variable *scope = parser->locals;
    name->atom->is_function = true;
    parser->depth++;
    parse_parameters(parser, name->atom);
    if (token_is(parser->at, "{")) {
        const struct token *other = name->atom->body;
        if (!other || token_extent(parser->at) < token_extent(other))
            name->atom->body = parser->at;
        if (token_is(name, "main"))
            parser->unit->main_body = parser->at;
        parse_statement(parser);
    }
    parser->depth--;
    leave_scope(parser, scope);
}

static void parse_global(struct parser *parser) {
    if (parse_declaration(parser)) {
        parse_function(parser);
    } else if (!parser_accept(parser, ";")) {
        parser->unit->is_uncertain = true;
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
    return !parser.is_out_of_memory;
}
