#include "content/material_file/fields.h"

#include "base/memory.h"
#include "base/spelling.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct phrase {
    char text[256];
};

static struct phrase quoted(const char *key) {
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "\"%s\"", key);
    return phrase;
}

static int find_word(const char *word, const char *const words[]) {
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

// The word that was probably meant, or else all of them.
static struct phrase suggest(const char *typed, const char *const words[]) {
    struct spelling spelling = {.typed = typed, .length = strlen(typed)};
    struct phrase phrase = {"choose from"};
    for (size_t i = 0; words[i]; i++) {
        tkr__spelling_offer(&spelling, words[i]);
        const size_t length = strlen(phrase.text);
        snprintf(phrase.text + length, sizeof phrase.text - length, "%s \"%s\"", i ? "," : "",
                 words[i]);
    }
    if (spelling.best)
        snprintf(phrase.text, sizeof phrase.text, "did you mean \"%s\"?", spelling.best);
    return phrase;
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

bool tkr__field_flag(const struct json *json, const struct json_value *object, const char *key,
                     bool *flag) {
    const struct json_value *value = tkr__json_get(object, key);
    if (!value)
        return true;
    if (!tkr__json_expect(json, value, JSON_BOOLEAN, quoted(key).text))
        return false;
    *flag = value->boolean;
    return true;
}

bool tkr__field_float(const struct json *json, const struct json_value *object, const char *key,
                      float *number) {
    const struct json_value *value = tkr__json_get(object, key);
    if (!value)
        return true;
    if (!tkr__json_expect(json, value, JSON_NUMBER, quoted(key).text))
        return false;
    if (fabs(value->number) > FLT_MAX)
        return JSON_FAIL(json, value, "\"%s\" is too large for a float", key);
    *number = (float)value->number;
    return true;
}

bool tkr__expect_name(const struct json *json, const struct json_value *value, const char *what) {
    return tkr__json_expect(json, value, JSON_STRING, what) &&
           (*value->string || JSON_FAIL(json, value, "%s cannot be empty", what));
}
