// Checks the keys and the values of a JSON document that people edit.
#include "base/io/json_reader.h"

#include "base/assert.h"
#include "base/memory.h"
#include "base/spelling.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int tkr__find_word(const char *word, const char *const words[]) {
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

struct key_hint tkr__suggest_word(const char *typed, const char *const words[]) {
    struct spelling spelling = {.typed = typed, .length = strlen(typed)};
    struct key_hint hint = {"choose from"};
    for (size_t i = 0; words[i]; i++) {
        tkr__spelling_offer(&spelling, words[i]);
        const size_t length = strlen(hint.text);
        snprintf(hint.text + length, sizeof hint.text - length, "%s \"%s\"", i ? "," : "",
                 words[i]);
    }
    if (spelling.best)
        snprintf(hint.text, sizeof hint.text, "did you mean \"%s\"?", spelling.best);
    return hint;
}

static int compare_keys(const void *left, const void *right) {
    const struct json_value *a = left;
    const struct json_value *b = right;
    const int order = strcmp(a->string, b->string);
    return order ? order : a->line - b->line;
}

void tkr__json_check_repeats(struct json_reader *reader, const struct json_value *object) {
    struct json_value *keys = reader->failed ? NULL : tkr__allocate(object->count, sizeof *keys);
    reader->failed = !keys;
    if (!keys)
        return;
    size_t count = 0;
    JSON_EACH (key, object)
        keys[count++] = *key;
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (strcmp(keys[i - 1].string, keys[i].string) == 0)
            READ_FAIL(reader, &keys[i], "\"%.200s\" is given on line %d already; remove one",
                      keys[i].string, keys[i - 1].line);
    tkr__free(keys);
}

void tkr__json_check_keys(struct json_reader *reader, const struct json_value *object,
                          const char *what, const char *const keys[]) {
    ASSERT(object->kind == JSON_OBJECT);
    JSON_EACH (key, object)
        if (tkr__find_word(key->string, keys) < 0)
            READ_FAIL(reader, key, "%s has no key \"%.200s\"; %s", what, key->string,
                      tkr__suggest_word(key->string, keys).text);
    tkr__json_check_repeats(reader, object);
}

bool tkr__json_require(struct json_reader *reader, const struct json_value *value,
                       enum json_kind kind, const char *what) {
    reader->failed = reader->failed || !tkr__json_expect(&reader->json, value, kind, what);
    return !reader->failed;
}

const char *tkr__json_name(struct json_reader *reader, const struct json_value *value,
                           const char *what) {
    if (tkr__json_require(reader, value, JSON_STRING, what) && !*value->string)
        READ_FAIL(reader, value, "%s cannot be empty", what);
    return reader->failed ? "" : value->string;
}

const struct json_value *tkr__json_get_or(struct json_reader *reader,
                                          const struct json_value *object, const char *key,
                                          const struct json_value *fallback) {
    const struct json_value *value = tkr__json_get(object, key);
    char what[64];
    snprintf(what, sizeof what, "\"%s\"", key);
    return value && tkr__json_require(reader, value, fallback->kind, what) ? value : fallback;
}

const struct json_value tkr__json_empty_array = {.kind = JSON_ARRAY, .span = 1};
const struct json_value tkr__json_empty_object = {.kind = JSON_OBJECT, .span = 1};

bool tkr__json_get_flag(struct json_reader *reader, const struct json_value *object,
                        const char *key, bool by_default) {
    const struct json_value fallback = {.kind = JSON_BOOLEAN, .boolean = by_default};
    return tkr__json_get_or(reader, object, key, &fallback)->boolean;
}

float tkr__json_get_float(struct json_reader *reader, const struct json_value *object,
                          const char *key, float by_default) {
    const struct json_value fallback = {.kind = JSON_NUMBER, .number = by_default};
    const struct json_value *value = tkr__json_get_or(reader, object, key, &fallback);
    if (fabs(value->number) > FLT_MAX)
        READ_FAIL(reader, value, "\"%s\" is too large for a float", key);
    return reader->failed ? by_default : (float)value->number;
}

uint8_t tkr__json_get_byte(struct json_reader *reader, const struct json_value *object,
                           const char *key) {
    const struct json_value zero = {.kind = JSON_NUMBER};
    const struct json_value *value = tkr__json_get_or(reader, object, key, &zero);
    if (value->number < 0 || value->number > UINT8_MAX || value->number != floor(value->number))
        READ_FAIL(reader, value, "\"%s\" must be a whole number from 0 to 255", key);
    return reader->failed ? 0 : (uint8_t)value->number;
}

void tkr__json_get_color(struct json_reader *reader, const struct json_value *object,
                         const char *key, float color[4]) {
    const struct json_value *array = tkr__json_get_or(reader, object, key, &tkr__json_empty_array);
    size_t count = 0;
    JSON_EACH (item, array)
        if (count < 4 && item->kind == JSON_NUMBER && fabs(item->number) <= FLT_MAX)
            color[count++] = (float)item->number;
    if (array != &tkr__json_empty_array && (count != 4 || array->count != 4))
        READ_FAIL(reader, array, "\"%s\" must be an array of four numbers", key);
}

int tkr__json_get_word(struct json_reader *reader, const struct json_value *object, const char *key,
                       const char *const words[]) {
    const struct json_value *value = tkr__json_get(object, key);
    if (value && value->kind != JSON_STRING)
        READ_FAIL(reader, value, "\"%s\" cannot be %s; %s", key, tkr__json_describe(value->kind),
                  tkr__suggest_word("", words).text);
    else if (value && tkr__find_word(value->string, words) < 0)
        READ_FAIL(reader, value, "\"%s\" cannot be \"%.200s\"; %s", key, value->string,
                  tkr__suggest_word(value->string, words).text);
    return value && !reader->failed ? tkr__find_word(value->string, words) : 0;
}

// This comes before any other check, since a later version may look quite different.
bool tkr__json_check_version(const struct json *json, const char *what, const char *name,
                             int newest) {
    const struct json_value *format = tkr__json_get(json->root, "format");
    if (!tkr__json_is(format, JSON_STRING) || strcmp(format->string, name) != 0)
        return JSON_FAIL(json, format ? format : json->root,
                         "this is no %s file; one starts with {\"format\": \"%s\", \"version\": 1",
                         what, name);
    const struct json_value *version = tkr__json_get(json->root, "version");
    if (!tkr__json_is(version, JSON_NUMBER) || version->number < 1 ||
        version->number != floor(version->number))
        return JSON_FAIL(json, version ? version : format,
                         "the file needs a whole number as its version, such as \"version\": 1");
    if (version->number > newest)
        return JSON_FAIL(json, version,
                         "the file has version %.0f of the format, and this Tukor reads up to "
                         "version %d; use a newer Tukor",
                         fmin(version->number, 1e9), newest);
    return true;
}
