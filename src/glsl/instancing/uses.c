// Copies a shader's code, and replaces each expression that names a field by one that reads it.
#include "glsl/instancing/rewrite.h"

#include <stdio.h>

enum {
    OUTPUT_SIZE_LIMIT = 4 * SHADER_SIZE_LIMIT,
    STEP_LIMIT = 32,       // members and indices in one expression
    INDEX_DEPTH_LIMIT = 8, // of "a[b[c[i]]]"
};

struct rewriter {
    struct rewrite *rewrite;
    const struct unit *unit;
    struct text *code;
    unsigned depth; // how many indices the token at hand is within
};

// One step from a uniform towards a part of it: a name, or an index.
struct access_step {
    const char *name;            // NULL for an index
    const struct token *bracket; // that opens an index which is a variable; NULL for a constant
    uint32_t index;              // if it is a constant
    uint32_t length;             // of the array that it indexes
};

// An expression such as "lights[i].ramp[2]", as far as it has been followed.
struct uniform_access {
    struct access_step steps[STEP_LIMIT];
    size_t count;
    const struct variable *part; // the uniform or member that was named last
    unsigned dimension;          // how many of its dimensions have an index
};

static const char declared_differently[] = "the stages declare a uniform differently";

static bool is_stopped(const struct rewriter *writer) {
    if (writer->code->length > OUTPUT_SIZE_LIMIT)
        note_obstacle(writer->rewrite, "the rewritten shader would be too large");
    return writer->rewrite->obstacle || writer->code->failed;
}

static void write_tokens(struct rewriter *writer, struct token_span span);

// ---- Following an expression

static bool add_step(struct rewriter *writer, struct uniform_access *access,
                     struct access_step step) {
    if (access->count == STEP_LIMIT || writer->depth >= INDEX_DEPTH_LIMIT) {
        note_obstacle(writer->rewrite, "an expression has too many members and indices");
        return false;
    }
    access->steps[access->count++] = step;
    return true;
}

static bool add_member(struct rewriter *writer, struct uniform_access *access,
                       const struct variable *member) {
    access->part = member;
    access->dimension = 0;
    return add_step(writer, access, (struct access_step){.name = variable_name(member)});
}

static bool add_index(struct rewriter *writer, struct uniform_access *access,
                      const struct token *bracket, uint32_t index) {
    const uint32_t length = access->part->lengths[access->dimension++];
    return add_step(writer, access, (struct access_step){NULL, bracket, index, length});
}

static bool add_written_index(struct rewriter *writer, struct uniform_access *access,
                              const struct token *bracket) {
    const struct constant index = tkr__evaluate((struct token_span){bracket + 1, bracket->partner});
    const bool is_constant = index.is_known && index.value >= 0 &&
                             index.value < access->part->lengths[access->dimension];
    return is_constant ? add_index(writer, access, NULL, (uint32_t)index.value)
                       : add_index(writer, access, bracket, 0);
}

static bool is_array(const struct uniform_access *access) {
    return access->dimension < access->part->dimensions;
}

// Extends both the access and its tokens by one member or index. False if none comes next.
static bool follow(struct rewriter *writer, struct uniform_access *access,
                   struct token_span *tokens) {
    tkr__access_unwrap(tokens);
    const struct token *next = tokens->end;
    if (is_array(access) && token_is(next, "[")) {
        tokens->end += token_extent(next);
        return add_written_index(writer, access, next);
    }
    const bool has_member = !is_array(access) && access->part->record && token_is(next, ".");
    const struct variable *member =
        has_member ? record_member(access->part->record, next[1].atom) : NULL;
    tokens->end += member ? 2 : 0;
    return member && add_member(writer, access, member);
}

static struct series *find_series(const struct rewriter *writer,
                                  const struct uniform_access *access) {
    char name[UNIFORM_NAME_CAPACITY];
    size_t length = 0;
    for (size_t i = 0; i < access->count && length < sizeof name; i++)
        if (access->steps[i].name)
            length += (size_t)snprintf(name + length, sizeof name - length, "%s%s", i ? "." : "",
                                       access->steps[i].name);
    return length > 0 && length < sizeof name ? tkr__rewrite_series(writer->rewrite, name) : NULL;
}

// ---- What stands for a number, a vector or a matrix

static void write_index(struct rewriter *writer, const struct token *bracket) {
    writer->depth++;
    write_tokens(writer, (struct token_span){bracket + 1, bracket->partner});
    writer->depth--;
}

// For a part that stays a uniform.
static void write_as_uniform(struct rewriter *writer, const struct uniform_access *access) {
    for (const struct access_step *step = access->steps; step < access->steps + access->count;
         step++) {
        if (step->name) {
            tkr__text_format(writer->code, "%s%s", step > access->steps ? "." : "", step->name);
        } else if (step->bracket) {
            tkr__text_append(writer->code, "[");
            write_index(writer, step->bracket);
            tkr__text_append(writer->code, "]");
        } else {
            tkr__text_format(writer->code, "[%u]", (unsigned)step->index);
        }
    }
}

// Where an access lands, if the elements of all candidates in its series are counted in turn.
struct series_element {
    uint64_t index;         // with each index that is a variable taken as 0
    uint64_t count;         // in the whole series
    bool chooses_candidate; // a variable does, and not only an element within a candidate
};

static struct series_element find_element(const struct uniform_access *access) {
    struct series_element element = {.count = 1};
    for (size_t i = 0; i < access->count; i++) {
        const struct access_step *step = &access->steps[i];
        if (step->name)
            continue;
        // It stops growing at a count that no record has room for.
        element.count = element.count > UINT32_MAX ? element.count : element.count * step->length;
        element.index = element.index * step->length + step->index;
        element.chooses_candidate |= step->bracket && i + 1 < access->count;
    }
    return element;
}

static void note_read(struct rewriter *writer, struct field_candidate *field,
                      const struct variable *part) {
    const uint32_t length = part->dimensions ? part->lengths[part->dimensions - 1] : 1;
    field->is_field = true;
    field->declarations[writer->unit->stage] = part;
    if (part->type != field->uniform->type || length != field->uniform->length ||
        (part->dimensions > 0) != field->uniform->is_array)
        note_obstacle(writer->rewrite, declared_differently);
}

static void write_fetch(struct rewriter *writer, const struct uniform_access *access,
                        const struct field_candidate *field, struct series_element element) {
    const size_t words = tkr__type_words(field->uniform->type);
    tkr__rewrite_open_fetch(writer->rewrite, field,
                            (size_t)(element.index % field->uniform->length) * words, writer->code);
    size_t stride = (size_t)element.count * words;
    for (const struct access_step *step = access->steps; step < access->steps + access->count;
         step++) {
        stride /= step->name ? 1 : step->length;
        if (!step->bracket)
            continue;
        tkr__text_format(writer->code, " + %zu * %sIndex(int((", stride, writer->rewrite->prefix);
        write_index(writer, step->bracket);
        tkr__text_format(writer->code, ")), %u)", (unsigned)step->length - 1);
    }
    tkr__text_append(writer->code, ")");
}

// The function that turns what the record holds into what the shader expects, or "".
static const char *find_conversion(struct rewriter *writer, const struct glsl_type *type) {
    if (type->scalar == SCALAR_BOOL)
        return type->name;
    if (!writer->rewrite->request->row_vectors || !tkr__type_is_matrix(type) ||
        type->columns != type->rows)
        return "";
    const struct atom *atom = tkr__atom_find(&writer->unit->dictionary, "transpose");
    if (atom && (atom->is_function || atom->meaning || atom->is_ever_local))
        note_obstacle(writer->rewrite, "the shader has a \"transpose\" of its own");
    return "transpose";
}

static void write_value(struct rewriter *writer, const struct uniform_access *access,
                        struct series *series) {
    const struct series_element element = find_element(access);
    struct field_candidate *first =
        series->count ? &writer->rewrite->candidates.items[series->first] : NULL;
    if (!first || element.count == 0 ||
        element.count != (uint64_t)series->count * first->uniform->length) {
        note_obstacle(writer->rewrite,
                      element.count ? declared_differently : "the length of an array is not known");
        return;
    }
    series->is_indexed |= element.chooses_candidate;
    for (size_t i = 0; element.chooses_candidate && i < series->count; i++)
        note_read(writer, first + i, access->part);
    struct field_candidate *field = first + element.index / first->uniform->length;
    if (!field->is_field) {
        write_as_uniform(writer, access);
        return;
    }
    note_read(writer, field, access->part);
    if (writer->rewrite->obstacle)
        return;
    tkr__text_format(writer->code, "%s(", find_conversion(writer, field->uniform->type));
    if (field->uniform->is_array || element.chooses_candidate)
        write_fetch(writer, access, field, element);
    else
        tkr__rewrite_field(writer->rewrite, field, writer->unit->stage, writer->code);
    tkr__text_append(writer->code, ")");
}

// ---- What stands for a whole array or struct: a constructor

static void write_part(struct rewriter *writer, const struct uniform_access *access);

// A constructor repeats the indices for each of its arguments.
static bool has_side_effects(const struct uniform_access *access) {
    for (size_t i = 0; i < access->count; i++) {
        const struct token *bracket = access->steps[i].bracket;
        for (const struct token *token = bracket; token && token < bracket->partner; token++)
            if (token->atom->is_function ||
                token_is_any(token, "++ -- = += -= *= /= %= <<= >>= &= |= ^="))
                return true;
    }
    return false;
}

static void open_constructor(struct rewriter *writer, const struct uniform_access *access) {
    const struct variable *part = access->part;
    const struct atom *struct_name = part->record ? part->record->name : NULL;
    if (part->record ? !struct_name || struct_name->is_ever_local : !part->type)
        note_obstacle(writer->rewrite, "a struct is used whole, and its type has no usable name");
    else if (has_side_effects(access))
        note_obstacle(writer->rewrite, "a struct is used whole, and its index has side effects");
    else
        tkr__text_append(writer->code, struct_name ? struct_name->text : part->type->name);
    for (unsigned i = access->dimension; i < part->dimensions; i++)
        tkr__text_format(writer->code, "[%u]", (unsigned)part->lengths[i]);
    tkr__text_append(writer->code, "(");
}

static void write_elements(struct rewriter *writer, const struct uniform_access *access) {
    const uint32_t length = access->part->lengths[access->dimension];
    if (length == 0)
        note_obstacle(writer->rewrite, "the length of an array is not known");
    for (uint32_t i = 0; i < length && !is_stopped(writer); i++) {
        struct uniform_access element = *access;
        if (add_index(writer, &element, NULL, i))
            write_part(writer, &element);
        tkr__text_append(writer->code, i + 1 < length ? ", " : "");
    }
}

static bool holds_sampler(const struct variable *variable) {
    for (const struct variable *member = variable->record ? variable->record->members : NULL;
         member; member = member->next)
        if (holds_sampler(member))
            return true;
    return variable->type && tkr__type_is_sampler(variable->type);
}

static void write_members(struct rewriter *writer, const struct uniform_access *access) {
    if (holds_sampler(access->part))
        note_obstacle(writer->rewrite, "a struct with a sampler in it is used whole");
    for (const struct variable *member = access->part->record->members;
         member && !is_stopped(writer); member = member->next) {
        struct uniform_access inner = *access;
        if (add_member(writer, &inner, member))
            write_part(writer, &inner);
        tkr__text_append(writer->code, member->next ? ", " : "");
    }
}

static void write_part(struct rewriter *writer, const struct uniform_access *access) {
    struct series *series = find_series(writer, access);
    if (!series) {
        write_as_uniform(writer, access);
    } else if (!is_array(access) && !access->part->record) {
        write_value(writer, access, series);
    } else {
        open_constructor(writer, access);
        (is_array(access) ? write_elements : write_members)(writer, access);
        tkr__text_append(writer->code, ")");
    }
}

// ---- The shader's own code

static bool asks_for_length(const struct uniform_access *access, const struct token *next) {
    return is_array(access) && access->part->lengths[access->dimension] > 0 &&
           token_is(next, ".") && token_is(next + 1, "length") && token_is(next + 2, "(");
}

// If the token starts a use of a field, writes what stands for it and returns the token after.
static const struct token *replace_use(struct rewriter *writer, const struct token *token) {
    const struct variable *variable = token_use(token);
    if (!variable || variable->storage != STORAGE_UNIFORM || variable->block ||
        !tkr__rewrite_series(writer->rewrite, token->atom->text))
        return NULL;
    struct uniform_access access = {0};
    struct token_span tokens = {token, token + 1};
    for (bool goes_on = add_member(writer, &access, variable); goes_on;)
        goes_on = follow(writer, &access, &tokens);
    if (writer->rewrite->obstacle || !find_series(writer, &access))
        return NULL;
    if (asks_for_length(&access, tokens.end)) {
        tkr__text_format(writer->code, "(%u)", (unsigned)access.part->lengths[access.dimension]);
        tokens.end += 2 + token_extent(tokens.end + 2);
    } else {
        write_part(writer, &access);
    }
    // In "(gameObject).tint", the opening parenthesis has been written already.
    for (const struct token *opener = tokens.first; opener < token; opener++)
        tkr__text_append(writer->code, ")");
    return tokens.end;
}

static void write_token(struct rewriter *writer, const struct token *token) {
    // A plain 0 would be a constant expression, which makes errors of "1 / gl_InstanceID".
    if (token_is_any(token, "gl_InstanceID gl_InstanceIDARB"))
        tkr__text_format(writer->code, "(%s * 0)", token->atom->text);
    else
        tkr__text_append(writer->code, token->atom->text);
    if (token == writer->unit->main_body && writer->unit->stage == STAGE_VERTEX)
        tkr__rewrite_varyings(writer->rewrite, writer->code);
}

static void write_tokens(struct rewriter *writer, struct token_span span) {
    for (const struct token *token = span.first; token < span.end && !is_stopped(writer);) {
        const bool is_member = token_is(token - 1, ".") && token_is_name(token);
        if (!is_member)
            tkr__text_append(writer->code, token->line == token[-1].line ? " " : "\n");
        const struct token *next = replace_use(writer, token);
        if (!next)
            write_token(writer, token);
        token = next ? next : token + 1;
    }
}

void tkr__rewrite_code(struct rewrite *rewrite, enum stage stage, struct text *code) {
    const struct unit *unit = rewrite->shaders->units[stage];
    struct rewriter writer = {rewrite, unit, code};
    const struct token *end = &unit->tokens.items[unit->tokens.count - 1];
    write_tokens(&writer, (struct token_span){unit_first_token(unit), end});
}
