// The public getters.
#include "base/message.h"
#include "provider/provider.h"
#include "uniform/plan.h"
#include "world/camera.h"
#include "world/pose.h"
#include "world/transform.h"

#include <tukor/buffer.h>

bool tkr_has_(tkr_site site, tkr_id provider, tkr_member name) {
    struct member_access access;
    return ENTER_QUERY(site) && tkr__access(provider, name, &access) && access.element.slot;
}

bool tkr_is_set_(tkr_site site, tkr_id provider, tkr_member name) {
    struct member_access access;
    if (!ENTER_QUERY(site) || !tkr__access(provider, name, &access))
        return false;
    struct values *values = *access.ref.values;
    for (const struct slot *slot = access.element.slot; slot; slot = slot->next_type)
        if (access.element.is_whole ? tkr__slot_is_set(values, slot)
                                    : tkr__cell_if_set(values, slot, access.element.index) != NULL)
            return true;
    return false;
}

// Finds a known member. Of conflicting types, it picks one that has a value.
static bool find(tkr_id provider, tkr_member name, struct member_access *access) {
    if (!tkr__access(provider, name, access))
        return false;
    if (!access->element.slot) {
        tkr__access_report_unknown(access);
        return false;
    }
    const struct slot *slot = access->element.slot;
    while (slot && !tkr__slot_is_set(*access->ref.values, slot))
        slot = slot->next_type;
    if (slot)
        access->element.slot = slot;
    if (access->element.slot->computed == NOT_COMPUTED)
        return true;
    if (tkr__ref_row(&access->ref) != NO_ROW)
        tkr__current_world_matrix(tkr__ref_row(&access->ref));
    tkr__view_follow_viewport();
    return true;
}

static bool refuse(const struct slot *slot, const char *wanted) {
    const struct uniform *uniform = slot->uniform;
    tkr__error(TKR_CODE_WRONG_TYPE, "%s: %s.%s is declared as %s%s (%s), and cannot be read as %s",
               tkr__call_name(), uniform->struct_name, uniform->member, slot->type->name,
               slot->is_array ? "[]" : "", uniform->file, wanted);
    return false;
}

// A shader fetches the bones of a posed object by itself, so only a getter needs them as a value.
static void read_bone(const struct member_access *access, uint32_t element, union word *value) {
    const struct slot *slot = access->element.slot;
    const uint32_t row = tkr__ref_row(&access->ref);
    struct matrix bone;
    if (row != NO_ROW && tkr__object_is_posed(row) && strcmp(slot->member, "bones") == 0 &&
        slot->type == tkr__type_by_name("mat4") && tkr__pose_hooks->read_bone(row, element, &bone))
        memcpy(value, &bone, sizeof bone);
}

// Copies the element into `value`, which holds a default of `words` words already.
static void read_element(const struct member_access *access, uint32_t element, union word *value,
                         size_t words) {
    const struct slot *slot = access->element.slot;
    const size_t declared_words = tkr__type_words(slot->type);
    if (element < slot->uniform->length && !slot->uniform->is_derived)
        memcpy(value, slot->uniform->defaults + element * declared_words,
               (words < declared_words ? words : declared_words) * sizeof *value);
    if (slot->is_array)
        read_bone(access, element, value);
    const struct value_source source = {.slot = slot, .computed = slot->computed};
    tkr__source_read(&source, &access->ref, element, value, words);
}

// ---- Runs of numbers

static bool find_run(tkr_id provider, tkr_member name, size_t count, struct member_access *access) {
    if (!find(provider, name, access))
        return false;
    const struct slot *slot = access->element.slot;
    if (tkr__type_is_sampler(slot->type))
        return refuse(slot, "numbers");
    const struct input run = {.shape = INPUT_FLAT, .count = count};
    return tkr__input_per_element(&run, slot, access->element.index) ||
           refuse(slot, "that many numbers");
}

static double number_at(const struct member_access *access, size_t index) {
    const struct glsl_type *type = access->element.slot->type;
    const size_t scalars = tkr__type_scalars(type);
    union word value[MOST_WORDS];
    tkr__words_default(type, value);
    read_element(access, access->element.index + (uint32_t)(index / scalars), value, scalars);
    return tkr__word_number(value[index % scalars], type->scalar);
}

bool tkr_get_doubles_(tkr_site site, tkr_id provider, tkr_member name, double *values,
                      size_t count) {
    struct member_access access;
    const bool found = ENTER_QUERY(site) && REQUIRE(values, "values is NULL") &&
                       find_run(provider, name, count, &access);
    for (size_t i = 0; values && i < count; i++)
        values[i] = found ? number_at(&access, i) : 0;
    return found;
}

bool tkr_get_floats_(tkr_site site, tkr_id provider, tkr_member name, float *values, size_t count) {
    struct member_access access;
    const bool found = ENTER_QUERY(site) && REQUIRE(values, "values is NULL") &&
                       find_run(provider, name, count, &access) &&
                       (access.element.slot->type->scalar == SCALAR_FLOAT ||
                        refuse(access.element.slot, "floats"));
    for (size_t i = 0; values && i < count; i++)
        values[i] = found ? (float)number_at(&access, i) : 0;
    return found;
}

bool tkr_get_ints_(tkr_site site, tkr_id provider, tkr_member name, int32_t *values, size_t count) {
    struct member_access access;
    const bool found =
        ENTER_QUERY(site) && REQUIRE(values, "values is NULL") &&
        find_run(provider, name, count, &access) &&
        (access.element.slot->type->scalar == SCALAR_INT ||
         access.element.slot->type->scalar == SCALAR_BOOL || refuse(access.element.slot, "ints"));
    for (size_t i = 0; values && i < count; i++)
        values[i] = found ? (int32_t)number_at(&access, i) : 0;
    return found;
}

bool tkr_get_uints_(tkr_site site, tkr_id provider, tkr_member name, uint32_t *values,
                    size_t count) {
    struct member_access access;
    const bool found =
        ENTER_QUERY(site) && REQUIRE(values, "values is NULL") &&
        find_run(provider, name, count, &access) &&
        (access.element.slot->type->scalar == SCALAR_UINT || refuse(access.element.slot, "uints"));
    for (size_t i = 0; values && i < count; i++)
        values[i] = found ? (uint32_t)number_at(&access, i) : 0;
    return found;
}

// ---- Single values

struct typed_value {
    union word words[MOST_WORDS];
};

// On failure, the type's default.
static struct typed_value get(bool has_entered, tkr_id provider, tkr_member name,
                              const char *type_name) {
    const struct glsl_type *type = tkr__type_by_name(type_name);
    struct typed_value value = {0};
    tkr__words_default(type, value.words);
    struct member_access access;
    if (has_entered && find(provider, name, &access) &&
        (tkr__types_agree(type, access.element.slot->type) ||
         refuse(access.element.slot, type_name)))
        read_element(&access, access.element.index, value.words, tkr__type_words(type));
    return value;
}

float tkr_get_float_(tkr_site site, tkr_id provider, tkr_member name) {
    return get(ENTER_QUERY(site), provider, name, "float").words[0].as_float;
}

int32_t tkr_get_int_(tkr_site site, tkr_id provider, tkr_member name) {
    return get(ENTER_QUERY(site), provider, name, "int").words[0].as_int;
}

uint32_t tkr_get_uint_(tkr_site site, tkr_id provider, tkr_member name) {
    return get(ENTER_QUERY(site), provider, name, "uint").words[0].as_uint;
}

bool tkr_get_bool_(tkr_site site, tkr_id provider, tkr_member name) {
    return get(ENTER_QUERY(site), provider, name, "bool").words[0].as_int != 0;
}

vec2s tkr_get_vec2_(tkr_site site, tkr_id provider, tkr_member name) {
    const struct typed_value value = get(ENTER_QUERY(site), provider, name, "vec2");
    return (vec2s){{value.words[0].as_float, value.words[1].as_float}};
}

vec3s tkr_get_vec3_(tkr_site site, tkr_id provider, tkr_member name) {
    const struct typed_value value = get(ENTER_QUERY(site), provider, name, "vec3");
    return (vec3s){{value.words[0].as_float, value.words[1].as_float, value.words[2].as_float}};
}

vec4s tkr_get_vec4_(tkr_site site, tkr_id provider, tkr_member name) {
    const struct typed_value value = get(ENTER_QUERY(site), provider, name, "vec4");
    vec4s vector;
    memcpy(vector.raw, value.words, sizeof vector.raw);
    return vector;
}

mat3s tkr_get_mat3_(tkr_site site, tkr_id provider, tkr_member name) {
    const struct typed_value value = get(ENTER_QUERY(site), provider, name, "mat3");
    mat3s matrix;
    memcpy(matrix.raw, value.words, sizeof matrix.raw);
    return matrix;
}

void tkr_get_mat4_into_(tkr_site site, tkr_id provider, tkr_member name, float matrix[4][4]) {
    const struct typed_value value =
        get(tkr__enter(site, "tkr_get_mat4", true), provider, name, "mat4");
    memcpy(matrix, value.words, sizeof value.words);
}

// ---- Textures

static bool find_samplers(tkr_id provider, tkr_member name, size_t count,
                          struct member_access *access) {
    if (!find(provider, name, access))
        return false;
    const struct slot *slot = access->element.slot;
    if (!tkr__type_is_sampler(slot->type) || tkr__type_is_buffer(slot->type))
        return refuse(slot, "a texture");
    return count <= 1 || (count <= slot->length && access->element.index <= slot->length - count) ||
           refuse(slot, "that many textures");
}

static tkr_texture texture_at(const struct member_access *access, size_t index) {
    const struct cell *cell = tkr__cell_if_set(*access->ref.values, access->element.slot,
                                               access->element.index + (uint32_t)index);
    return (tkr_texture){cell ? tkr__words_texture(cell->words)->id : 0};
}

tkr_texture tkr_get_texture_(tkr_site site, tkr_id provider, tkr_member name) {
    struct member_access access;
    const bool found = ENTER_QUERY(site) && find_samplers(provider, name, 1, &access);
    return found ? texture_at(&access, 0) : (tkr_texture){0};
}

bool tkr_get_textures_(tkr_site site, tkr_id provider, tkr_member name, tkr_texture *values,
                       size_t count) {
    struct member_access access;
    const bool found = ENTER_QUERY(site) && REQUIRE(values, "values is NULL") &&
                       find_samplers(provider, name, count, &access);
    for (size_t i = 0; values && i < count; i++)
        values[i] = found ? texture_at(&access, i) : (tkr_texture){0};
    return found;
}

// A buffer is stored as a texture is.
tkr_buffer tkr_get_buffer_(tkr_site site, tkr_id provider, tkr_member name) {
    struct member_access access;
    const bool found =
        ENTER_QUERY(site) && find(provider, name, &access) &&
        (tkr__type_is_buffer(access.element.slot->type) || refuse(access.element.slot, "a buffer"));
    return (tkr_buffer){found ? texture_at(&access, 0).id : 0};
}
