// Rewrites a pair of shaders for instanced drawing.
//
// Each member of gameObject that is read becomes an attribute, and a flat varying too if the
// fragment stage reads it. Every expression that names the member is replaced where it stands, so
// global initialisers and early returns need no care. The uniform's declaration stays, unused.
#include "glsl/unit.h"

#include <stdio.h>

enum {
    FIELD_LIMIT = 32,
    OUTPUT_SIZE_LIMIT = 4 * SHADER_SIZE_LIMIT,
    GUARANTEED_ATTRIBUTES = 16, // what every WebGL2 implementation has
    GUARANTEED_VARYINGS = 15
};

struct field {
    struct instance_field listed; // what the caller is told of it
    char varying[GENERATED_NAME_CAPACITY];
    // The member as each stage declares it; NULL if the stage does not read it.
    const struct variable *declarations[STAGE_COUNT];
};

struct rewrite {
    const struct shaders *shaders;
    const struct instancing_request *request;
    struct field fields[FIELD_LIMIT];
    size_t field_count;
    const char *obstacle; // the first that was met
};

static void note_obstacle(struct rewrite *rewrite, const char *obstacle) {
    if (!rewrite->obstacle)
        rewrite->obstacle = obstacle;
}

// ---- Which uniforms become attributes

static const char too_many_attributes[] =
    "gameObject and the vertices together need more attributes than the driver has";

static bool resolves_to_object(const struct instancing_request *request, const char *name) {
    char resolved[UNIFORM_NAME_CAPACITY];
    tkr__resolve_alias(resolved, name, request->aliases, request->alias_count);
    return starts_with(resolved, "gameObject.");
}

static bool belongs_to_object(const struct instancing_request *request,
                              const struct declared_uniform *uniform) {
    if (!uniform->block)
        return resolves_to_object(request, uniform->name);
    char name[ATOM_LENGTH_LIMIT + UNIFORM_NAME_CAPACITY + 1];
    snprintf(name, sizeof name, "%s.%s", uniform->block, uniform->name);
    return resolves_to_object(request, name) || resolves_to_object(request, uniform->name);
}

static bool is_taken(const struct shaders *shaders, const char *name) {
    return tkr__atom_find(&shaders->units[STAGE_VERTEX]->dictionary, name) ||
           tkr__atom_find(&shaders->units[STAGE_FRAGMENT]->dictionary, name);
}

static void add_field(struct rewrite *rewrite, const struct declared_uniform *uniform,
                      unsigned *serial) {
    struct field *field = &rewrite->fields[rewrite->field_count++];
    field->listed = (struct instance_field){uniform->name, uniform->type};
    do {
        snprintf(field->listed.attribute, sizeof field->listed.attribute, "tkrInstance%u", *serial);
        snprintf(field->varying, sizeof field->varying, "tkrFlat%u", *serial);
        ++*serial;
    } while (is_taken(rewrite->shaders, field->listed.attribute) ||
             is_taken(rewrite->shaders, field->varying));
}

static void choose_fields(struct rewrite *rewrite) {
    unsigned serial = 0;
    ARRAY_EACH (const struct declared_uniform, uniform, &rewrite->shaders->uniforms) {
        if (!uniform->is_referenced || !belongs_to_object(rewrite->request, uniform))
            continue;
        if (uniform->block)
            note_obstacle(rewrite, "a member of gameObject is in a uniform block");
        else if (tkr__type_is_sampler(uniform->type))
            note_obstacle(rewrite, "gameObject has a sampler member");
        else if (uniform->is_array || strchr(uniform->name, '['))
            note_obstacle(rewrite, "gameObject has an array member");
        else if (rewrite->field_count == FIELD_LIMIT)
            note_obstacle(rewrite, too_many_attributes);
        else
            add_field(rewrite, uniform, &serial);
    }
}

// From GLSL 4.00 and ES 3.20 on, a uniform may choose among samplers or blocks; an attribute not.
static bool may_index_samplers(const struct shaders *shaders, const struct unit *unit) {
    const struct version version = unit->dialect.given;
    const bool has_extension = tkr__atom_find(&unit->dictionary, "GL_ARB_gpu_shader5") != NULL;
    if (version.number < (version_is_es(version) ? 310 : 400) && !has_extension)
        return false;
    for (const struct variable *global = unit->globals; global; global = global->next)
        if (global->is_block_instance && global->dimensions > 0)
            return true;
    ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms)
        if (tkr__type_is_sampler(uniform->type) &&
            (uniform->is_array || strchr(uniform->name, '[')))
            return true;
    return false;
}

static void check_unit(struct rewrite *rewrite, const struct unit *unit) {
    if (unit->is_uncertain || !unit->main_body)
        note_obstacle(rewrite,
                      "the shader's code depends on the driver's macros, or is too unusual "
                      "to be rewritten");
    else if (unit->dialect.given.number < 130)
        note_obstacle(rewrite, "the shader's GLSL is older than 1.30");
    else if (may_index_samplers(rewrite->shaders, unit))
        note_obstacle(rewrite, "the shader may choose among samplers or blocks by a uniform");
}

// ---- Room

// A matrix takes one vector for each column. WebGL packs it as the square that holds it.
static size_t type_vectors(const struct glsl_type *type, bool is_varying) {
    const bool is_squared = is_varying && tkr__type_is_matrix(type) && type->rows > type->columns;
    return is_squared ? type->rows : type->columns;
}

// Counts no further than just past FIELD_LIMIT, which is more than there is room for.
static size_t variable_vectors(const struct variable *variable, bool is_varying) {
    size_t count = variable->type ? type_vectors(variable->type, is_varying) : 0;
    for (const struct variable *member = variable->record ? variable->record->members : NULL;
         member && count <= FIELD_LIMIT; member = member->next)
        count += variable_vectors(member, is_varying);
    for (unsigned i = 0; i < variable->dimensions && count <= FIELD_LIMIT; i++) {
        const uint32_t length = variable->lengths[i];
        count *= length > 0 && length <= FIELD_LIMIT ? length : FIELD_LIMIT + 1;
    }
    return count > 0 && count <= FIELD_LIMIT ? count : FIELD_LIMIT + 1;
}

static void check_varyings(struct rewrite *rewrite) {
    size_t count = 0;
    for (size_t i = 0; i < rewrite->field_count; i++)
        if (rewrite->fields[i].declarations[STAGE_FRAGMENT])
            count += type_vectors(rewrite->fields[i].listed.type, true);
    if (count == 0)
        return;
    const struct unit *fragment = rewrite->shaders->units[STAGE_FRAGMENT];
    static const char *const builtins[] = {"gl_FragCoord", "gl_FrontFacing", "gl_PointCoord"};
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        count += tkr__atom_find(&fragment->dictionary, builtins[i]) != NULL;
    for (const struct variable *global = fragment->globals; global && count <= GUARANTEED_VARYINGS;
         global = global->next)
        if (global->storage == STORAGE_IN)
            count += variable_vectors(global, true);
    if (count > GUARANTEED_VARYINGS)
        note_obstacle(rewrite,
                      "the fragment shader reads more of gameObject than varyings can carry");
}

// Attribute locations, of which a matrix needs several in a row.
struct locations {
    uint64_t taken;
    size_t count;
    size_t wanted[5]; // how many runs of each length are still to be placed
};

static bool take(struct locations *locations, size_t first, size_t length) {
    if (first + length > locations->count)
        return false;
    const uint64_t run = ((UINT64_C(1) << length) - 1) << first;
    const bool is_free = !(locations->taken & run);
    locations->taken |= is_free ? run : 0;
    return is_free;
}

// As linkers do it: the longest first, each in the first gap that holds it.
static bool place_runs(struct locations *locations) {
    for (size_t length = COUNT_OF(locations->wanted) - 1; length > 0; length--)
        for (size_t first = 0; locations->wanted[length] > 0; first++) {
            if (first == locations->count)
                return false;
            locations->wanted[length] -= take(locations, first, length);
        }
    return true;
}

static bool attributes_fit(const struct rewrite *rewrite) {
    const int stated = rewrite->request->max_attributes;
    struct locations locations = {.count = stated > 0 ? (size_t)stated : GUARANTEED_ATTRIBUTES};
    locations.count = locations.count < FIELD_LIMIT ? locations.count : FIELD_LIMIT;
    for (const struct variable *global = rewrite->shaders->units[STAGE_VERTEX]->globals; global;
         global = global->next) {
        if (global->storage != STORAGE_IN)
            continue;
        const size_t length = variable_vectors(global, false);
        if (global->location >= 0 ? !take(&locations, (size_t)global->location, length)
                                  : length >= COUNT_OF(locations.wanted))
            return false;
        if (global->location < 0)
            locations.wanted[length]++;
    }
    for (size_t i = 0; i < rewrite->field_count; i++)
        locations.wanted[rewrite->fields[i].listed.type->columns]++;
    return place_runs(&locations);
}

struct rewriter {
    struct rewrite *rewrite;
    const struct unit *unit;
    struct text code;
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

static void write_field(struct rewriter *writer, struct field *field,
                        const struct variable *member) {
    const enum stage stage = writer->unit->stage;
    const struct glsl_type *type = field->listed.type;
    const char *name = stage == STAGE_VERTEX ? field->listed.attribute : field->varying;
    field->declarations[stage] = member;
    if (member->type != type || member->dimensions > 0)
        note_obstacle(writer->rewrite, "the stages declare gameObject differently");

    if (type->scalar == SCALAR_BOOL) {
        tkr__text_format(&writer->code, "%s(%s)", type->name, name);
    } else if (needs_transposing(writer->rewrite, type)) {
        const struct atom *atom = tkr__atom_find(&writer->unit->dictionary, "transpose");
        if (atom && (atom->is_function || atom->meaning || atom->is_ever_local))
            note_obstacle(writer->rewrite, "the shader has a \"transpose\" of its own");
        tkr__text_format(&writer->code, "transpose(%s)", name);
    } else {
        tkr__text_append(&writer->code, name);
    }
}

static struct field *field_within(struct rewrite *rewrite, const char *path) {
    for (size_t i = 0; i < rewrite->field_count; i++)
        if (path_is_within(rewrite->fields[i].listed.uniform, path))
            return &rewrite->fields[i];
    return NULL;
}

// Writes a member, or builds a struct from its members. `path` is its name, with room to grow.
static void write_part(struct rewriter *writer, const struct variable *part, char *path) {
    struct field *field = field_within(writer->rewrite, path);
    const struct atom *type_name = part->record ? part->record->name : NULL;
    if (!field) {
        note_obstacle(writer->rewrite, "a struct that is only partly gameObject's is used whole");
    } else if (!part->record) {
        write_field(writer, field, part);
    } else if (!type_name || type_name->is_ever_local) {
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
static const struct token *replace_use(struct rewriter *writer, const struct token *token) {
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

static void write_varying_assignments(struct rewriter *writer) {
    for (size_t i = 0; i < writer->rewrite->field_count; i++) {
        const struct field *field = &writer->rewrite->fields[i];
        if (field->declarations[STAGE_FRAGMENT])
            tkr__text_format(&writer->code, " %s = %s;", field->varying, field->listed.attribute);
    }
}

static void write_token(struct rewriter *writer, const struct token *token) {
    // A plain 0 would be a constant expression, which makes errors of "1 / gl_InstanceID".
    if (token_is_any(token, "gl_InstanceID gl_InstanceIDARB"))
        tkr__text_format(&writer->code, "(%s * 0)", token->atom->text);
    else
        tkr__text_append(&writer->code, token->atom->text);
    if (token == writer->unit->main_body && writer->unit->stage == STAGE_VERTEX)
        write_varying_assignments(writer);
}

static void write_code(struct rewriter *writer) {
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
    for (const struct atom *atom = unit->dictionary.atoms; atom; atom = atom->hh.next)
        if (atom->was_defined)
            tkr__text_format(text, "#undef %s\n", atom->text);
}

// The stage computes with the precision that it declared for the uniform.
static void write_declaration(struct text *text, const char *qualifiers, const struct field *field,
                              enum stage stage, const char *name) {
    const struct variable *member = field->declarations[stage];
    const char *precision = member && member->precision ? member->precision : "highp";
    tkr__text_format(text, "%s %s %s %s;\n", qualifiers, precision,
                     carrier_type(field->listed.type), name);
}

static void write_declarations(struct text *text, const struct rewrite *rewrite, enum stage stage) {
    for (size_t i = 0; i < rewrite->field_count; i++) {
        const struct field *field = &rewrite->fields[i];
        if (stage == STAGE_VERTEX)
            write_declaration(text, "in", field, STAGE_VERTEX, field->listed.attribute);
        if (field->declarations[STAGE_FRAGMENT])
            write_declaration(text, stage == STAGE_VERTEX ? "flat out" : "flat in", field,
                              STAGE_FRAGMENT, field->varying);
    }
}

static char *rewrite_stage(struct rewrite *rewrite, enum stage stage) {
    const struct unit *unit = rewrite->shaders->units[stage];
    struct rewriter writer = {.rewrite = rewrite, .unit = unit};
    write_code(&writer);

    struct text text = {.failed = writer.code.failed};
    write_directives(&text, unit, rewrite->shaders->texts[stage]);
    write_declarations(&text, rewrite, stage);
    tkr__text_format(&text, "%s\n", tkr__text_view(&writer.code));
    tkr__text_free(&writer.code);
    return tkr__text_take(&text);
}

// ---- The whole

static void derive(struct rewrite *rewrite, struct instanced_shaders *out) {
    check_unit(rewrite, rewrite->shaders->units[STAGE_VERTEX]);
    check_unit(rewrite, rewrite->shaders->units[STAGE_FRAGMENT]);
    if (rewrite->shaders->has_unlisted_uniforms)
        note_obstacle(rewrite, "the shader has uniforms whose type or number is not known");
    choose_fields(rewrite);
    if (!rewrite->obstacle && !attributes_fit(rewrite))
        note_obstacle(rewrite, too_many_attributes);
    if (rewrite->obstacle)
        return;
    // The fragment stage comes first: the vertex stage must know what to pass on to it.
    out->texts[STAGE_FRAGMENT] = rewrite_stage(rewrite, STAGE_FRAGMENT);
    if (out->texts[STAGE_FRAGMENT])
        out->texts[STAGE_VERTEX] = rewrite_stage(rewrite, STAGE_VERTEX);
    const bool has_room =
        out->texts[STAGE_VERTEX] && ARRAY_RESERVE(&out->fields, rewrite->field_count);
    for (size_t i = 0; has_room && i < rewrite->field_count; i++)
        out->fields.items[out->fields.count++] = rewrite->fields[i].listed;
    if (!has_room)
        note_obstacle(rewrite, "memory ran out");
    check_varyings(rewrite);
}

bool tkr__shaders_instance(const struct shaders *shaders, const struct instancing_request *request,
                           struct instanced_shaders *out) {
    *out = (struct instanced_shaders){0};
    struct rewrite rewrite = {.shaders = shaders, .request = request};
    if (shaders->failed)
        note_obstacle(&rewrite, "the shaders did not load");
    else
        derive(&rewrite, out);
    if (rewrite.obstacle)
        tkr__instanced_shaders_free(out);
    out->obstacle = rewrite.obstacle;
    return !rewrite.obstacle;
}

void tkr__instanced_shaders_free(struct instanced_shaders *instanced) {
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        tkr__free(instanced->texts[stage]);
    ARRAY_FREE(&instanced->fields);
    *instanced = (struct instanced_shaders){0};
}
