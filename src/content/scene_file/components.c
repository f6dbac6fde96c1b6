// An object's components in a scene file: {"body": {"mass": 2}}. A field that is left out is zero,
// or in a part of a prefab, is as the prefab has it. There, null removes a component.
#include "base/spelling.h"
#include "components/deferred.h"
#include "components/field.h"
#include "components/store.h"
#include "content/scene_file/fields.h"
#include "content/scene_file/unknown.h"

#include <stdio.h>

// NULL if it has none. `row` may be NO_ROW.
static const uint8_t *component_of(uint32_t row, const struct component_type *type) {
    const struct store_place entry = tkr__store_place(row);
    const struct column *column = tkr__table_column(entry.table, type);
    return column ? tkr__column_value(column, entry.place) : NULL;
}

// ---- Loading

// A tool knows none of a game's types, so this is a warning only if it looks like a slip.
static void report_unknown_type(const struct scene_load *load, const struct json_value *key) {
    if (!tkr__first_time(tkr__hash_string(~(uintptr_t)load->library->path, key->string)))
        return;
    struct spelling spelling = {.typed = key->string, .length = strlen(key->string)};
    for (size_t i = 0; i < tkr__component_types.count; i++)
        if (tkr__component_types.items[i].fields)
            tkr__spelling_offer(&spelling, tkr__component_types.items[i].name);
    char hint[160] = "to use it, call tkr_component_describe before loading";
    if (spelling.best)
        snprintf(hint, sizeof hint, "did you mean \"%s\"?", spelling.best);
    tkr__report_in_file(load->library->path, key->line, spelling.best ? TKR_WARNING : TKR_NOTE,
                        TKR_CODE_BAD_COMPONENT,
                        "this program has described no component \"%.200s\", so it is only kept "
                        "for saving; %s",
                        key->string, hint);
}

// `names` has room for every field's name and a NULL.
static void read_fields(struct scene_build *build, tkr_object object,
                        const struct json_value *entry, const struct component_type *type,
                        const char **names, uint8_t *bytes) {
    char what[128];
    snprintf(what, sizeof what, "the component \"%s\"", type->name);
    for (size_t i = 0; i < type->field_count; i++)
        names[i] = type->fields[i].name;
    if (!tkr__json_require(&build->load->reader, entry, JSON_OBJECT, what))
        return;
    tkr__check_spelling(build->load, entry, what, names);
    JSON_EACH (key, entry) {
        const int index = tkr__find_word(key->string, names);
        if (index < 0)
            tkr__keep_unknown(build, object.id, UNKNOWN_FIELD, type->name, key);
        else
            tkr__read_field(build, &type->fields[index], tkr__json_value_of(key), bytes);
    }
}

static void load_component(struct scene_build *build, tkr_object object,
                           const struct json_value *entry, struct component_type *type) {
    struct scene_load *load = build->load;
    const uint32_t row = tkr__id_index(object.id);
    tkr__store_catch_up();
    if (entry->kind == JSON_NULL) {
        tkr__component_remove(row, type);
        return;
    }
    const uint8_t *old = component_of(row, type);
    uint8_t *bytes = old ? tkr__duplicate(old, type->size) : tkr__allocate(1, type->size);
    const char **names = bytes ? tkr__allocate(type->field_count + 1, sizeof *names) : NULL;
    if (tkr__load_check(load, names != NULL))
        read_fields(build, object, entry, type, names, bytes);
    tkr__load_check(load, !load->reader.failed && tkr__component_add(row, type, bytes));
    tkr__free(names);
    tkr__free(bytes);
}

void tkr__load_components(struct scene_build *build, const struct object_entry *entry) {
    struct json_reader *reader = &build->load->reader;
    const struct json_value *components =
        tkr__json_get_or(reader, entry->json, "components", &tkr__json_empty_object);
    if (components->count > 1)
        tkr__json_check_repeats(reader, components);
    JSON_EACH (key, components) {
        struct component_type *type = tkr__described_type(key->string);
        if (reader->failed)
            return;
        if (type) {
            load_component(build, entry->object, tkr__json_value_of(key), type);
        } else {
            report_unknown_type(build->load, key);
            tkr__keep_unknown(build, entry->object.id, UNKNOWN_COMPONENT, NULL, key);
        }
    }
}

// ---- Saving

static void write_component(struct scene_save *save, uint32_t row,
                            const struct component_type *type, const uint8_t *baseline) {
    struct json_writer *writer = tkr__save_writer(save);
    const uint8_t *bytes = component_of(row, type);
    if (!bytes) {
        if (baseline)
            tkr__json_null(writer, type->name);
        return;
    }
    struct optional_entry entry = {*writer};
    tkr__json_open_inline(writer, type->name, '{');
    entry.empty_length = baseline ? writer->text.length : 0;
    for (size_t i = 0; i < type->field_count; i++)
        tkr__write_field(save, row, &type->fields[i], bytes, baseline);
    tkr__write_unknown(save, tkr__unknown_of(tkr__object_id(row)), UNKNOWN_FIELD, type->name);
    tkr__entry_close(save, &entry, '}');
}

// One warning for each type is enough.
static void report_undescribed(struct scene_save *save, uint32_t row) {
    const struct component_table *table = tkr__store_place(row).table;
    for (size_t i = 0; table && i < table->column_count; i++) {
        const struct component_type *type = table->columns[i].type;
        if (!type->fields)
            tkr__report_unsaved_once(save, "the component", type->name,
                                     "describe its fields with tkr_component_describe");
    }
}

// The first type by name after `previous` that either object has. The order in which the program
// met its types must not show in the file.
static const struct component_type *next_type(const uint32_t rows[2], const char *previous) {
    const struct component_type *next = NULL;
    for (size_t side = 0; side < 2; side++) {
        const struct component_table *table = tkr__store_place(rows[side]).table;
        for (size_t i = 0; table && i < table->column_count; i++) {
            const struct component_type *type = table->columns[i].type;
            if (type->fields && strcmp(type->name, previous) > 0 &&
                (!next || strcmp(type->name, next->name) < 0))
                next = type;
        }
    }
    return next;
}

void tkr__write_components(struct scene_save *save, uint32_t row, const struct baseline *baseline) {
    const uint32_t rows[] = {row, baseline->row};
    const struct unknown_data *unknown = tkr__unknown_of(tkr__object_id(row));
    report_undescribed(save, row);
    if (!unknown && !next_type(rows, ""))
        return;
    const struct optional_entry entry = tkr__entry_open(save, "components", '{');
    for (const struct component_type *type = next_type(rows, ""); type;
         type = next_type(rows, type->name))
        write_component(save, row, type, component_of(baseline->row, type));
    tkr__write_unknown(save, unknown, UNKNOWN_COMPONENT, NULL);
    tkr__entry_close(save, &entry, '}');
}
