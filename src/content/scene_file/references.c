// References to objects: {"object": "door"}, or with an "id", {"object": 7}. A part of a copy
// is {"object": "car", "part": "wheel"}. A reference can be told from other data by its form alone,
// so it also survives in a component that the program does not know.
#include "base/spelling.h"
#include "content/scene_file/load.h"
#include "content/scene_file/save.h"
#include "world/pose.h"

#include <tukor/query.h>

#include <limits.h>

#define AMBIGUOUS (MODEL_NONE - 1) // in place of a number, for a name that several objects have

static const char *name_of(tkr_id object) {
    return tkr_ok_(object) ? tkr_object_get_name_(tkr__call.site, (tkr_object){object}) : "";
}

// ---- Loading

static void add_name(struct scene_load *load, uint32_t *place, size_t number) {
    if (tkr__load_check(load, place != NULL))
        *place = *place == MODEL_NONE ? (uint32_t)number : AMBIGUOUS;
}

void tkr__index_entry(struct scene_build *build) {
    struct scene_load *load = build->load;
    const size_t number = build->entries.count - 1;
    const struct object_entry *entry = &build->entries.items[number];
    const char *name = name_of(entry->object.id);
    if (*name)
        add_name(load, tkr__names_slot(&build->by_name, name, strlen(name)), number);
    const int id = tkr__get_int(&load->reader, entry->json, "id", 0, INT_MAX, -1);
    if (id < 0)
        return;
    const uint32_t other = tkr__names_find(&build->by_id, &id, sizeof id);
    if (other != MODEL_NONE)
        READ_FAIL(&load->reader, entry->json, "the object on line %d has the id %d already",
                  build->entries.items[other].json->line, id);
    add_name(load, tkr__names_slot(&build->by_id, &id, sizeof id), number);
}

// The key is the root's handle and a hash of the name.
static uint32_t *part_slot(struct scene_build *build, tkr_object root, const char *name) {
    const uint64_t key[] = {root.id, name ? tkr__hash_string(HASH_INITIAL_STATE, name) : 0};
    return tkr__names_slot(&build->parts, key, name ? sizeof key : sizeof *key);
}

// This happens before the file renames any part, so references always use the original names.
static void index_parts(struct scene_build *build, tkr_object root, const id_list *parts) {
    uint32_t *is_indexed = part_slot(build, root, NULL);
    if (!tkr__load_check(build->load, is_indexed != NULL) || *is_indexed != MODEL_NONE)
        return;
    *is_indexed = 1;
    for (size_t i = 1; i < parts->count; i++)
        if (*name_of(parts->items[i]))
            add_name(build->load, part_slot(build, root, name_of(parts->items[i])), i);
}

static const id_list *parts_of(tkr_object root) {
    static const id_list none;
    const struct spawned_copy *copy = tkr_ok(root) ? tkr__copy_at(tkr__id_index(root.id)) : NULL;
    return copy ? &copy->spawned.parts : &none;
}

// MODEL_NONE or AMBIGUOUS, in silence, if `which` means no single part.
static uint32_t part_number(struct scene_build *build, tkr_object root,
                            const struct json_value *which) {
    const id_list *parts = parts_of(root);
    index_parts(build, root, parts);
    if (which->kind == JSON_NUMBER && which->number >= 1 && which->number < (double)parts->count &&
        which->number == floor(which->number))
        return (uint32_t)which->number;
    const uint32_t *place =
        which->kind == JSON_STRING ? part_slot(build, root, which->string) : NULL;
    return place ? *place : MODEL_NONE;
}

static void report_name(struct json_reader *reader, const struct json_value *value,
                        const char *what, const char *suggestion) {
    READ_FAIL(reader, value, "there is no %s called \"%.200s\"%s%s%s", what, value->string,
              suggestion ? "; did you mean \"" : "", suggestion ? suggestion : "",
              suggestion ? "\"?" : "");
}

tkr_object tkr__find_part(struct scene_build *build, tkr_object root,
                          const struct json_value *which) {
    struct json_reader *reader = &build->load->reader;
    const id_list *parts = parts_of(root);
    const uint32_t number = part_number(build, root, which);
    if (number < AMBIGUOUS && tkr_ok_(parts->items[number]))
        return (tkr_object){tkr__hand_out(tkr__id_index(parts->items[number]))};
    if (parts->count < 2) {
        READ_FAIL(reader, which,
                  "this object has no parts; only a model or a prefab can have them");
    } else if (number == AMBIGUOUS) {
        READ_FAIL(reader, which, "several parts are called \"%.200s\"; give the number of one",
                  which->string);
    } else if (which->kind == JSON_STRING) {
        struct spelling spelling = {.typed = which->string, .length = strlen(which->string)};
        for (size_t i = 1; i < parts->count; i++)
            tkr__spelling_offer(&spelling, name_of(parts->items[i]));
        report_name(reader, which, "part", spelling.best);
    } else {
        READ_FAIL(reader, which, "\"part\" must be the name of a part, or its number from 1 to %zu",
                  parts->count - 1);
    }
    return (tkr_object){0};
}

// Like part_number, for a place in `entries`.
static uint32_t entry_number(const struct scene_build *build, const struct json_value *which) {
    if (which->kind == JSON_STRING)
        return tkr__names_find(&build->by_name, which->string, strlen(which->string));
    if (which->kind != JSON_NUMBER || which->number < 0 || which->number > INT_MAX ||
        which->number != floor(which->number))
        return MODEL_NONE;
    return tkr__names_find(&build->by_id, &(int){(int)which->number}, sizeof(int));
}

static tkr_object find_object(struct scene_build *build, const struct json_value *which) {
    struct json_reader *reader = &build->load->reader;
    const uint32_t number = entry_number(build, which);
    if (number < AMBIGUOUS)
        return build->entries.items[number].object;
    if (number == AMBIGUOUS) {
        READ_FAIL(reader, which,
                  "several objects are called \"%.200s\"; give one of them \"id\": 1, and write "
                  "{\"object\": 1}",
                  which->string);
    } else if (which->kind == JSON_STRING) {
        struct spelling spelling = {.typed = which->string, .length = strlen(which->string)};
        ARRAY_EACH (const struct object_entry, entry, &build->entries)
            if (!entry->is_part)
                tkr__spelling_offer(&spelling, name_of(entry->object.id));
        report_name(reader, which, "object", spelling.best);
    } else {
        READ_FAIL(reader, which, "\"object\" must be the name or the \"id\" of an object");
    }
    return (tkr_object){0};
}

tkr_object tkr__read_reference(struct scene_build *build, const struct json_value *value,
                               const char *what) {
    static const char *const keys[] = {"object", "part", NULL};
    if (value->kind == JSON_NULL || build->load->reader.failed)
        return (tkr_object){0};
    if (value->kind == JSON_OBJECT)
        tkr__check_entry(build->load, value, "a reference", keys);
    const struct json_value *which = tkr__json_get(value, "object");
    if (!which) {
        READ_FAIL(&build->load->reader, value,
                  "\"%.200s\" must be null, or refer to an object, as in {\"object\": \"%.200s\"}",
                  what, value->kind == JSON_STRING ? value->string : "door");
        return (tkr_object){0};
    }
    const tkr_object object = find_object(build, which);
    const struct json_value *part = tkr__json_get(value, "part");
    return object.id && part ? tkr__find_part(build, object, part) : object;
}

tkr_object tkr__guess_reference(struct scene_build *build, const struct json_value *value) {
    const struct json_value *which = tkr__json_get(value, "object");
    const struct json_value *part = tkr__json_get(value, "part");
    const uint32_t number =
        which && value->count == (part ? 2 : 1) ? entry_number(build, which) : MODEL_NONE;
    if (number >= AMBIGUOUS)
        return (tkr_object){0};
    const tkr_object object = build->entries.items[number].object;
    if (!part)
        return object;
    const uint32_t index = part_number(build, object, part);
    return (tkr_object){index < AMBIGUOUS ? parts_of(object)->items[index] : 0};
}

tkr_object tkr__get_parent(struct scene_build *build, const struct json_value *entry,
                           tkr_object fallback) {
    const struct json_value *value = tkr__json_get(entry, "parent");
    const tkr_object parent = value ? tkr__read_reference(build, value, "parent") : fallback;
    return parent.id ? parent : build->root;
}

// ---- Saving

static bool has_unique_name(const struct scene_save *save, uint32_t row) {
    const char *name = name_of(tkr__object_id(row));
    return *name && tkr__names_find(&save->name_uses, name, strlen(name)) == 1;
}

void tkr__write_id(struct scene_save *save, uint32_t row) {
    if (save->objects[row].is_referred_to && !has_unique_name(save, row))
        tkr__json_number(tkr__save_writer(save), "id", save->objects[row].id);
}

void tkr__write_part_key(struct scene_save *save, const struct original *original, uint32_t part) {
    const struct baseline *baseline = &original->parts.items[part];
    if (baseline->has_unique_name)
        tkr__json_string(tkr__save_writer(save), "part", baseline->name);
    else
        tkr__json_number(tkr__save_writer(save), "part", part);
}

void tkr__write_reference(struct scene_save *save, const char *key, tkr_id object) {
    struct json_writer *writer = tkr__save_writer(save);
    const struct saved_object *target = tkr__saved_object(save, object);
    if (!target) {
        if (tkr__object_peek(object) != NO_ROW)
            tkr__report_unsaved(save, "the reference to the object", name_of(object),
                                "that object is not in the same scene");
        tkr__json_null(writer, key);
        return;
    }
    save->objects[target->root].is_referred_to = true;
    tkr__json_open_inline(writer, key, '{');
    if (has_unique_name(save, target->root))
        tkr__json_string(writer, "object", name_of(tkr__object_id(target->root)));
    else
        tkr__json_number(writer, "object", save->objects[target->root].id);
    if (target->part > 0)
        tkr__write_part_key(save, target->original, target->part);
    tkr__json_close(writer, '}');
}
