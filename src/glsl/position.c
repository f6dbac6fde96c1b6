// Finds out how the vertex shader computes gl_Position, for culling and the matrix convention.
#include "glsl/adapt.h"

#include <stdio.h>

enum {
    FACTOR_LIMIT = 4
};

enum value_kind {
    VALUE_OTHER,
    VALUE_NUMBER,    // a scalar that is followed only for what it gives a constructor
    VALUE_POSITION,  // a vector that derives from vertexPosition
    VALUE_TRANSFORM, // a matrix with the object's or the camera's among its factors
    VALUE_MATRIX,    // any other matrix
};

struct value {
    enum value_kind kind;
    // If the value is exactly known, these spell it. Both are empty otherwise. The scalars are "0",
    // "1", "xyzw" of vertexPosition, and "XYZW" of that in world space ("STUV" if it dropped z).
    char scalars[5];
    char factors[FACTOR_LIMIT + 1]; // as written: p(osition), M(odel), V(iew), P(roj), C(amera: PV)
    bool drops_z;                   // of the factor p
    bool forces_w;
    unsigned sides; // a bit for each enum convention on which the position has met a transform
    uint32_t line;  // of the first such meeting
};

// What is known of a variable.
struct tracked {
    struct value value;
    unsigned write_count;
};

struct tracker {
    const struct unit *unit;
    const tkr_alias *aliases;
    size_t alias_count;
    struct tracked *variables; // by `number`; gl_Position is last
    bool has_point_size;       // the shader may make points wider than one pixel
};

// NULL if the token names neither a variable nor gl_Position.
static struct tracked *find_tracked(const struct tracker *tracker, const struct token *token) {
    if (token_is(token, "gl_Position"))
        return &tracker->variables[tracker->unit->variable_count];
    return token->variable ? &tracker->variables[token->variable->number] : NULL;
}

// ---- Expressions, evaluated for what they do to the position

struct value_reader {
    const struct tracker *tracker;
    const struct token *at;
    const struct token *end;
    unsigned depth;
};

static const struct {
    const char *uniform;
    char factor;
} transforms[] = {
    {"gameObject.modelMatrix", 'M'},
    {"camera.viewMatrix", 'V'},
    {"camera.projMatrix", 'P'},
    {"camera.viewProjMatrix", 'C'},
};

// What is left to say of a value that has been changed in some unknown way.
static struct value forget_details(struct value value) {
    return (struct value){.kind = value.kind, .sides = value.sides, .line = value.line};
}

// A value made of both, in some unknown way.
static struct value mix(struct value a, struct value b) {
    const bool has_position = a.kind == VALUE_POSITION || b.kind == VALUE_POSITION;
    return (struct value){
        .kind = has_position ? VALUE_POSITION : VALUE_OTHER,
        .sides = a.sides | b.sides,
        .line = a.line ? a.line : b.line,
    };
}

static bool is_matrix(struct value value) {
    return value.kind == VALUE_TRANSFORM || value.kind == VALUE_MATRIX;
}

// The whole position, as a vec4, is the factor p. A world position keeps its factors when its w is
// replaced by 1. That holds for an affine model matrix, and no other is ever culled.
static struct value as_factor(struct value value) {
    if (tkr__is_listed(value.scalars, "xyzw xyz1 xy0w xy01")) {
        value.factors[0] = 'p';
        value.drops_z = value.scalars[2] == '0';
        value.forces_w = value.scalars[3] == '1';
    } else if (!value.factors[0] && tkr__is_listed(value.scalars, "XYZW XYZ1 STUV STU1")) {
        memcpy(value.factors, value.sides == 1U << CONVENTION_ROW_VECTORS ? "pM" : "Mp", 2);
        value.drops_z = value.scalars[0] == 'S';
        value.forces_w = value.scalars[3] == '1';
    }
    return value;
}

static struct value multiply(struct value left, struct value right, uint32_t line) {
    struct value product = mix(left, right);
    if (is_matrix(left) && is_matrix(right))
        product.kind = left.kind == VALUE_TRANSFORM ? VALUE_TRANSFORM : right.kind;
    const bool is_row = left.kind == VALUE_POSITION && right.kind == VALUE_TRANSFORM;
    if (is_row || (left.kind == VALUE_TRANSFORM && right.kind == VALUE_POSITION)) {
        product.sides |= 1U << (is_row ? CONVENTION_ROW_VECTORS : CONVENTION_COLUMN_VECTORS);
        product.line = product.line ? product.line : line;
    }

    left = as_factor(left);
    right = as_factor(right);
    const size_t left_count = strlen(left.factors);
    const size_t right_count = strlen(right.factors);
    if (left_count > 0 && right_count > 0 && left_count + right_count <= FACTOR_LIMIT) {
        memcpy(product.factors, left.factors, left_count);
        memcpy(product.factors + left_count, right.factors, right_count);
        product.drops_z = left.drops_z || right.drops_z;
        product.forces_w = left.forces_w || right.forces_w;
    }
    if (tkr__is_listed(product.factors, "Mp pM"))
        memcpy(product.scalars, product.drops_z ? "STUV" : "XYZW", 4);
    return product;
}

static struct value swizzle(struct value vector, const char *letters) {
    static const char names[] = "xyzwrgbastpq";
    const size_t count = strlen(letters);
    if (count > 4 || strspn(letters, names) != count || is_matrix(vector))
        return (struct value){0};
    if (tkr__is_listed(letters, "xyzw rgba stpq"))
        return vector;
    struct value result = forget_details(vector);
    if (count == 1)
        result.kind = VALUE_NUMBER;
    char picked[5] = "";
    for (size_t i = 0; i < count; i++)
        picked[i] = vector.scalars[(strchr(names, letters[i]) - names) % 4];
    if (strlen(picked) == count)
        memcpy(result.scalars, picked, sizeof picked);
    return result;
}

// Only 0 and 1 are of interest.
static struct value read_number(const struct token *token) {
    const double number = tkr__evaluate((struct token_span){token, token + 1}).value;
    return (struct value){VALUE_NUMBER, {number == 1 ? '1' : number == 0 ? '0' : '\0'}};
}

static struct value value_of_input(const struct tracker *tracker, const struct member_path *path) {
    const struct glsl_type *type = path->part->type;
    if (!type || path->part->dimensions > 0)
        return (struct value){0};
    char name[UNIFORM_NAME_CAPACITY];
    tkr__resolve_alias(name, path->name, tracker->aliases, tracker->alias_count);
    struct value value = {.kind = tkr__type_is_matrix(type) ? VALUE_MATRIX : VALUE_OTHER};
    if (path->part->storage == STORAGE_IN) {
        if (tkr__type_is_float_vector(type) && strcmp(name, "vertexPosition") == 0) {
            value.kind = VALUE_POSITION;
            memcpy(value.scalars, "xyzw", type->rows);
        }
        return value;
    }
    for (size_t i = 0; i < COUNT_OF(transforms) && value.kind == VALUE_MATRIX; i++) {
        if (strcmp(name, transforms[i].uniform) == 0) {
            value.kind = VALUE_TRANSFORM;
            value.factors[0] =
                type->columns == 4 && type->rows == 4 ? transforms[i].factor : (char)0;
        }
    }
    return value;
}

static struct value read_name(struct value_reader *reader) {
    const struct token *token = reader->at++;
    const struct variable *variable = token->variable;
    if (variable && (variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_IN)) {
        struct member_path path;
        if (!tkr__member_path(&path, token) || path.tokens.first != token)
            return (struct value){0};
        reader->at = path.tokens.end;
        return value_of_input(reader->tracker, &path);
    }
    const struct tracked *tracked = find_tracked(reader->tracker, token);
    return tracked ? tracked->value : (struct value){0};
}

static struct value read_expression(struct value_reader *reader);

static struct value value_of(const struct tracker *tracker, struct token_span span,
                             unsigned depth) {
    struct value_reader reader = {tracker, span.first, span.end, depth + 1};
    return reader.depth < NESTING_LIMIT ? read_expression(&reader) : (struct value){0};
}

static struct value read_call(struct value_reader *reader) {
    const struct token *name = reader->at;
    const struct token *opener = name + 1;
    reader->at = opener + token_extent(opener);

    struct value result = {0};
    struct value last = {0};
    char scalars[8] = "";
    size_t count = 0;
    for (const struct token *at = opener + 1; at < opener->partner; count++) {
        const struct token *end = tkr__expression_end(at);
        last = value_of(reader->tracker, (struct token_span){at, end}, reader->depth);
        result = mix(result, last);
        const size_t used = strlen(scalars);
        snprintf(scalars + used, sizeof scalars - used, "%s", last.scalars[0] ? last.scalars : "?");
        at = end + 1;
    }
    // Once a derived uniform is set by hand, its program is culled no more.
    if (token_is(name, UNLESS_SET) || (count == 1 && token_is(name, "mat4") && is_matrix(last)))
        return last;
    if (starts_with(name->atom->text, "mat") && tkr__type_by_name(name->atom->text))
        return (struct value){.kind = VALUE_MATRIX};
    if (!token_is_any(name, "vec2 vec3 vec4"))
        return result;
    if (count == 1 && token_is(name, "vec4") && last.kind == VALUE_POSITION)
        return last;

    const size_t size = (size_t)(name->atom->text[3] - '0');
    if (strpbrk(scalars, "xyzXYZSTU"))
        result.kind = VALUE_POSITION;
    if (strlen(scalars) >= size && !strchr(scalars, '?'))
        memcpy(result.scalars, scalars, size);
    return result;
}

static struct value read_primary(struct value_reader *reader) {
    const struct token *token = reader->at;
    if (token_is_name(token))
        return token_is(token + 1, "(") ? read_call(reader) : read_name(reader);
    reader->at += token_extent(token);
    if (token_is(token, "("))
        return value_of(reader->tracker, (struct token_span){token + 1, token->partner},
                        reader->depth);
    return token->atom->kind == ATOM_NUMBER ? read_number(token) : (struct value){0};
}

static struct value read_operand(struct value_reader *reader) {
    const struct token *first = reader->at;
    while (reader->at < reader->end && token_is_any(reader->at, "+ - ! ~ ++ --"))
        reader->at++;
    if (reader->at >= reader->end)
        return (struct value){0};
    const bool has_prefix = reader->at != first;
    struct value value = read_primary(reader);
    while (reader->at < reader->end && token_is_any(reader->at, ". [ ++ --")) {
        const bool is_swizzle = token_is(reader->at, ".") && token_is_name(reader->at + 1);
        value = is_swizzle ? swizzle(value, reader->at[1].atom->text) : (struct value){0};
        reader->at += is_swizzle ? 2 : token_extent(reader->at);
    }
    return has_prefix ? forget_details(value) : value;
}

static struct value read_product(struct value_reader *reader) {
    struct value value = read_operand(reader);
    while (reader->at < reader->end && token_is_any(reader->at, "* / %")) {
        const struct token *symbol = reader->at++;
        const struct value right = read_operand(reader);
        value = token_is(symbol, "*") ? multiply(value, right, symbol->line) : mix(value, right);
    }
    return value;
}

// All other operators bind less tightly, and none of them leaves a value exactly known.
static struct value read_expression(struct value_reader *reader) {
    struct value value = read_product(reader);
    while (reader->at < reader->end) {
        reader->at += token_extent(reader->at);
        value = mix(value, read_product(reader));
    }
    return value;
}

// ---- Assignments, followed in the order written

static const char assignments[] = "= += -= *= /= %= <<= >>= &= |= ^=";

static const char builtins_with_out_parameters[] =
    "modf frexp uaddCarry usubBorrow umulExtended imulExtended";

static bool may_be_out_argument(struct token_span access) {
    const struct token *opener = access.first->parent;
    if (!opener || !token_is_any(access.first - 1, "( ,") || !token_is_any(access.end, ") ,"))
        return false;
    return opener[-1].atom->has_out_parameter ||
           token_is_any(opener - 1, builtins_with_out_parameters);
}

static bool may_be_written(const struct token *name) {
    struct token_span access = {name, name + 1};
    while (tkr__access_next_member(&access))
        continue;
    return token_is_any(access.end, assignments) || token_is_any(access.end, "++ --") ||
           token_is_any(access.first - 1, "++ --") || may_be_out_argument(access);
}

static bool is_set_to_one(const struct token *name) {
    return token_is(name + 1, "=") && name[2].atom->kind == ATOM_NUMBER &&
           read_number(name + 2).scalars[0] == '1' && token_is(name + 3, ";");
}

static void count_writes(struct tracker *tracker) {
    for (const struct token *token = unit_first_token(tracker->unit); !token_is_end(token);
         token++) {
        tracker->has_point_size |= token_is(token, "gl_PointSize") && !is_set_to_one(token);
        struct tracked *tracked = find_tracked(tracker, token);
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
    struct tracked *tracked = find_tracked(tracker, name);
    const struct token *symbol = name + 1;
    const struct token *end = tkr__expression_end(symbol + 1);
    struct value value = value_of(tracker, (struct token_span){symbol + 1, end}, 0);
    if (token_is(symbol, "*="))
        value = multiply(tracked->value, value, symbol->line);
    else if (!token_is(symbol, "="))
        value = mix(tracked->value, value);

    const struct glsl_type *type = name->variable ? name->variable->type : NULL;
    if (type && tkr__type_is_matrix(type) && value.kind != VALUE_TRANSFORM)
        value = (struct value){.kind = VALUE_MATRIX};
    const bool is_only_value = tracked->write_count == 1 && token_is(symbol, "=") &&
                               always_runs(tracker->unit, name) && !may_have_returned;
    tracked->value = is_only_value ? value : forget_details(value);
    return end;
}

static void follow_assignments(const struct tracker *tracker) {
    const struct token *main_body = tracker->unit->main_body;
    bool may_have_returned = false;
    for (const struct token *token = unit_first_token(tracker->unit); !token_is_end(token);) {
        may_have_returned |=
            token > main_body && token < main_body->partner && token_is(token, "return");
        if (find_tracked(tracker, token) && token_is_any(token + 1, assignments))
            token = follow_assignment(tracker, token, may_have_returned);
        else
            token++;
    }
}

static const char *find_obstacle(const struct tracker *tracker, struct value position) {
    if (tracker->has_point_size)
        return "the shader sets gl_PointSize, and a wide point may show from outside the view";
    if (position.kind != VALUE_POSITION)
        return "gl_Position is not made from the attribute vertexPosition";
    if (!position.sides)
        return "the position is multiplied neither by gameObject.modelMatrix nor by a matrix of "
               "the camera";
    if (!position.factors[0])
        return "the position is more than the usual product of matrices";
    if (!strchr(position.factors, 'M'))
        return "the position is not multiplied by gameObject.modelMatrix";
    return "the position does not meet the model, view and projection matrices once each, in that "
           "order";
}

static struct position_use conclude(const struct tracker *tracker) {
    const struct value position = tracker->variables[tracker->unit->variable_count].value;
    struct position_use use = {.obstacle = find_obstacle(tracker, position)};
    if (position.sides == 1U << CONVENTION_ROW_VECTORS)
        use.convention = CONVENTION_ROW_VECTORS;
    else if (position.sides == 1U << CONVENTION_COLUMN_VECTORS)
        use.convention = CONVENTION_COLUMN_VECTORS;
    else
        return use;
    const struct origin origin = unit_origin(tracker->unit, position.line);
    use.file = origin.source->path;
    use.line = (int)origin.stated_line;

    // A wide point shows although its centre is out of view.
    use.is_cullable =
        tkr__is_listed(position.factors, "CMp PVMp pMC pMVP") && !tracker->has_point_size;
    if (use.is_cullable) {
        use.obstacle = NULL;
        use.uses_view_and_proj = strchr(position.factors, 'V') != NULL;
        use.drops_z = position.drops_z;
        use.forces_w = position.forces_w;
    }
    return use;
}

struct position_use tkr__shaders_position_use(const struct shaders *shaders,
                                              const tkr_alias *aliases, size_t alias_count) {
    const struct unit *unit = shaders->units[STAGE_VERTEX];
    if (shaders->failed || unit->is_uncertain || !unit->main_body)
        return (struct position_use){0};
    struct tracker tracker = {
        .unit = unit,
        .aliases = aliases,
        .alias_count = alias_count,
        .variables = tkr__allocate(unit->variable_count + 1, sizeof(struct tracked)),
    };
    if (!tracker.variables)
        return (struct position_use){0};
    count_writes(&tracker);
    follow_assignments(&tracker);
    const struct position_use use = conclude(&tracker);
    tkr__free(tracker.variables);
    return use;
}
