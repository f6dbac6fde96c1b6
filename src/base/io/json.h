// A JSON document as an array of values, each with its line.
//
// Comments and trailing commas are allowed, since people edit these files. Anything else that is
// not JSON is an error at its line. Time and memory are linear in the size of the text.
#ifndef TUKOR_BASE_IO_JSON_H
#define TUKOR_BASE_IO_JSON_H

#include "base/io/file.h"
#include "base/message.h"

enum {
    JSON_SIZE_LIMIT = 256 << 20,
    JSON_DEPTH_LIMIT = 600, // a level of a node tree takes two
};

enum json_kind {
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
};

// An array is followed by its items. An object is followed by its keys, and each key by its value.
struct json_value {
    enum json_kind kind;
    int line;
    uint32_t count; // of items or keys
    uint32_t span;  // how far off the next item or key is
    union {
        bool boolean;
        double number;      // infinite if too large for a double
        const char *string; // unescaped
    };
};

struct json {
    struct json_value *root;
    const char *path;
    tkr_code code;
};

// Reads text from tkr__file_read_text, and reports faults under `code`. The strings are unescaped
// in place, so `file` must outlast the document.
bool tkr__json_parse(struct json *json, struct file *file, tkr_code code);
void tkr__json_free(struct json *json);

// The value under the last key of that name. NULL if there is none, or `object` is NULL or no
// object.
const struct json_value *tkr__json_get(const struct json_value *object, const char *key);

// "a number", "an array" and so on, for messages.
const char *tkr__json_describe(enum json_kind kind);

static inline bool tkr__json_is(const struct json_value *value, enum json_kind kind) {
    return value && value->kind == kind;
}

static inline const struct json_value *tkr__json_value_of(const struct json_value *key) {
    return key + 1;
}

// Runs a statement at each item of an array or each key of an object.
#define JSON_EACH(item, container)                                                                \
    for (const struct json_value *item = (container) + 1; item < (container) + (container)->span; \
         item += item->span)

// Reports an error at a value's line, formatted as by printf. Yields false.
#define JSON_FAIL(json, value, ...) \
    (tkr__report_in_file((json)->path, (value)->line, TKR_ERROR, (json)->code, __VA_ARGS__), false)

// True if `value` is of that kind; otherwise reports that `what` must be. `value` is not NULL.
bool tkr__json_expect(const struct json *json, const struct json_value *value, enum json_kind kind,
                      const char *what);

#endif
