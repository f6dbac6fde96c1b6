// The public setters. Each describes its arguments as a `struct input`, and all end in tkr__set.
#include "base/compiler.h"
#include "base/message.h"
#include "gpu/buffer/buffer.h"
#include "gpu/texture/texture.h"
#include "provider/fast_set.h"
#include "provider/parts.h"
#include "provider/provider.h"

enum {
    MOST_TEXTURES = 256,    // more than any driver has units
    MOST_NUMBERS = 1 << 24, // more than any uniform block holds
};

// Finds the provider, and gives it storage for the members of its programs. Most objects are never
// set, so that storage is made only now.
static bool open_values(tkr_id provider, struct provider_ref *ref) {
    if (!tkr__ref_resolve(provider, ref) || !tkr__gather(ref->provider))
        return false;
    if (*ref->values && (*ref->values)->layout == ref->provider->layout)
        return true;
    return tkr__ref_adopt(ref) && *ref->values != NULL;
}

// A setter only stores. Nothing is sent to GL before a draw.
bool tkr__set(tkr_id provider, tkr_member member, const struct input *input) {
    struct provider_ref ref;
    const char *name = open_values(provider, &ref) ? tkr__member_name(member) : NULL;
    if (!name)
        return false;
    const uint32_t row = tkr__ref_row(&ref);
    const bool is_stored = tkr__is_in_model(row) ? tkr__model_set(row, name, input)
                                                 : tkr__values_set(*ref.values, name, input);
    if (is_stored && input->shape != INPUT_TEXTURES)
        tkr__ref_note_numbers(&ref);
    else
        tkr__ref_touch(&ref);
    if (!is_stored)
        tkr__report_unknown_at_close();
    return is_stored;
}

// ---- Numbers

// To its user, every way into tkr_set has that one name.
static bool enter_set(tkr_site site) {
    return tkr__enter(site, "tkr_set", false);
}

static bool has_values(const void *values, size_t count, size_t limit) {
    return REQUIRE(values && count > 0, "there are no values") &&
           REQUIRE(count <= limit, "%zu values are more than any uniform holds", count);
}

static enum input_shape shape_of_run(size_t count) {
    return count <= 4 ? INPUT_VECTOR : INPUT_FLAT;
}

// tkr_set(material, "solidColor", 1, 0, 0)
NEVER_INLINE static bool set_vector(tkr_site site, tkr_id provider, tkr_member name,
                                    const double numbers[4], size_t count) {
    const struct input input = {INPUT_VECTOR, FORMAT_DOUBLE, count, .doubles = numbers};
    return enter_set(site) && has_values(numbers, count, 4) && tkr__set(provider, name, &input);
}

// tkr_set with a cglm vector or matrix
NEVER_INLINE static bool set_columns(tkr_site site, tkr_id provider, tkr_member name,
                                     const float *values, size_t columns, size_t rows) {
    const struct input input = {columns > 1 ? INPUT_COLUMNS : shape_of_run(rows), FORMAT_FLOAT,
                                columns * rows, .floats = values, .rows = (unsigned)rows};
    return enter_set(site) && has_values(values, input.count, MOST_NUMBERS) &&
           tkr__set(provider, name, &input);
}

bool tkr_set_column_of_ints_(tkr_site site, tkr_id provider, tkr_member name, const int *values,
                             size_t rows) {
    const struct input input = {shape_of_run(rows), FORMAT_INT, rows, .ints = values};
    return enter_set(site) && has_values(values, rows, MOST_NUMBERS) &&
           tkr__set(provider, name, &input);
}

bool tkr_set_floats_(tkr_site site, tkr_id provider, tkr_member name, const float *values,
                     size_t float_count) {
    const struct input input = {INPUT_FLAT, FORMAT_FLOAT, float_count, .floats = values};
    return ENTER(site) && has_values(values, float_count, MOST_NUMBERS) &&
           tkr__set(provider, name, &input);
}

bool tkr_set_ints_(tkr_site site, tkr_id provider, tkr_member name, const int32_t *values,
                   size_t count) {
    const struct input input = {INPUT_FLAT, FORMAT_INT, count, .ints = values};
    return ENTER(site) && has_values(values, count, MOST_NUMBERS) &&
           tkr__set(provider, name, &input);
}

bool tkr_set_uints_(tkr_site site, tkr_id provider, tkr_member name, const uint32_t *values,
                    size_t count) {
    const struct input input = {INPUT_FLAT, FORMAT_UINT, count, .uints = values};
    return ENTER(site) && has_values(values, count, MOST_NUMBERS) &&
           tkr__set(provider, name, &input);
}

bool tkr_set_doubles_(tkr_site site, tkr_id provider, tkr_member name, const double *values,
                      size_t count) {
    const struct input input = {INPUT_FLAT, FORMAT_DOUBLE, count, .doubles = values};
    return ENTER(site) && has_values(values, count, MOST_NUMBERS) &&
           tkr__set(provider, name, &input);
}

// ---- Textures

// A failed texture has had its message, so it fits any sampler.
static bool include_texture(struct input *input, const struct texture *texture) {
    const struct glsl_type *own = texture->resource.failed ? NULL : tkr__texture_sampler(texture);
    if (!own || (input->sampler && tkr__sampler_reads(input->sampler, own)))
        return true;
    if (input->sampler && !tkr__sampler_reads(own, input->sampler)) {
        tkr__error(TKR_CODE_WRONG_TYPE, "%s: one array cannot hold textures for both a %s and a %s",
                   tkr__call_name(), input->sampler->name, own->name);
        return false;
    }
    input->sampler = own;
    return true;
}

static bool set_textures(tkr_id provider, tkr_member name, const tkr_texture *handles,
                         size_t count) {
    struct resource *textures[MOST_TEXTURES];
    struct input input = {.shape = INPUT_TEXTURES, .count = count, .textures = textures};
    for (size_t i = 0; i < count; i++) {
        struct texture *texture = tkr__texture_resolve(handles[i]);
        if (!texture || !include_texture(&input, texture))
            return false;
        textures[i] = &texture->resource;
    }
    return tkr__set(provider, name, &input);
}

bool tkr_set_texture_(tkr_site site, tkr_id provider, tkr_member name, tkr_texture texture) {
    return enter_set(site) && set_textures(provider, name, &texture, 1);
}

bool tkr_set_textures_(tkr_site site, tkr_id provider, tkr_member name, const tkr_texture *textures,
                       size_t count) {
    return ENTER(site) && has_values(textures, count, MOST_TEXTURES) &&
           set_textures(provider, name, textures, count);
}

// A buffer is stored as a texture is.
bool tkr_set_buffer_(tkr_site site, tkr_id provider, tkr_member name, tkr_buffer handle) {
    struct resource *buffer =
        enter_set(site) ? (struct resource *)tkr__buffer_resolve(handle) : NULL;
    const struct input input = {
        .shape = INPUT_TEXTURES, .count = 1, .textures = &buffer, .sampler = tkr__buffer_type()};
    return buffer && tkr__set(provider, name, &input);
}

// ---- Withdrawing

bool tkr_unset_(tkr_site site, tkr_id provider, tkr_member name) {
    struct member_access access;
    if (!ENTER(site) || !tkr__access(provider, name, &access))
        return false;
    struct values *values = *access.ref.values;
    if (values)
        tkr__ref_touch(&access.ref);
    const uint32_t row = tkr__object_peek(provider);
    const bool was_known = tkr__is_in_model(row) ? tkr__model_unset(row, &access.path)
                           : values              ? tkr__values_unset(values, &access.path)
                                                 : access.element.slot != NULL;
    if (!was_known)
        tkr__access_report_unknown(&access);
    return access.element.slot != NULL;
}

void tkr_allow_unknown_(tkr_site site, tkr_id provider, bool allow) {
    struct provider_ref ref;
    if (!ENTER(site) || !open_values(provider, &ref))
        return;
    (*ref.values)->allows_unknown = allow;
    (*ref.values)->is_in_model = tkr__is_in_model(tkr__ref_row(&ref));
    tkr__ref_touch(&ref);
}

// ---- The two setters that frame loops call most try fast_set.h, and else are the ones above

bool tkr_set_vector_(tkr_site site, tkr_id provider, tkr_member name, size_t count, double x,
                     double y, double z, double w) {
    const bool are_floats = count <= 4 && fabs(x) + fabs(y) + fabs(z) + fabs(w) <= FLT_MAX;
    if (are_floats && tkr__fast_set(provider, name,
                                    (const float[]){(float)x, (float)y, (float)z, (float)w}, count))
        return true;
    return set_vector(site, provider, name, (const double[]){x, y, z, w}, count);
}

bool tkr_set_columns_(tkr_site site, tkr_id provider, tkr_member name, const float *values,
                      size_t columns, size_t rows) {
    if (columns == 1 && values && tkr__fast_set(provider, name, values, rows))
        return true;
    return set_columns(site, provider, name, values, columns, rows);
}
