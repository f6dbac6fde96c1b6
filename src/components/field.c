// Describing the fields of a component type, and listing what was described.
#include "components/field.h"

#include "base/message.h"
#include "components/run.h"

enum {
    MOST_FIELDS = 1024,
    MOST_WIDTH = 4,
};

static void free_fields(tkr_field *fields, size_t count) {
    for (size_t i = 0; fields && i < count; i++) {
        tkr__free((void *)fields[i].enumerator_names);
        tkr__free((void *)fields[i].enumerator_values);
    }
    tkr__free(fields);
}

static void forget_fields(struct component_type *type) {
    free_fields(type->fields, type->field_count);
    type->fields = NULL;
    type->field_count = 0;
}

static void forget_all_fields(void) {
    for (size_t i = 0; i < TYPE_LIMIT; i++)
        forget_fields(&tkr__component_types.items[i]);
}

tkr_field tkr_field_make_(const char *name, size_t offset, size_t size, int type_code,
                          bool is_color, double min, double max, const char *enumerators,
                          const int64_t *enumerator_values) {
    tkr_field field = {.name = name,
                       .offset = offset,
                       .size = size,
                       .kind = (tkr_field_kind)(type_code & 0xFF),
                       .scalar_size = (size_t)type_code >> 8 & 0xFF,
                       .width = (size_t)type_code >> 16,
                       .min = min,
                       .max = max,
                       .enumerators = enumerators,
                       .enumerator_values = enumerator_values};
    // A plain `char` with no room for text is a small number.
    if (field.kind == TKR_FIELD_TEXT && (size == 1 || enumerators))
        field.kind = TKR_FIELD_INT;
    if (!is_color)
        return field;
    if (field.kind != TKR_FIELD_FLOAT)
        field.width = 0; // which tkr_component_describe refuses
    else if (field.width == 1)
        field.width = size / sizeof(float); // cglm's vec3 and vec4 are plain arrays
    field.kind = TKR_FIELD_COLOR;
    return field;
}

// ---- Checking

static bool has_fitting_scalars(const tkr_field *field) {
    const size_t size = field->scalar_size;
    switch (field->kind) {
    case TKR_FIELD_FLOAT:
        return size == sizeof(float) || size == sizeof(double);
    case TKR_FIELD_INT:
    case TKR_FIELD_UINT:
        return size == 1 || size == 2 || size == 4 || size == 8;
    case TKR_FIELD_BOOL:
    case TKR_FIELD_TEXT:
        return size == 1 && field->width == 1;
    case TKR_FIELD_COLOR:
        return size == sizeof(float) && field->width >= 3;
    case TKR_FIELD_ROTATION:
        return size == sizeof(float) && field->width == 4;
    case TKR_FIELD_OBJECT:
        return size == sizeof(tkr_object) && field->width == 1;
    default:
        return false;
    }
}

static bool is_integer(const tkr_field *field) {
    return field->kind == TKR_FIELD_INT || field->kind == TKR_FIELD_UINT;
}

static bool check_field(const struct component_type *type, const tkr_field *field) {
    return REQUIRE(field->name && *field->name, "a field of \"%s\" has no name", type->name) &&
           REQUIRE(field->size > 0 && field->offset < type->size &&
                       field->size <= type->size - field->offset,
                   "\"%s\" is no field of \"%s\"", field->name, type->name) &&
           REQUIRE(has_fitting_scalars(field) && field->width > 0 && field->width <= MOST_WIDTH &&
                       field->size % (field->scalar_size * field->width) == 0,
                   "the type of the field \"%s\" does not fit its kind; a colour is three or "
                   "four floats",
                   field->name) &&
           REQUIRE(field->min <= field->max, "the range of \"%s\" must go from low to high",
                   field->name) &&
           REQUIRE(field->min == field->max || is_integer(field) || field->kind == TKR_FIELD_FLOAT,
                   "\"%s\" is not made of numbers, so it cannot have a range", field->name) &&
           REQUIRE(!field->enumerators ||
                       (is_integer(field) && field->width == 1 && field->enumerator_values),
                   "\"%s\" has enumerators, so it must be an enum or an integer", field->name);
}

static bool check_fields(const struct component_type *type, const tkr_field *fields, size_t count) {
    if (!REQUIRE(fields && count > 0 && count <= MOST_FIELDS, "give 1 to %d fields", MOST_FIELDS))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!check_field(type, &fields[i]))
            return false;
        for (size_t other = 0; other < i; other++)
            if (strcmp(fields[other].name, fields[i].name) == 0)
                return REQUIRE(false, "the field \"%s\" is given twice", fields[i].name);
    }
    return true;
}

// ---- Copying

// Takes "idle" from " state::idle".
static symbol intern_enumerator(const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ')
        length--;
    size_t start = length;
    while (start > 0 && !strchr(" :", text[start - 1]))
        start--;
    return tkr__intern_span(text + start, length - start);
}

static bool copy_enumerators(tkr_field *copy, const tkr_field *field) {
    size_t count = 1;
    for (const char *at = field->enumerators; *at; at++)
        count += *at == ',' && at[1]; // a list may end with a comma
    symbol *names = tkr__allocate(count + 1, sizeof *names);
    copy->enumerator_names = names;
    copy->enumerator_values =
        names ? tkr__duplicate(field->enumerator_values, count * sizeof(int64_t)) : NULL;
    copy->enumerators = copy->enumerator_values ? tkr__intern(field->enumerators) : NULL;
    const char *at = copy->enumerators;
    for (size_t i = 0; at && i < count; i++) {
        const size_t length = strcspn(at, ",");
        names[i] = intern_enumerator(at, length);
        at = names[i] ? at + length + 1 : NULL;
    }
    return at != NULL;
}

// NULL if memory ran out.
static tkr_field *copy_fields(const tkr_field *fields, size_t count) {
    tkr_field *copies = tkr__allocate(count, sizeof *copies);
    for (size_t i = 0; copies && i < count; i++) {
        tkr_field *copy = &copies[i];
        *copy = fields[i];
        copy->enumerator_names = NULL;
        copy->enumerator_values = NULL;
        copy->name = tkr__intern(fields[i].name);
        if (!copy->name || (fields[i].enumerators && !copy_enumerators(copy, &fields[i]))) {
            free_fields(copies, count);
            return NULL;
        }
    }
    return copies;
}

bool tkr_component_describe_(tkr_site site, tkr_component_type *type, const tkr_field *fields,
                             size_t count) {
    if (!ENTER(site) || !tkr__require_no_system())
        return false;
    struct component_type *known = tkr__component_type(site, __func__, type);
    tkr_field *copies =
        known && check_fields(known, fields, count) ? copy_fields(fields, count) : NULL;
    if (!copies)
        return false;
    AT_CLOSE(forget_all_fields);
    forget_fields(known);
    known->fields = copies;
    known->field_count = count;
    return true;
}

// ---- Listing

struct component_type *tkr__described_type(const char *name) {
    for (size_t i = 0; i < tkr__component_types.count; i++) {
        struct component_type *type = &tkr__component_types.items[i];
        if (type->fields && strcmp(type->name, name) == 0)
            return type;
    }
    return NULL;
}

bool tkr_component_type_at_(tkr_site site, size_t index, tkr_component_info *info) {
    if (!ENTER_QUERY(site) || !REQUIRE(info, "info is NULL") || index >= tkr__component_types.count)
        return false;
    struct component_type *type = &tkr__component_types.items[index];
    type->description = (tkr_component_type){type->name, type->size, type->alignment,
                                             tkr__component_types.first_serial + index};
    *info = (tkr_component_info){&type->description, type->name, type->size, type->fields,
                                 type->field_count};
    return true;
}
