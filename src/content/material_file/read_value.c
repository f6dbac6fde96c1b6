// Reads the values of a material file.
#include "content/material_file/document.h"

#include "content/material_file/fields.h"
#include "content/material_file/format.h"

#include <math.h>

// ---- Numbers

// JSON has no way to write these three as numbers.
static bool read_special(const char *word, double *number) {
    static const struct {
        const char *word;
        double number;
    } specials[] = {{"inf", INFINITY}, {"-inf", -INFINITY}, {"nan", NAN}};
    for (size_t i = 0; i < COUNT_OF(specials); i++) {
        if (strcmp(word, specials[i].word) == 0) {
            *number = specials[i].number;
            return true;
        }
    }
    return false;
}

static bool append_number(const struct json *json, const struct json_value *value,
                          struct entry *entry) {
    double number = 0;
    if (value->kind == JSON_BOOLEAN)
        number = value->boolean;
    else if (value->kind == JSON_NUMBER && isfinite(value->number))
        number = value->number;
    else if (value->kind == JSON_NUMBER)
        return JSON_FAIL(json, value, "a number of \"%.200s\" is too large", entry->name);
    else if (value->kind != JSON_STRING || !read_special(value->string, &number))
        return JSON_FAIL(json, value, "\"%.200s\" has %s where a number belongs%s", entry->name,
                         tkr__json_describe(value->kind),
                         value->kind == JSON_STRING ? "; write numbers with no quotation marks, "
                                                      "and give each texture a key of its own"
                                                    : "");
    return ARRAY_PUSH(&entry->numbers, number);
}

static bool append_numbers(const struct json *json, const struct json_value *array,
                           struct entry *entry) {
    JSON_EACH (item, array)
        if (!append_number(json, item, entry))
            return false;
    return true;
}

static bool read_array(const struct json *json, const struct json_value *array,
                       struct entry *entry) {
    if (array->count == 0)
        return JSON_FAIL(json, array, "\"%.200s\" has no numbers; give some, or remove it",
                         entry->name);
    const struct json_value *first = array + 1;
    if (first->kind != JSON_ARRAY)
        return append_numbers(json, array, entry);
    entry->rows = first->count;
    JSON_EACH (column, array) {
        if (column->kind != JSON_ARRAY || column->count != entry->rows || entry->rows == 0)
            return JSON_FAIL(
                json, column,
                "the columns of \"%.200s\" must be arrays of numbers, all of one length",
                entry->name);
        if (!append_numbers(json, column, entry))
            return false;
    }
    return true;
}

// ---- Textures

static bool append_path(const struct json *json, const struct json_value *path,
                        struct entry *entry) {
    if (!tkr__expect_name(json, path, "the path of a texture"))
        return false;
    entry->paths[entry->path_count++] = path->string;
    return true;
}

static bool read_short_texture(const struct json *json, const struct json_value *path,
                               struct entry *entry) {
    const char *text = path->string;
    if (tkr__looks_like_numbers(text))
        return JSON_FAIL(json, path,
                         "\"%.200s\" is the string \"%.200s\", which would name an image; write "
                         "numbers with no quotation marks, as in 0.5 or [1, 0.5]",
                         entry->name, text);
    return append_path(json, path, entry);
}

static bool read_paths(const struct json *json, const struct json_value *texture,
                       struct entry *entry) {
    const struct json_value *path = tkr__json_get(texture, "path");
    const struct json_value *cube = tkr__json_get(texture, "cube");
    if (!path == !cube)
        return JSON_FAIL(json, texture, "the texture \"%.200s\" needs either \"path\" or \"cube\"",
                         entry->name);
    if (path)
        return append_path(json, path, entry);
    if (cube->kind != JSON_ARRAY || cube->count != COUNT_OF(entry->paths))
        return JSON_FAIL(json, cube,
                         "\"cube\" must be an array of six paths, in the order +x -x +y -y +z -z");
    JSON_EACH (face, cube)
        if (!append_path(json, face, entry))
            return false;
    return true;
}

static bool read_texture(const struct json *json, const struct json_value *texture,
                         struct entry *entry) {
    static const char *const keys[] = {"path",   "cube",    "wrap", "wrap_v",
                                       "filter", "mipmaps", "srgb", NULL};
    int wrap = 0;
    int wrap_v = 0;
    int filter = 0;
    int mipmaps = 0;
    bool srgb = false;
    const bool is_read = tkr__fields_check(json, texture, "a texture", keys) &&
                         read_paths(json, texture, entry) &&
                         tkr__field_word(json, texture, "wrap", tkr__wrap_words, &wrap) &&
                         tkr__field_word(json, texture, "wrap_v", tkr__wrap_words, &wrap_v) &&
                         tkr__field_word(json, texture, "filter", tkr__filter_words, &filter) &&
                         tkr__field_word(json, texture, "mipmaps", tkr__mipmaps_words, &mipmaps) &&
                         tkr__field_flag(json, texture, "srgb", &srgb);
    entry->options = (tkr_texture_options){(tkr_wrap)wrap, (tkr_wrap)wrap_v, (tkr_filter)filter,
                                           (tkr_mipmaps)mipmaps, srgb};
    return is_read;
}

// ---- Sets of values

static bool read_value(const struct json *json, const struct json_value *value,
                       struct entry *entry) {
    switch (value->kind) {
    case JSON_STRING:
        return read_short_texture(json, value, entry);
    case JSON_OBJECT:
        return read_texture(json, value, entry);
    case JSON_ARRAY:
        return read_array(json, value, entry);
    default:
        return append_number(json, value, entry);
    }
}

bool tkr__read_entries(const struct json *json, const struct json_value *object, bool is_unused,
                       entry_list *entries) {
    const char *what = is_unused ? "\"unused_values\"" : "\"values\"";
    if (!object)
        return true;
    if (!tkr__json_expect(json, object, JSON_OBJECT, what))
        return false;
    if (object->count > MOST_ENTRIES)
        return JSON_FAIL(json, object, "%s has more than %d keys; give an array as one value", what,
                         MOST_ENTRIES);
    // An unused name repeats where a shorter value came after a longer one.
    if (!is_unused && !tkr__fields_differ(json, object))
        return false;
    JSON_EACH (key, object) {
        const struct json_value *value = tkr__json_value_of(key);
        const struct entry entry = {.name = key->string, .line = key->line, .is_unused = is_unused};
        if (value->kind != JSON_NULL &&
            (!ARRAY_PUSH(entries, entry) ||
             !read_value(json, value, &entries->items[entries->count - 1])))
            return false;
    }
    return true;
}
