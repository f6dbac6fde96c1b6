// Checks the keys of a JSON object and the kinds of their values.
#include "content/material_file/fields.h"

#include "base/memory.h"
#include "base/spelling.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A piece of a message, returned by value.
struct key_hint {
    char text[256];
};

static int find_word(const char *word, const char *const words[]) {
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

// The word that was probably meant, or else all of them.
static struct key_hint suggest(const char *typed, const char *const words[]) {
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

bool tkr__fields_check(const struct json *json, const struct json_value *object, const char *what,
                       const char *const keys[]) {
    if (!tkr__json_expect(json, object, JSON_OBJECT, what))
        return false;
    JSON_EACH (key, object)
        if (find_word(key->string, keys) < 0)
            return JSON_FAIL(json, key, "%s has no key \"%.200s\"; %s", what, key->string,
                             suggest(key->string, keys).text);
    return tkr__fields_differ(json, object);
}

static int compare_keys(const void *left, const void *right) {
    const struct json_value *a = left;
    const struct json_value *b = right;
    const int order = strcmp(a->string, b->string);
    return order ? order : a->line - b->line;
}

bool tkr__fields_differ(const struct json *json, const struct json_value *object) {
    if (object->count < 2)
        return true;
    struct json_value *keys = tkr__allocate(object->count, sizeof *keys);
    if (!keys)
        return false;
    size_t count = 0;
    JSON_EACH (key, object)
        keys[count++] = *key;
    qsort(keys, count, sizeof *keys, compare_keys);
    bool differ = true;
    for (size_t i = 1; differ && i < count; i++)
        if (strcmp(keys[i - 1].string, keys[i].string) == 0)
            differ = JSON_FAIL(json, &keys[i], "\"%.200s\" is given on line %d already; remove one",
                               keys[i].string, keys[i - 1].line);
    tkr__free(keys);
    return differ;
}

bool tkr__field_word(const struct json *json, const struct json_value *object, const char *key,
                     const char *const words[], int *index) {
    const struct json_value *value = tkr__json_get(object, key);
    if (!value)
        return true;
    if (value->kind != JSON_STRING)
        return JSON_FAIL(json, value, "\"%s\" cannot be %s; %s", key,
                         tkr__json_describe(value->kind), suggest("", words).text);
    const int found = find_word(value->string, words);
    if (found < 0)
        return JSON_FAIL(json, value, "\"%s\" cannot be \"%.200s\"; %s", key, value->string,
                         suggest(value->string, words).text);
    *index = found;
    return true;
}

// Gives the value of `key`, or `fallback` if there is none. NULL after a message.
static const struct json_value *get_or(const struct json *json, const struct json_value *object,
                                       const char *key, const struct json_value *fallback) {
    const struct json_value *value = tkr__json_get(object, key);
    if (!value)
        return fallback;
    char what[64];
    snprintf(what, sizeof what, "\"%s\"", key);
    return tkr__json_expect(json, value, fallback->kind, what) ? value : NULL;
}

bool tkr__field_flag(const struct json *json, const struct json_value *object, const char *key,
                     bool *flag) {
    const struct json_value fallback = {.kind = JSON_BOOLEAN, .boolean = *flag};
    const struct json_value *value = get_or(json, object, key, &fallback);
    *flag = value && value->boolean;
    return value != NULL;
}

bool tkr__field_float(const struct json *json, const struct json_value *object, const char *key,
                      float *number) {
    const struct json_value fallback = {.kind = JSON_NUMBER, .number = *number};
    const struct json_value *value = get_or(json, object, key, &fallback);
    if (!value)
        return false;
    if (fabs(value->number) > FLT_MAX)
        return JSON_FAIL(json, value, "\"%s\" is too large for a float", key);
    *number = (float)value->number;
    return true;
}

const struct json_value *tkr__field_container(const struct json *json,
                                              const struct json_value *object, const char *key,
                                              enum json_kind kind) {
    static const struct json_value empty_array = {.kind = JSON_ARRAY, .span = 1};
    static const struct json_value empty_object = {.kind = JSON_OBJECT, .span = 1};
    return get_or(json, object, key, kind == JSON_ARRAY ? &empty_array : &empty_object);
}

bool tkr__expect_name(const struct json *json, const struct json_value *value, const char *what) {
    return tkr__json_expect(json, value, JSON_STRING, what) &&
           (*value->string || JSON_FAIL(json, value, "%s cannot be empty", what));
}
