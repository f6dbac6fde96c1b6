// Expressions, evaluated for what they do to the vertex position.
#include "glsl/access.h"
#include "glsl/position.h"

#include <stdio.h>

struct reader {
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

struct value tkr__value_blur(struct value value) {
    return (struct value){.kind = value.kind, .sides = value.sides, .line = value.line};
}

struct value tkr__value_mix(struct value a, struct value b) {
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

// The whole position, as a vec4, is the factor p.
static struct value as_factor(struct value value) {
    if (tkr__is_listed(value.components, "xyzw xyz1 xy0w xy01")) {
        value.factors[0] = 'p';
        value.drops_z = value.components[2] == '0';
        value.forces_w = value.components[3] == '1';
    }
    return value;
}

struct value tkr__value_multiply(struct value left, struct value right, uint32_t line) {
    struct value product = tkr__value_mix(left, right);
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
    return product;
}

static struct value swizzle(struct value vector, const char *letters) {
    static const char names[] = "xyzwrgbastpq";
    const size_t count = strlen(letters);
    if (count > 4 || strspn(letters, names) != count || is_matrix(vector))
        return (struct value){0};
    if (tkr__is_listed(letters, "xyzw rgba stpq"))
        return vector;
    struct value result = tkr__value_blur(vector);
    if (count == 1)
        result.kind = VALUE_NUMBER;
    char picked[5] = "";
    for (size_t i = 0; i < count; i++)
        picked[i] = vector.components[(strchr(names, letters[i]) - names) % 4];
    if (strlen(picked) == count)
        memcpy(result.components, picked, sizeof picked);
    return result;
}

// Knows 0 and 1, as they are usually written.
static struct value read_number(const char *text) {
    struct value number = {.kind = VALUE_NUMBER};
    const char *rest = text + (text[0] == '0' || text[0] == '1');
    if (*rest == '.')
        rest += 1 + strspn(rest + 1, "0");
    if (!*rest || tkr__is_listed(rest, "f F"))
        number.components[0] = text[0] == '1' ? '1' : '0';
    return number;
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
            memcpy(value.components, "xyzw", type->rows);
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

static struct value read_name(struct reader *reader) {
    const struct token *token = reader->at++;
    const struct variable *variable = token->variable;
    if (variable && (variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_IN)) {
        struct member_path path;
        if (!tkr__member_path(&path, token) || path.tokens.first != token)
            return (struct value){0};
        reader->at = path.tokens.end;
        return value_of_input(reader->tracker, &path);
    }
    const struct tracked *tracked = tkr__tracked(reader->tracker, token);
    return tracked ? tracked->value : (struct value){0};
}

static struct value read_expression(struct reader *reader);

static struct value read_inner(const struct reader *outer, const struct token *first,
                               const struct token *end) {
    struct reader reader = {outer->tracker, first, end, outer->depth + 1};
    return reader.depth < NESTING_LIMIT ? read_expression(&reader) : (struct value){0};
}

static struct value read_call(struct reader *reader) {
    const struct token *name = reader->at;
    const struct token *opener = name + 1;
    reader->at = opener + token_extent(opener);

    struct value result = {0};
    struct value last = {0};
    char components[8] = "";
    size_t count = 0;
    for (const struct token *at = opener + 1; at < opener->partner; count++) {
        const struct token *end = tkr__expression_end(at);
        last = read_inner(reader, at, end);
        result = tkr__value_mix(result, last);
        const size_t used = strlen(components);
        snprintf(components + used, sizeof components - used, "%s",
                 last.components[0] ? last.components : "?");
        at = end + 1;
    }
    if (count == 1 && token_is(name, "mat4") && is_matrix(last))
        return last;
    if (starts_with(name->word->text, "mat") && tkr__type_by_name(name->word->text))
        return (struct value){.kind = VALUE_MATRIX};
    if (!token_is_any(name, "vec2 vec3 vec4"))
        return result;
    if (count == 1 && token_is(name, "vec4") && last.kind == VALUE_POSITION)
        return last;

    const size_t size = (size_t)(name->word->text[3] - '0');
    if (strpbrk(components, "xyz"))
        result.kind = VALUE_POSITION;
    if (strlen(components) >= size && !strchr(components, '?'))
        memcpy(result.components, components, size);
    return result;
}

static struct value read_primary(struct reader *reader) {
    const struct token *token = reader->at;
    if (token_is_name(token))
        return token_is(token + 1, "(") ? read_call(reader) : read_name(reader);
    reader->at += token_extent(token);
    if (token_is(token, "("))
        return read_inner(reader, token + 1, token->partner);
    return token->word->kind == WORD_NUMBER ? read_number(token->word->text) : (struct value){0};
}

static struct value read_operand(struct reader *reader) {
    const struct token *first = reader->at;
    while (reader->at < reader->end && token_is_any(reader->at, "+ - ! ~ ++ --"))
        reader->at++;
    if (reader->at >= reader->end)
        return (struct value){0};
    const bool has_prefix = reader->at != first;
    struct value value = read_primary(reader);
    while (reader->at < reader->end && token_is_any(reader->at, ". [ ++ --")) {
        const bool is_swizzle = token_is(reader->at, ".") && token_is_name(reader->at + 1);
        value = is_swizzle ? swizzle(value, reader->at[1].word->text) : (struct value){0};
        reader->at += is_swizzle ? 2 : token_extent(reader->at);
    }
    return has_prefix ? tkr__value_blur(value) : value;
}

static struct value read_product(struct reader *reader) {
    struct value value = read_operand(reader);
    while (reader->at < reader->end && token_is_any(reader->at, "* / %")) {
        const struct token *symbol = reader->at++;
        const struct value right = read_operand(reader);
        value = token_is(symbol, "*") ? tkr__value_multiply(value, right, symbol->line)
                                      : tkr__value_mix(value, right);
    }
    return value;
}

// All other operators bind less tightly, and none of them leaves a value exactly known.
static struct value read_expression(struct reader *reader) {
    struct value value = read_product(reader);
    while (reader->at < reader->end) {
        reader->at += token_extent(reader->at);
        value = tkr__value_mix(value, read_product(reader));
    }
    return value;
}

struct value tkr__value_of(const struct tracker *tracker, struct token_span expression) {
    const struct reader reader = {tracker};
    return read_inner(&reader, expression.first, expression.end);
}
