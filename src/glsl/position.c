// Follows the vertex shader's assignments, in the order written, to gl_Position.
#include "glsl/position.h"

#include "glsl/access.h"

static const char assignments[] = "= += -= *= /= %= <<= >>= &= |= ^=";

static const char builtins_with_out_parameters[] =
    "modf frexp uaddCarry usubBorrow umulExtended imulExtended";

struct tracked *tkr__tracked(const struct tracker *tracker, const struct token *token) {
    if (token_is(token, "gl_Position"))
        return &tracker->variables[tracker->unit->variable_count];
    return token->variable ? &tracker->variables[token->variable->number] : NULL;
}

static bool may_be_out_argument(struct token_span access) {
    const struct token *opener = access.first->parent;
    if (!opener || !token_is_any(access.first - 1, "( ,") || !token_is_any(access.end, ") ,"))
        return false;
    return opener[-1].word->has_out_parameter ||
           token_is_any(opener - 1, builtins_with_out_parameters);
}

static bool may_be_written(const struct token *name) {
    struct token_span access = {name, name + 1};
    while (tkr__access_next_member(&access))
        continue;
    return token_is_any(access.end, assignments) || token_is_any(access.end, "++ --") ||
           token_is_any(access.first - 1, "++ --") || may_be_out_argument(access);
}

static void count_writes(const struct tracker *tracker) {
    for (const struct token *token = unit_first_token(tracker->unit); !token_is_end(token);
         token++) {
        struct tracked *tracked = tkr__tracked(tracker, token);
        if (tracked && may_be_written(token))
            tracked->write_count++;
    }
}

// Whether the assignment to `name` runs exactly once, unless main has returned.
static bool always_runs(const struct unit *unit, const struct token *name) {
    const bool is_declaration = token_declares(name);
    if (name->parent != unit->main_body)
        return !name->parent && is_declaration;
    return is_declaration || token_is_any(name - 1, "; { }");
}

// Returns the end of the assignment that starts at `name`.
static const struct token *follow_assignment(const struct tracker *tracker,
                                             const struct token *name, bool may_have_returned) {
    struct tracked *tracked = tkr__tracked(tracker, name);
    const struct token *symbol = name + 1;
    const struct token *end = tkr__expression_end(symbol + 1);
    struct value value = tkr__value_of(tracker, (struct token_span){symbol + 1, end});
    if (token_is(symbol, "*="))
        value = tkr__value_multiply(tracked->value, value, symbol->line);
    else if (!token_is(symbol, "="))
        value = tkr__value_mix(tracked->value, value);

    const struct glsl_type *type = name->variable ? name->variable->type : NULL;
    if (type && tkr__type_is_matrix(type) && value.kind != VALUE_TRANSFORM)
        value = (struct value){.kind = VALUE_MATRIX};
    const bool is_only_value = tracked->write_count == 1 && token_is(symbol, "=") &&
                               always_runs(tracker->unit, name) && !may_have_returned;
    tracked->value = is_only_value ? value : tkr__value_blur(value);
    return end;
}

static void follow_assignments(const struct tracker *tracker) {
    const struct token *main_body = tracker->unit->main_body;
    bool may_have_returned = false;
    for (const struct token *token = unit_first_token(tracker->unit); !token_is_end(token);) {
        may_have_returned |=
            token > main_body && token < main_body->partner && token_is(token, "return");
        if (tkr__tracked(tracker, token) && token_is_any(token + 1, assignments))
            token = follow_assignment(tracker, token, may_have_returned);
        else
            token++;
    }
}

static bool mentions(const struct unit *unit, const char *name) {
    for (const struct token *token = unit_first_token(unit); !token_is_end(token); token++)
        if (token_is(token, name))
            return true;
    return false;
}

static struct position_use conclude(const struct unit *unit, struct value position) {
    struct position_use use = {0};
    if (position.sides == 1U << CONVENTION_ROW_VECTORS)
        use.convention = CONVENTION_ROW_VECTORS;
    else if (position.sides == 1U << CONVENTION_COLUMN_VECTORS)
        use.convention = CONVENTION_COLUMN_VECTORS;
    else
        return use;
    const struct origin origin = unit_origin(unit, position.line);
    use.file = origin.source->path;
    use.line = (int)origin.stated_line;

    // A wide point shows although its centre is out of view.
    use.is_cullable =
        tkr__is_listed(position.factors, "CMp PVMp pMC pMVP") && !mentions(unit, "gl_PointSize");
    if (use.is_cullable) {
        use.uses_view_and_proj = strchr(position.factors, 'V') != NULL;
        use.drops_z = position.drops_z;
        use.forces_w = position.forces_w;
    }
    return use;
}

struct position_use tkr__shaders_position_use(const struct shaders *shaders,
                                              const struct alias *aliases, size_t alias_count) {
    const struct unit *unit = shaders->units[STAGE_VERTEX];
    if (shaders->failed || unit->is_doubtful || !unit->main_body)
        return (struct position_use){0};
    const struct tracker tracker = {
        .unit = unit,
        .aliases = aliases,
        .alias_count = alias_count,
        .variables = tkr__allocate(unit->variable_count + 1, sizeof(struct tracked)),
    };
    if (!tracker.variables)
        return (struct position_use){0};
    count_writes(&tracker);
    follow_assignments(&tracker);
    const struct position_use use = conclude(unit, tracker.variables[unit->variable_count].value);
    tkr__free(tracker.variables);
    return use;
}
