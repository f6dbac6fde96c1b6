// Keeps unknown keys and components, and writes them again.
#include "content/scene_file/unknown.h"

#include "base/spelling.h"
#include "components/field.h"
#include "components/store.h"

struct unknown_item {
    enum unknown_place place;
    const char *component;        // that a field belongs to
    struct scene_text *text;      // holds a reference, for the sake of `key`
    const struct json_value *key; // which its value follows
    tkr_id prefab_root;           // of the copy whose file has it; 0 for the scene's own file
    id_list targets; // for each JSON object in the value: what it refers to, or 0 if it does not
};

struct unknown_data {
    struct resource resource;
    tkr_id id; // of its object or scene
    ARRAY(struct unknown_item) items;
};

static void free_item(struct unknown_item *item) {
    tkr__release(&item->text->resource);
    ARRAY_FREE(&item->targets);
}

static void free_data(struct resource *resource) {
    struct unknown_data *data = (struct unknown_data *)resource;
    ARRAY_EACH (struct unknown_item, item, &data->items)
        free_item(item);
    ARRAY_FREE(&data->items);
    tkr__free(data);
}

const struct unknown_data *tkr__unknown_of(tkr_id id) {
    if (tkr__id_kind(id) == KIND_OBJECT)
        return (const struct unknown_data *)tkr__object_origin(tkr__id_index(id), ORIGIN_UNKNOWN);
    const struct scene *scene = (const struct scene *)tkr__peek(id);
    const struct scene_origin *origin = scene ? (const struct scene_origin *)scene->origin : NULL;
    return origin ? (const struct unknown_data *)origin->unknown : NULL;
}

static bool is_at(const struct unknown_item *item, enum unknown_place place,
                  const char *component) {
    return item->place == place && (!component || strcmp(item->component, component) == 0);
}

// ---- Loading

void tkr__check_spelling(struct scene_load *load, const struct json_value *entry, const char *what,
                         const char *const keys[]) {
    tkr__json_check_repeats(&load->reader, entry);
    JSON_EACH (key, entry) {
        if (load->reader.failed || tkr__find_word(key->string, keys) >= 0)
            continue;
        struct spelling spelling = {.typed = key->string, .length = strlen(key->string)};
        for (size_t i = 0; keys[i]; i++)
            tkr__spelling_offer(&spelling, keys[i]);
        // A longer or shorter word, such as "max_speed" beside "speed", is no slip of the finger.
        if (spelling.best && spelling.distance <= 2 && !tkr__json_get(entry, spelling.best))
            READ_FAIL(&load->reader, key, "%s has no key \"%.200s\"; did you mean \"%s\"?", what,
                      key->string, spelling.best);
        else if (tkr__first_time(tkr__hash_string((uintptr_t)load->library->path, key->string)))
            tkr__report_in_file(load->library->path, key->line, TKR_WARNING,
                                TKR_CODE_BAD_SCENE_FILE,
                                "%s has no key \"%.200s\", so it is only kept for saving; %s", what,
                                key->string, tkr__suggest_word(key->string, keys).text);
    }
}

// NULL if memory ran out.
static struct unknown_data *data_for(tkr_id id) {
    static const struct resource_class class = {.free = free_data};
    struct unknown_data *data = (struct unknown_data *)tkr__unknown_of(id);
    if (data)
        return data;
    const bool is_object = tkr__id_kind(id) == KIND_OBJECT;
    struct scene_origin *origin =
        is_object ? NULL : tkr__scene_origin((struct scene *)tkr__peek(id));
    data = is_object || origin ? tkr__resource_new(sizeof *data, &class) : NULL;
    if (!data)
        return NULL;
    data->id = id;
    if (origin)
        origin->unknown = &data->resource;
    return origin || tkr__object_set_origin(tkr__id_index(id), ORIGIN_UNKNOWN, &data->resource)
               ? data
               : NULL;
}

// A file may say again what the prefab of this object has said.
static void drop_inherited(struct unknown_data *data, const struct unknown_item *added) {
    for (size_t i = 0; i < data->items.count && data->items.items[i].text != added->text; i++) {
        struct unknown_item *item = &data->items.items[i];
        if (is_at(item, added->place, added->component) &&
            strcmp(item->key->string, added->key->string) == 0) {
            free_item(item);
            ARRAY_REMOVE(&data->items, i);
            return;
        }
    }
}

void tkr__keep_unknown(struct scene_build *build, tkr_id id, enum unknown_place place,
                       const char *component, const struct json_value *key) {
    struct scene_load *load = build->load;
    struct unknown_data *data = load->reader.failed ? NULL : data_for(id);
    if (!tkr__load_check(load, data != NULL))
        return;
    struct unknown_item item = {place, component, load->library->text, key, build->root.id};
    tkr__retain(&item.text->resource);
    for (const struct json_value *value = key + 1; value < key + key->span; value++)
        if (value->kind == JSON_OBJECT)
            tkr__load_check(load, ARRAY_PUSH(&item.targets, tkr__guess_reference(build, value).id));
    drop_inherited(data, &item);
    if (load->reader.failed || !tkr__load_check(load, ARRAY_PUSH(&data->items, item)))
        free_item(&item);
}

void tkr__keep_unknown_keys(struct scene_build *build, tkr_id id, const struct json_value *entry,
                            const char *const keys[]) {
    JSON_EACH (key, entry)
        if (tkr__find_word(key->string, keys) < 0)
            tkr__keep_unknown(build, id, UNKNOWN_KEY, NULL, key);
}

// ---- Saving

static void copy_value(struct scene_save *save, const char *key, const struct json_value *value,
                       const tkr_id **next_target);

static void copy_container(struct scene_save *save, const char *key, const struct json_value *value,
                           const tkr_id **next_target) {
    const bool is_object = value->kind == JSON_OBJECT;
    const tkr_id target = is_object ? *(*next_target)++ : 0;
    if (target) {
        tkr__write_reference(save, key, target);
        return;
    }
    tkr__json_open_inline(tkr__save_writer(save), key, is_object ? '{' : '[');
    JSON_EACH (item, value)
        copy_value(save, is_object ? item->string : NULL,
                   is_object ? tkr__json_value_of(item) : item, next_target);
    tkr__json_close(tkr__save_writer(save), is_object ? '}' : ']');
}

static void copy_value(struct scene_save *save, const char *key, const struct json_value *value,
                       const tkr_id **next_target) {
    struct json_writer *writer = tkr__save_writer(save);
    if (value->kind == JSON_NULL)
        tkr__json_null(writer, key);
    else if (value->kind == JSON_BOOLEAN)
        tkr__json_bool(writer, key, value->boolean);
    else if (value->kind == JSON_NUMBER)
        tkr__json_double(writer, key, value->number);
    else if (value->kind == JSON_STRING)
        tkr__json_string(writer, key, value->string);
    else
        copy_container(save, key, value, next_target);
}

// The program may have described the type since, and given the object a real one.
static bool is_replaced(const struct unknown_data *data, const struct unknown_item *item) {
    if (item->place == UNKNOWN_COMPONENT)
        return tkr__table_column(tkr__store_place(tkr__id_index(data->id)).table,
                                 tkr__described_type(item->key->string)) != NULL;
    const struct component_type *type =
        item->place == UNKNOWN_FIELD ? tkr__described_type(item->component) : NULL;
    for (size_t i = 0; type && i < type->field_count; i++)
        if (strcmp(type->fields[i].name, item->key->string) == 0)
            return true;
    return false;
}

void tkr__write_unknown(struct scene_save *save, const struct unknown_data *data,
                        enum unknown_place place, const char *component) {
    for (size_t i = 0; data && i < data->items.count; i++) {
        const struct unknown_item *item = &data->items.items[i];
        const struct saved_object *prefab = tkr__saved_object(save, item->prefab_root);
        const tkr_id *next_target = item->targets.items;
        // What a prefab says stays in its own file, if this one refers to that.
        if (is_at(item, place, component) && !(prefab && prefab->original) &&
            !is_replaced(data, item))
            copy_value(save, item->key->string, tkr__json_value_of(item->key), &next_target);
    }
}
