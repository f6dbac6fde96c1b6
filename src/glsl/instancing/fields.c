// Which uniforms become fields of an instance's record, and where the record is kept.
#include "glsl/instancing/rewrite.h"

enum {
    GUARANTEED_ATTRIBUTES = 16, // what every WebGL2 implementation has
    GUARANTEED_VARYINGS = 15,
    VECTOR_LIMIT = 32,           // no driver has more of either
    WEBGL_STRIDE_WORDS = 63,     // the longest record that it takes attributes from
    RECORD_WORD_LIMIT = 1 << 20, // far more than any driver has room for as uniforms
};

// ---- Candidates

// "lights[2].color" gives "lights.color".
static size_t strip_indices(char stripped[UNIFORM_NAME_CAPACITY], const char *name) {
    size_t length = 0;
    for (; *name; name++) {
        if (*name == '[')
            name += strcspn(name, "]");
        else
            stripped[length++] = *name;
    }
    stripped[length] = '\0';
    return length;
}

struct series *tkr__rewrite_series(const struct rewrite *rewrite, const char *name) {
    const struct atom *atom = tkr__atom_find(&rewrite->series_names, name);
    return atom ? &rewrite->series.items[atom->number] : NULL;
}

static struct series *series_of(const struct rewrite *rewrite,
                                const struct declared_uniform *uniform) {
    char name[UNIFORM_NAME_CAPACITY];
    strip_indices(name, uniform->name);
    return uniform->block ? NULL : tkr__rewrite_series(rewrite, name);
}

// Adds the uniform's series, and those of the structs around it.
static bool add_series(struct rewrite *rewrite, const struct declared_uniform *uniform) {
    char name[UNIFORM_NAME_CAPACITY];
    const size_t length = strip_indices(name, uniform->name);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && name[end] != '.')
            continue;
        const struct atom *atom = tkr__atom(&rewrite->series_names, name, end);
        if (!atom || (atom->number == rewrite->series.count &&
                      !ARRAY_PUSH(&rewrite->series, (struct series){0})))
            return false;
    }
    return true;
}

static void find_series(struct rewrite *rewrite) {
    for (size_t i = 0; i < rewrite->shaders->uniforms.count && !rewrite->obstacle; i++) {
        const struct declared_uniform *uniform = &rewrite->shaders->uniforms.items[i];
        if (!uniform->is_referenced || !rewrite->request->varies[i])
            continue;
        if (uniform->block)
            note_obstacle(rewrite, "a value that differs between objects is in a uniform block");
        else if (tkr__type_is_sampler(uniform->type))
            note_obstacle(rewrite, "each object may have its own texture for a sampler member");
        else if (!add_series(rewrite, uniform))
            note_obstacle(rewrite, "memory ran out");
    }
}

// A counting sort, which keeps the order of the uniforms within each series.
static bool sort_by_series(struct rewrite *rewrite) {
    const struct shaders *shaders = rewrite->shaders;
    ARRAY_EACH (const struct declared_uniform, uniform, &shaders->uniforms) {
        struct series *series = series_of(rewrite, uniform);
        if (series)
            series->count++;
    }
    size_t total = 0;
    ARRAY_EACH (struct series, series, &rewrite->series) {
        series->first = total;
        total += series->count;
        series->count = 0;
    }
    if (!ARRAY_RESERVE(&rewrite->candidates, total))
        return false;
    rewrite->candidates.count = total;
    for (size_t i = 0; i < shaders->uniforms.count; i++) {
        struct series *series = series_of(rewrite, &shaders->uniforms.items[i]);
        if (series)
            rewrite->candidates.items[series->first + series->count++] = (struct field_candidate){
                .uniform = &shaders->uniforms.items[i], .is_field = rewrite->request->varies[i]};
    }
    return true;
}

void tkr__rewrite_find_candidates(struct rewrite *rewrite) {
    find_series(rewrite);
    if (!rewrite->obstacle && !sort_by_series(rewrite))
        note_obstacle(rewrite, "memory ran out");
}

// ---- Room among the varyings

// A matrix takes one vector for each column. WebGL packs it as the square that holds it.
static size_t type_vectors(const struct glsl_type *type, bool is_varying) {
    const bool is_squared = is_varying && tkr__type_is_matrix(type) && type->rows > type->columns;
    return is_squared ? type->rows : type->columns;
}

// Counts no further than just past VECTOR_LIMIT, which is more than there is room for.
static size_t variable_vectors(const struct variable *variable, bool is_varying) {
    size_t count = variable->type ? type_vectors(variable->type, is_varying) : 0;
    for (const struct variable *member = variable->record ? variable->record->members : NULL;
         member && count <= VECTOR_LIMIT; member = member->next)
        count += variable_vectors(member, is_varying);
    for (unsigned i = 0; i < variable->dimensions && count <= VECTOR_LIMIT; i++) {
        const uint32_t length = variable->lengths[i];
        count *= length > 0 && length <= VECTOR_LIMIT ? length : VECTOR_LIMIT + 1;
    }
    return count > 0 && count <= VECTOR_LIMIT ? count : VECTOR_LIMIT + 1;
}

static size_t count_free_varyings(const struct unit *fragment) {
    static const char *const builtins[] = {"gl_FragCoord", "gl_FrontFacing", "gl_PointCoord"};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        count += tkr__atom_find(&fragment->dictionary, builtins[i]) != NULL;
    for (const struct variable *global = fragment->globals; global && count < GUARANTEED_VARYINGS;
         global = global->next)
        if (global->storage == STORAGE_IN)
            count += variable_vectors(global, true);
    return count < GUARANTEED_VARYINGS ? GUARANTEED_VARYINGS - count : 0;
}

// A varying costs the fragment stage less than a fetch, so each field gets one while there is
// `room`. Returns whether every field that the stage reads has one.
static bool give_varyings(struct rewrite *rewrite, size_t room) {
    bool is_complete = true;
    ARRAY_EACH (const struct series, series, &rewrite->series) {
        for (size_t i = 0; i < series->count; i++) {
            struct field_candidate *field = &rewrite->candidates.items[series->first + i];
            if (!field->declarations[STAGE_FRAGMENT])
                continue;
            const size_t vectors = type_vectors(field->uniform->type, true);
            field->has_varying =
                !series->is_indexed && !field->uniform->is_array && vectors <= room;
            room -= field->has_varying ? vectors : 0;
            is_complete &= field->has_varying;
        }
    }
    return is_complete;
}

static void place_varyings(struct rewrite *rewrite) {
    const size_t room = count_free_varyings(rewrite->shaders->units[STAGE_FRAGMENT]);
    rewrite->passes_record = !give_varyings(rewrite, room);
    if (rewrite->passes_record && room == 0)
        note_obstacle(rewrite, "the fragment shader has no varyings to spare");
    else if (rewrite->passes_record)
        give_varyings(rewrite, room - 1);
}

// ---- Room among the attributes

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
    locations.count = locations.count < VECTOR_LIMIT ? locations.count : VECTOR_LIMIT;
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
    ARRAY_EACH (const struct field_candidate, field, &rewrite->candidates)
        locations.wanted[field->uniform->type->columns] += is_read(field);
    return place_runs(&locations);
}

static bool needs_texture(const struct rewrite *rewrite) {
    ARRAY_EACH (const struct series, series, &rewrite->series)
        if (series->is_indexed)
            return true;
    size_t words = 0;
    ARRAY_EACH (const struct field_candidate, field, &rewrite->candidates) {
        if (is_read(field) && field->uniform->is_array)
            return true;
        words += is_read(field) ? tkr__type_words(field->uniform->type) : 0;
    }
    const bool is_es = version_is_es(rewrite->shaders->units[STAGE_VERTEX]->dialect.given);
    return rewrite->passes_record || (is_es && words > WEBGL_STRIDE_WORDS) ||
           !attributes_fit(rewrite);
}

// ---- The record

static void append_fields(struct rewrite *rewrite, bool of_whole_texels) {
    ARRAY_EACH (struct field_candidate, field, &rewrite->candidates) {
        const size_t words = tkr__type_words(field->uniform->type);
        if (!is_read(field) || (words % TEXEL_WORDS == 0) != of_whole_texels)
            continue;
        const uint32_t length = field->uniform->length;
        if (length == 0 || length > (RECORD_WORD_LIMIT - rewrite->record_words) / words) {
            note_obstacle(rewrite, "an array that differs between objects is too long, or its "
                                   "length is not known");
            return;
        }
        field->offset = rewrite->record_words;
        rewrite->record_words += length * words;
    }
}

void tkr__rewrite_place_fields(struct rewrite *rewrite) {
    place_varyings(rewrite);
    rewrite->uses_texture = needs_texture(rewrite);
    // Types that fill whole texels come first, so that each of them starts at a texel.
    append_fields(rewrite, true);
    append_fields(rewrite, false);
    if (rewrite->uses_texture)
        rewrite->record_words += (TEXEL_WORDS - rewrite->record_words % TEXEL_WORDS) % TEXEL_WORDS;
}
