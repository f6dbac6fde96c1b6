// Declarations: qualifiers, types, structs, blocks, array sizes and default precisions.
#include "glsl/constant.h"
#include "glsl/parser.h"

static const char qualifiers[] =
    "const uniform in out inout attribute varying buffer shared layout lowp mediump highp flat "
    "smooth noperspective centroid invariant precise readonly writeonly coherent volatile restrict";

static const char *const precisions[] = {"lowp", "mediump", "highp"};

static bool is_qualifier(const struct token *token) {
    // Some of them are ordinary names in the older versions.
    const struct token *next = token + 1;
    return token_is_any(token, qualifiers) && !token->word->meaning &&
           (token_is_name(next) || token_is_any(token, "layout uniform in out"));
}

bool tkr__starts_declaration(const struct token *token) {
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
    tkr__parse_expression(parser, end);
    return tkr__evaluate(expression);
}

// ---- Precision

static const char *precision_named(const struct token *token) {
    for (size_t i = 0; i < COUNT_OF(precisions); i++)
        if (token_is(token, precisions[i]))
            return precisions[i];
    return NULL;
}

static const char *default_precision(const struct parser *parser, const struct glsl_type *type) {
    if (!tkr__type_is_sampler(type))
        type = tkr__type_by_name(type->scalar == SCALAR_FLOAT ? "float" : "int");
    ARRAY_EACH (const struct default_precision, entry, &parser->precisions)
        if (entry->type == type)
            return entry->precision;
    if (tkr__type_is_sampler(type))
        return "lowp";
    if (parser->unit->stage == STAGE_VERTEX)
        return "highp";
    return type->scalar == SCALAR_INT ? "mediump" : NULL;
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
    const struct default_precision stated = {tkr__type_by_name(parser->at->word->text), precision};
    parser->at++;
    if (parser->depth > 0)
        return; // only those of uniforms matter here
    ARRAY_EACH (struct default_precision, entry, &parser->precisions) {
        if (entry->type == stated.type) {
            *entry = stated;
            return;
        }
    }
    parser->is_out_of_memory |= !ARRAY_PUSH(&parser->precisions, stated);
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
        if (variable->dimensions == DIMENSION_LIMIT) {
            parser->unit->is_doubtful = true;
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

static struct variable *new_variable(struct parser *parser, const struct variable *model) {
    struct variable *variable = ARENA_NEW(&parser->unit->dictionary.arena, struct variable);
    parser->is_out_of_memory |= !variable;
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
    struct word *word = variable->name->word;
    variable->is_local = parser->depth > 0;
    if (!variable->is_local) {
        *parser->last_global = variable;
        parser->last_global = &variable->next;
    } else if (!ARRAY_PUSH(&parser->hidden, (struct hidden_meaning){word, word->meaning})) {
        parser->is_out_of_memory = true;
        return;
    }
    word->meaning = variable;
}

static void parse_initialiser(struct parser *parser, struct variable *variable) {
    const struct token *end = tkr__expression_end(parser->at);
    if (variable->dimensions > 0 && variable->lengths[0] == 0 && end > parser->at)
        variable->lengths[0] = count_elements(end);
    const struct constant constant = read_constant(parser, end);
    const bool is_integer = variable->type && tkr__is_listed(variable->type->name, "int uint");
    variable->has_value = constant.is_known && is_integer && variable->storage == STORAGE_CONST;
    variable->value = constant.value;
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
    if (model.record && model.record->depth >= STRUCT_DEPTH_LIMIT) {
        parser->unit->is_doubtful = true;
        model.record = NULL;
    }
    if (model.record && model.record->depth >= record->depth)
        record->depth = model.record->depth + 1;
    do {
        struct variable *member = parse_declarator(parser, &model);
        if (!member || record->member_count == MEMBER_LIMIT) {
            parser->unit->is_doubtful = true;
            break;
        }
        record->member_count++;
        *link = member;
        link = &member->next;
    } while (parser_accept(parser, ","));
    if (parser_has_more(parser) && !parser_accept(parser, ";"))
        parser_skip(parser);
    return link;
}

// Reads "{ members }".
static const struct record *parse_record(struct parser *parser, const struct word *name) {
    struct token *opener = parser->at;
    if (parser->depth >= NESTING_LIMIT || !parser_accept(parser, "{")) {
        parser->unit->is_doubtful = true;
        return NULL;
    }
    struct record *record = ARENA_NEW(&parser->unit->dictionary.arena, struct record);
    parser->is_out_of_memory |= !record;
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
    const struct record *record = parse_record(parser, name ? name->name->word : NULL);
    if (name) {
        name->record = record;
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
        const struct word *name = parser->at++->word;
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
    parse_sizes(parser, model);
    settle_precision(parser, model);
}

// The members of a block with no instance name are variables in their own right.
static void declare_block_members(struct parser *parser, const struct variable *block) {
    for (const struct variable *member = block->record->members; member; member = member->next) {
        struct variable *variable = ARENA_NEW(&parser->unit->dictionary.arena, struct variable);
        parser->is_out_of_memory |= !variable;
        if (!variable)
            return;
        *variable = *member;
        variable->next = NULL;
        variable->storage = block->storage;
        variable->block = block->block;
        declare(parser, variable);
    }
}

bool tkr__parse_declaration(struct parser *parser) {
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
        struct variable *variable = parse_declarator(parser, &model);
        if (variable)
            declare(parser, variable);
    } while (parser_accept(parser, ","));
    return false;
}

void tkr__parse_parameters(struct parser *parser, struct word *function) {
    struct token *opener = parser->at++;
    while (parser_has_more(parser)) {
        struct variable model = {.location = -1};
        parse_type(parser, &model);
        function->has_out_parameter |= model.storage == STORAGE_OUT;
        model.storage = STORAGE_PLAIN;
        struct variable *parameter = parse_declarator(parser, &model);
        if (parameter)
            declare(parser, parameter);
        if (parser_has_more(parser))
            parser_skip(parser);
    }
    parser_leave(parser, opener);
}
