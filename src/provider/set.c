// The public setters.
#include "base/message.h"
#include "gpu/texture/texture.h"
#include "provider/member.h"
#include "world/group.h"

enum {
    MOST_TEXTURES = 256,    // more than any driver has units
    MOST_NUMBERS = 1 << 24, // more than any uniform block holds
};

// Values are made on the first set, so most objects have none.
static bool resolve_writable(tkr_id provider, struct holder *holder) {
    if (!tkr__holder_resolve(provider, holder) || !tkr__gather(holder->provider))
        return false;
    struct layout *layout = holder->provider->layout;
    const struct values *values = *holder->values;
    return (values && values->layout == layout) || tkr__values_adopt(holder->values, layout);
}

static bool store(struct values *values, tkr_member member, const struct input *input) {
    struct path path;
    if (!tkr__path_of_member(member, &path))
        return false;
    const struct place place = tkr__layout_find(values->layout, &path);
    if (place.slot)
        return tkr__values_store(values, place, input);
    tkr__values_keep(values, &path, input);
    tkr__report_unknown_at_close();
    return false;
}

bool tkr__set(tkr_id provider, tkr_member member, const struct input *input) {
    struct holder holder;
    if (!resolve_writable(provider, &holder))
        return false;
    const bool is_stored = store(*holder.values, member, input);
    tkr__holder_touch(&holder);
    return is_stored;
}

// ---- A short cut, for loops that set a few floats on every object in every frame

// Names are short and mostly differ at once, so this beats a call of strcmp.
static inline bool is_same_name(const char *a, const char *b) {
    if (a == b)
        return true;
    for (; *a == *b; a++, b++)
        if (*a == '\0')
            return true;
    return false;
}

// Where the caller must then write `count` floats. NULL if the set has to go the long way.
__attribute__((always_inline)) static inline union word *
claim_plain(tkr_id object, tkr_member member, size_t count) {
    const uint32_t row = tkr__object_peek_settable(object);
    if (row == NO_ROW || tkr__call.in_callback)
        return NULL;
    const struct provider *archetype = &tkr__objects.contents[row].archetype->provider;
    struct values *values = tkr__objects.contents[row].values;
    const char *name = member.name ? member.name : tkr__uniform_name(member.uniform);
    if (!name || !values || values->kept || values->layout != archetype->layout ||
        archetype->epoch != tkr__tree_epoch)
        return NULL;
    const struct plain_slot *slot = values->layout->plain;
    while (slot->member && !is_same_name(slot->member, name))
        slot++;
    if (count == 0 || count > slot->width)
        return NULL;
    struct cell *cell = (struct cell *)&values->words[slot->offset];
    cell->count = (uint16_t)count;
    tkr__group_mark_changed(tkr__objects.seats[row].group, tkr__objects.seats[row].place);
    return cell->words;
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

bool tkr_set_vector_(tkr_site site, tkr_id provider, tkr_member name, size_t count, double x,
                     double y, double z, double w) {
    const double numbers[] = {x, y, z, w};
    const bool are_floats = fabs(x) + fabs(y) + fabs(z) + fabs(w) <= FLT_MAX;
    union word *words = are_floats ? claim_plain(provider, name, count) : NULL;
    for (size_t i = 0; words && i < count; i++)
        words[i].as_float = (float)numbers[i];
    if (words)
        return true;
    const struct input input = {INPUT_VECTOR, FORMAT_DOUBLE, count, .doubles = numbers};
    return enter_set(site) && has_values(numbers, count, COUNT_OF(numbers)) &&
           tkr__set(provider, name, &input);
}

bool tkr_set_columns_(tkr_site site, tkr_id provider, tkr_member name, const float *values,
                      size_t columns, size_t rows) {
    union word *words = columns == 1 && values ? claim_plain(provider, name, rows) : NULL;
    for (size_t i = 0; words && i < rows; i++)
        words[i].as_float = values[i];
    if (words)
        return true;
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

// ---- Withdrawing

bool tkr_unset_(tkr_site site, tkr_id provider, tkr_member name) {
    struct access access;
    if (!ENTER(site) || !tkr__access(provider, name, &access))
        return false;
    struct values *values = *access.holder.values;
    if (values)
        tkr__holder_touch(&access.holder);
    const bool was_known =
        values ? tkr__values_unset(values, &access.path) : access.place.slot != NULL;
    if (!was_known)
        tkr__access_report_unknown(&access);
    return access.place.slot != NULL;
}

void tkr_allow_unknown_(tkr_site site, tkr_id provider, bool allow) {
    struct holder holder;
    if (!ENTER(site) || !resolve_writable(provider, &holder))
        return;
    (*holder.values)->allows_unknown = allow;
    tkr__holder_touch(&holder);
}
