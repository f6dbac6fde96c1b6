// Follows values through a shader: which reach gl_Position, and which are read but never written.
#include "glsl/report.h"

enum {
    PASS_LIMIT = 8 // over the code; only a value that flows backwards needs more than one
};

static const struct token *access_end(const struct token *name) {
    struct token_span access = {name, name + 1};
    while (tkr__access_next_member(&access))
        continue;
    return access.end;
}

// ---- What reaches gl_Position

struct flow {
    struct unit *unit;
    bool *matters; // for each variable, by its number: its value reaches gl_Position
    bool has_grown;
};

// The variable that a name refers to, or its member if one is named.
static uint32_t part_number(const struct token *name) {
    struct member_path path;
    return tkr__member_path(&path, name) ? path.part->number : name->variable->number;
}

static bool is_relevant_target(const struct flow *flow, const struct token *token) {
    if (token_is(token, "gl_Position"))
        return true;
    return token->variable &&
           (flow->matters[token->variable->number] || flow->matters[part_number(token)]);
}

// A function's result matters once a call of it does. Its body's brace carries the mark.
static bool is_relevant_return(const struct token *token) {
    if (!token_is(token, "return") || !token->parent)
        return false;
    while (token->parent)
        token = token->parent;
    return token->reaches_position;
}

static void mark_expression(struct flow *flow, struct token *first) {
    const struct token *end = tkr__expression_end(first);
    for (struct token *token = first; token < end && !token->reaches_position; token++) {
        token->reaches_position = true;
        flow->has_grown = true;
        if (token->variable)
            flow->matters[part_number(token)] = true;
        else if (token->atom->body)
            flow->unit->tokens.items[token->atom->body - flow->unit->tokens.items]
                .reaches_position = true;
    }
}

bool tkr__mark_position_flow(struct unit *unit) {
    struct flow flow = {unit, tkr__allocate(unit->variable_count + 1, sizeof(bool)), true};
    for (int pass = 0; flow.matters && flow.has_grown && pass < PASS_LIMIT; pass++) {
        flow.has_grown = false;
        for (size_t i = unit->tokens.count - 1; --i > 0;) {
            struct token *token = &unit->tokens.items[i];
            const ptrdiff_t length =
                is_relevant_target(&flow, token) ? access_end(token) - token : 0;
            if (length > 0 && token_is_any(token + length, "= += -= *= /="))
                mark_expression(&flow, token + length + 1);
            else if (is_relevant_return(token))
                mark_expression(&flow, token + 1);
        }
    }
    const bool ok = flow.matters != NULL;
    tkr__free(flow.matters);
    return ok;
}

// ---- Values that nobody has written

static bool declares_out_parameter(const struct token *token) {
    if (!token_declares(token) || !token->parent || !token_is(token->parent, "(") ||
        token->parent->parent)
        return false;
    while (!token_is_any(--token, "( ,"))
        if (token_is(token, "out"))
            return true;
    return false;
}

static const struct token *find_use(const struct variable *variable, struct token_span span) {
    for (const struct token *token = span.first; token < span.end; token++)
        if (token->variable == variable)
            return token;
    return NULL;
}

// The place where an out parameter is read first, or NULL if it may be written before that.
static const struct token *find_early_read(const struct token *parameter) {
    const struct token *body = parameter->parent + token_extent(parameter->parent);
    if (!token_is(body, "{"))
        return NULL;
    const struct token *use =
        find_use(parameter->variable, (struct token_span){body, body->partner});
    if (!use)
        return NULL;
    const struct token *end = access_end(use);
    if (token_is(end, "="))
        return find_use(parameter->variable, (struct token_span){end, tkr__expression_end(end)});
    const struct token *callee = use->parent - 1;
    const bool may_be_written =
        callee->atom->has_out_parameter || token_is_any(callee, "modf frexp");
    return may_be_written || token_is(end - 1, "length") ? NULL : use;
}

static void note_at(const struct unit *unit, const struct token *token, const char *complaint) {
    const struct origin origin = unit_origin(unit, token->line);
    struct text message = {0};
    tkr__text_format(&message, "\"%s\" %s", token->atom->text, complaint);
    tkr__source_quote(&message, origin.source, origin.line);
    tkr__report_at(origin, TKR_NOTE, TKR_CODE_SHADER_COMPILE, &message);
}

bool tkr__reads_out_parameter(const struct unit *unit, uint32_t line, const char *name) {
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++) {
        const struct token *read = declares_out_parameter(token) ? find_early_read(token) : NULL;
        if (read && read->line == line && token_is(read, name))
            return true;
    }
    return false;
}

// The declaration of an output that the fragment shader reads and no other stage writes, or NULL.
static const struct variable *find_unwritten(const struct shaders *shaders,
                                             const struct variable *input) {
    const struct unit *vertex = shaders->units[STAGE_VERTEX];
    if (tkr__shaders_make_vertices(shaders) || vertex->is_uncertain)
        return NULL;
    const struct atom *atom = tkr__atom_find(&vertex->dictionary, variable_name(input));
    const struct variable *output = atom ? atom->meaning : NULL;
    return output && output->storage == STORAGE_OUT && !output->is_referenced ? output : NULL;
}

void tkr__shaders_note_unwritten(const struct shaders *shaders) {
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        const struct unit *unit = shaders->units[stage];
        for (const struct token *token = unit ? unit_first_token(unit) : NULL;
             token && !token_is_end(token); token++) {
            const struct token *read =
                declares_out_parameter(token) ? find_early_read(token) : NULL;
            if (read)
                note_at(unit, read,
                        "is an out parameter and is read before it is written, so its value is "
                        "undefined; declare it as inout to get the caller's value");
        }
    }
    const struct unit *fragment = shaders->units[STAGE_FRAGMENT];
    for (const struct variable *input = fragment ? fragment->globals : NULL; input;
         input = input->next) {
        const struct variable *output = input->storage == STORAGE_IN && input->is_referenced
                                            ? find_unwritten(shaders, input)
                                            : NULL;
        if (output)
            note_at(shaders->units[STAGE_VERTEX], output->name,
                    "is read by the fragment shader, but the vertex shader never writes it, so its "
                    "value is undefined");
    }
}
