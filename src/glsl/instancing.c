// Which uniforms become per-instance attributes, and whether they fit.
#include "glsl/instancing.h"

#include "glsl/access.h"

#include <stdio.h>

// What every WebGL2 implementation has.
enum {
    GUARANTEED_ATTRIBUTES = 16,
    GUARANTEED_VARYINGS = 15
};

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
    char name[WORD_LENGTH_LIMIT + UNIFORM_NAME_CAPACITY + 1];
    snprintf(name, sizeof name, "%s.%s", uniform->block, uniform->name);
    return resolves_to_object(request, name) || resolves_to_object(request, uniform->name);
}

static bool is_taken(const struct shaders *shaders, const char *name) {
    return tkr__word_find(&shaders->units[STAGE_VERTEX]->dictionary, name) ||
           tkr__word_find(&shaders->units[STAGE_FRAGMENT]->dictionary, name);
}

static void add_field(struct rewrite *rewrite, const struct declared_uniform *uniform,
                      unsigned *serial) {
    struct field *field = &rewrite->fields[rewrite->field_count++];
    field->uniform = uniform;
    do {
        snprintf(field->attribute, sizeof field->attribute, "tkrInstance%u", *serial);
        snprintf(field->varying, sizeof field->varying, "tkrFlat%u", *serial);
        ++*serial;
    } while (is_taken(rewrite->shaders, field->attribute) ||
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
    const bool has_extension = tkr__word_find(&unit->dictionary, "GL_ARB_gpu_shader5") != NULL;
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
    if (unit->is_doubtful || !unit->main_body)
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
            count += type_vectors(rewrite->fields[i].uniform->type, true);
    if (count == 0)
        return;
    const struct unit *fragment = rewrite->shaders->units[STAGE_FRAGMENT];
    static const char *const builtins[] = {"gl_FragCoord", "gl_FrontFacing", "gl_PointCoord"};
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        count += tkr__word_find(&fragment->dictionary, builtins[i]) != NULL;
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
        locations.wanted[rewrite->fields[i].uniform->type->columns]++;
    return place_runs(&locations);
}

// ---- The whole

static bool list_fields(const struct rewrite *rewrite, struct instanced_shaders *out) {
    if (!ARRAY_RESERVE(&out->fields, rewrite->field_count))
        return false;
    for (size_t i = 0; i < rewrite->field_count; i++) {
        struct instance_field *field = &out->fields.items[out->fields.count++];
        field->type = rewrite->fields[i].uniform->type;
        field->uniform = tkr__copy_string(rewrite->fields[i].uniform->name);
        field->attribute = field->uniform ? tkr__copy_string(rewrite->fields[i].attribute) : NULL;
        if (!field->attribute)
            return false;
    }
    return true;
}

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
    if (!tkr__rewrite_shaders(rewrite, out->texts) || !list_fields(rewrite, out))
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
    ARRAY_EACH (struct instance_field, field, &instanced->fields) {
        tkr__free(field->uniform);
        tkr__free(field->attribute);
    }
    ARRAY_FREE(&instanced->fields);
    *instanced = (struct instanced_shaders){0};
}
