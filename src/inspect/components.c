// The components of an object. Every field that was described gets the widget that fits it.
#include "base/scalar.h"
#include "inspect/panels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_TYPES = 256,
    MOST_INLINE_ELEMENTS = 4,
    VISIBLE_ELEMENTS = 12,
};

// One field of one object's component.
struct field_view {
    struct selection_panel *panel;
    tkr_object object;
    const tkr_component_info *type;
    const tkr_field *field;
    uint8_t *component;
};

static bool is_integer(const tkr_field *field) {
    return field->kind == TKR_FIELD_INT || field->kind == TKR_FIELD_UINT;
}

// ---- Numbers

static double load_number(const tkr_field *field, const uint8_t *bytes) {
    if (field->kind == TKR_FIELD_FLOAT || field->kind == TKR_FIELD_COLOR)
        return tkr__real_load(bytes, field->scalar_size);
    const int64_t number =
        tkr__integer_load(bytes, field->scalar_size, field->kind == TKR_FIELD_INT);
    return field->kind == TKR_FIELD_INT ? (double)number : (double)(uint64_t)number;
}

// A number that was typed may be outside the range, or too large for the field's type.
static void store_number(const tkr_field *field, uint8_t *bytes, double number) {
    if (field->min < field->max)
        number = fmin(fmax(number, field->min), field->max);
    if (field->kind == TKR_FIELD_FLOAT || field->kind == TKR_FIELD_COLOR) {
        tkr__real_store(bytes, field->scalar_size, fmin(fmax(number, -FLT_MAX), FLT_MAX));
        return;
    }
    const double span = ldexp(1, 8 * (int)field->scalar_size);
    const double least = field->kind == TKR_FIELD_INT ? -span / 2 : 0;
    number = fmin(fmax(round(number), least), floor(nextafter(least + span, 0)));
    tkr__integer_store(bytes, field->scalar_size,
                       number < 0 ? (int64_t)number : (int64_t)(uint64_t)number);
}

// Only a number that was edited is written, so the others keep all of their bits.
static void edit_numbers(const tkr_field *field, uint8_t *bytes, size_t count) {
    double old[4];
    double numbers[4];
    for (size_t i = 0; i < count; i++)
        old[i] = numbers[i] = load_number(field, bytes + i * field->scalar_size);
    bool is_edited = false;
    if (field->kind == TKR_FIELD_COLOR)
        is_edited = tkr_ui_color(numbers, (int)count);
    else if (field->kind == TKR_FIELD_BOOL)
        is_edited = tkr_ui_numbers(0, TKR_SCALAR_BOOL, numbers, (int)count, 0);
    else
        is_edited = tkr_ui_doubles(numbers, (int)count, is_integer(field), field->min, field->max);
    for (size_t i = 0; is_edited && i < count; i++)
        if (numbers[i] != old[i] && isfinite(numbers[i]))
            store_number(field, bytes + i * field->scalar_size, numbers[i]);
}

static void edit_enum(const tkr_field *field, uint8_t *bytes) {
    int count = 0;
    int index = -1; // a number with no name shows as an empty box
    for (; field->enumerator_names[count]; count++)
        if (index < 0 && memcmp(&field->enumerator_values[count], bytes, field->scalar_size) == 0)
            index = count;
    if (tkr_ui_choice(&index, field->enumerator_names, count))
        tkr__integer_store(bytes, field->scalar_size, field->enumerator_values[index]);
}

// ---- Fields

static void edit_reference(const struct field_view *view, const char *label, uint8_t *bytes) {
    const struct object_choice choice = {view->object, view->type->type,
                                         (size_t)(bytes - view->component)};
    tkr_object target;
    memcpy(&target, bytes, sizeof target);
    if (tkr_show_object_choice(view->panel, label, &choice, target))
        memset(bytes, 0, sizeof target);
}

// A new component is all zeros, which is no rotation, so it shows as the identity.
static void edit_quaternion(const struct field_view *view, const char *label, uint8_t *bytes) {
    versors rotation;
    memcpy(rotation.raw, bytes, sizeof rotation.raw);
    if (tkr_edit_rotation(label, &view->panel->angles, &rotation))
        memcpy(bytes, rotation.raw, sizeof rotation.raw);
}

// `count` scalars, which are one element or fit on one line.
static void edit_line(const struct field_view *view, const char *label, size_t start,
                      size_t count) {
    const tkr_field *field = view->field;
    uint8_t *bytes = view->component + field->offset + start;
    if (field->kind == TKR_FIELD_OBJECT) {
        edit_reference(view, label, bytes);
        return;
    }
    if (field->kind == TKR_FIELD_ROTATION) {
        edit_quaternion(view, label, bytes);
        return;
    }
    tkr_ui_field(label, UI_PLAIN, NULL);
    if (field->kind == TKR_FIELD_TEXT && memchr(bytes, '\0', field->size))
        tkr_ui_text_box((char *)bytes, field->size);
    else if (field->kind == TKR_FIELD_TEXT)
        tkr_ui_text(UI_WARNING, "has no terminator");
    else if (field->enumerators)
        edit_enum(field, bytes);
    else
        edit_numbers(field, bytes, count);
    tkr_ui_field_end(false);
}

static void show_element(size_t index, void *context) {
    const struct field_view *view = context;
    const tkr_field *field = view->field;
    char label[128];
    snprintf(label, sizeof label, "%.100s[%zu]", field->name, index);
    edit_line(view, label, index * field->width * field->scalar_size, field->width);
}

static void show_field(struct field_view *view) {
    const tkr_field *field = view->field;
    const size_t scalars = field->size / field->scalar_size;
    const size_t elements = scalars / field->width;
    const bool are_numbers = field->kind != TKR_FIELD_OBJECT && !field->enumerators;
    if (elements == 1 || field->kind == TKR_FIELD_TEXT ||
        (are_numbers && field->width == 1 && scalars <= MOST_INLINE_ELEMENTS)) {
        edit_line(view, field->name, 0, scalars);
    } else if (tkr_ui_node(0, field->name, 0, NULL)) {
        tkr_ui_rows(elements, VISIBLE_ELEMENTS, show_element, view);
        tkr_ui_node_end();
    }
}

// ---- Components

static void show_component(struct selection_panel *panel, tkr_object object,
                           const tkr_component_info *type) {
    uint8_t *component = tkr_component_get_(TKR_HERE, object, type->type);
    if (!component || !tkr_ui_node(0, type->name, UI_NODE_OPEN, NULL))
        return;
    if (!type->fields)
        tkr_ui_text(UI_FAINT, "To edit it here, call tkr_component_describe.");
    for (size_t i = 0; type->fields && i < type->field_count; i++)
        show_field(&(struct field_view){panel, object, type, &type->fields[i], component});
    if (tkr_ui_button("Remove component"))
        tkr_component_remove_(TKR_HERE, object, type->type);
    tkr_ui_node_end();
}

static void add_component(tkr_object object, const tkr_component_info *type) {
    void *zeros = calloc(1, type->size);
    if (zeros)
        tkr_component_add_(TKR_HERE, object, type->type, zeros);
    free(zeros);
}

static void offer_components(tkr_object object) {
    const char *names[MOST_TYPES + 1] = {"choose one"};
    size_t numbers[MOST_TYPES + 1];
    size_t count = 1;
    tkr_component_info type;
    for (size_t i = 0; i < MOST_TYPES && tkr_component_type_at(i, &type); i++) {
        if (type.fields && !tkr_component_has_(TKR_HERE, object, type.type)) {
            numbers[count] = i;
            names[count++] = type.name;
        }
    }
    const int chosen = count > 1 ? tkr_choose("new component", 0, names, count) : 0;
    if (chosen > 0 && tkr_component_type_at(numbers[chosen], &type))
        add_component(object, &type);
}

void tkr_show_components(struct selection_panel *panel, tkr_object object) {
    tkr_component_info type;
    for (size_t i = 0; tkr_component_type_at(i, &type); i++)
        show_component(panel, object, &type);
    offer_components(object);
}
