// Writes the instanced shaders out from the tokens of the plain ones.
#include "glsl/access.h"
#include "glsl/instancing.h"

#include <stdio.h>

enum {
    OUTPUT_SIZE_LIMIT = 4 * SHADER_SIZE_LIMIT
};

struct writer {
    struct rewrite *rewrite;
    const struct unit *unit;
    struct text code;
    bool *is_ever_local; // by word number: a function declares something of this name
};

// ---- What stands for a member

// Attributes and varyings cannot be bools, so those travel as ints.
static const char *carrier_type(const struct glsl_type *type) {
    static const char *const ints[] = {"int", "ivec2", "ivec3", "ivec4"};
    return type->scalar == SCALAR_BOOL ? ints[type->rows - 1] : type->name;
}

static bool needs_transposing(const struct rewrite *rewrite, const struct glsl_type *type) {
    return rewrite->request->row_vectors && tkr__type_is_matrix(type) &&
           type->columns == type->rows;
}

static void write_field(struct writer *writer, struct field *field, const struct variable *member) {
    const enum stage stage = writer->unit->stage;
    const struct glsl_type *type = field->uniform->type;
    const char *name = stage == STAGE_VERTEX ? field->attribute : field->varying;
    field->declarations[stage] = member;
    if (member->type != type || member->dimensions > 0)
        note_obstacle(writer->rewrite, "the stages declare gameObject differently");

    if (type->scalar == SCALAR_BOOL) {
        tkr__text_format(&writer->code, "%s(%s)", type->name, name);
    } else if (needs_transposing(writer->rewrite, type)) {
        const struct word *word = tkr__word_find(&writer->unit->dictionary, "transpose");
        if (word && (word->is_function || word->meaning || writer->is_ever_local[word->number]))
            note_obstacle(writer->rewrite, "the shader has a \"transpose\" of its own");
        tkr__text_format(&writer->code, "transpose(%s)", name);
    } else {
        tkr__text_append(&writer->code, name);
    }
}

static struct field *field_within(struct rewrite *rewrite, const char *path) {
    for (size_t i = 0; i < rewrite->field_count; i++)
        if (path_is_within(rewrite->fields[i].uniform->name, path))
            return &rewrite->fields[i];
    return NULL;
}

// Writes a member, or builds a struct from its members. `path` is its name, with room to grow.
static void write_part(struct writer *writer, const struct variable *part, char *path) {
    struct field *field = field_within(writer->rewrite, path);
    const struct word *type_name = part->record ? part->record->name : NULL;
    if (!field) {
        note_obstacle(writer->rewrite, "a struct that is only partly gameObject's is used whole");
    } else if (!part->record) {
        write_field(writer, field, part);
    } else if (!type_name || writer->is_ever_local[type_name->number]) {
        note_obstacle(writer->rewrite, "gameObject is used whole, and its type has no usable name");
    } else {
        const size_t length = strlen(path);
        tkr__text_format(&writer->code, "%s(", type_name->text);
        for (const struct variable *member = part->record->members;
             member && !writer->rewrite->obstacle; member = member->next) {
            snprintf(path + length, UNIFORM_NAME_CAPACITY - length, ".%s", variable_name(member));
            write_part(writer, member, path);
            tkr__text_append(&writer->code, member->next ? ", " : ")");
        }
    }
}

// If the token starts a use of gameObject, writes what stands for it and returns the token after.
static const struct token *replace_use(struct writer *writer, const struct token *token) {
    const struct variable *variable = token_use(token);
    struct member_path path;
    if (!variable || variable->storage != STORAGE_UNIFORM || variable->block ||
        !tkr__member_path(&path, token) || !field_within(writer->rewrite, path.name))
        return NULL;
    write_part(writer, path.part, path.name);
    // In "(gameObject).tint", the opening parenthesis has been written already.
    for (const struct token *opener = path.tokens.first; opener < token; opener++)
        tkr__text_append(&writer->code, ")");
    return path.tokens.end;
}

// ---- The shader's own code

static void write_varying_assignments(struct writer *writer) {
    for (size_t i = 0; i < writer->rewrite->field_count; i++) {
        const struct field *field = &writer->rewrite->fields[i];
        if (field->declarations[STAGE_FRAGMENT])
            tkr__text_format(&writer->code, " %s = %s;", field->varying, field->attribute);
    }
}

static void write_token(struct writer *writer, const struct token *token) {
    // A plain 0 would be a constant expression, which makes errors of "1 / gl_InstanceID".
    if (token_is_any(token, "gl_InstanceID gl_InstanceIDARB"))
        tkr__text_format(&writer->code, "(%s * 0)", token->word->text);
    else
        tkr__text_append(&writer->code, token->word->text);
    if (token == writer->unit->main_body && writer->unit->stage == STAGE_VERTEX)
        write_varying_assignments(writer);
}

static void write_code(struct writer *writer) {
    const struct token *token = unit_first_token(writer->unit);
    while (!token_is_end(token) && !writer->rewrite->obstacle && !writer->code.failed) {
        const bool is_member = token_is(token - 1, ".") && token_is_name(token);
        if (!is_member)
            tkr__text_append(&writer->code, token->line == token[-1].line ? " " : "\n");
        const struct token *next = replace_use(writer, token);
        if (!next)
            write_token(writer, token);
        token = next ? next : token + 1;
        if (writer->code.length > OUTPUT_SIZE_LIMIT)
            note_obstacle(writer->rewrite, "the rewritten shader would be too large");
    }
}

static void note_local_names(struct writer *writer) {
    for (const struct token *token = unit_first_token(writer->unit); !token_is_end(token); token++)
        if (token_declares(token) && token->variable->is_local)
            writer->is_ever_local[token->word->number] = true;
}

// ---- What comes before it

// The directives are kept for the sake of #extension and #pragma, and the conditions around them.
// The code's macros are already expanded, and must not be expanded again.
static void write_directives(struct text *text, const struct unit *unit, const char *original) {
    while (*original) {
        const size_t length = strcspn(original, "\n");
        if (*skip_spaces(original) == '#')
            tkr__text_format(text, "%.*s\n", (int)length, original);
        original += length + (original[length] == '\n');
    }
    for (const struct word *word = unit->dictionary.words; word; word = word->hh.next)
        if (word->was_defined)
            tkr__text_format(text, "#undef %s\n", word->text);
}

// The stage computes with the precision that it declared for the uniform.
static void write_declaration(struct text *text, const char *qualifiers, const struct field *field,
                              enum stage stage, const char *name) {
    const struct variable *member = field->declarations[stage];
    const char *precision = member && member->precision ? member->precision : "highp";
    tkr__text_format(text, "%s %s %s %s;\n", qualifiers, precision,
                     carrier_type(field->uniform->type), name);
}

static void write_declarations(struct text *text, const struct rewrite *rewrite, enum stage stage) {
    for (size_t i = 0; i < rewrite->field_count; i++) {
        const struct field *field = &rewrite->fields[i];
        if (stage == STAGE_VERTEX)
            write_declaration(text, "in", field, STAGE_VERTEX, field->attribute);
        if (field->declarations[STAGE_FRAGMENT])
            write_declaration(text, stage == STAGE_VERTEX ? "flat out" : "flat in", field,
                              STAGE_FRAGMENT, field->varying);
    }
}

static char *rewrite_stage(struct rewrite *rewrite, enum stage stage) {
    const struct unit *unit = rewrite->shaders->units[stage];
    struct writer writer = {
        .rewrite = rewrite,
        .unit = unit,
        .is_ever_local = tkr__allocate(HASH_COUNT(unit->dictionary.words), sizeof(bool)),
    };
    if (!writer.is_ever_local)
        return NULL;
    note_local_names(&writer);
    write_code(&writer);

    struct text text = {.failed = writer.code.failed};
    write_directives(&text, unit, rewrite->shaders->texts[stage]);
    write_declarations(&text, rewrite, stage);
    tkr__text_format(&text, "%s\n", tkr__text_view(&writer.code));
    tkr__text_free(&writer.code);
    tkr__free(writer.is_ever_local);
    return tkr__text_take(&text);
}

bool tkr__rewrite_shaders(struct rewrite *rewrite, char *texts[STAGE_COUNT]) {
    // The fragment stage comes first: the vertex stage must know what to pass on to it.
    texts[STAGE_FRAGMENT] = rewrite_stage(rewrite, STAGE_FRAGMENT);
    texts[STAGE_VERTEX] = texts[STAGE_FRAGMENT] ? rewrite_stage(rewrite, STAGE_VERTEX) : NULL;
    return texts[STAGE_VERTEX] != NULL;
}
