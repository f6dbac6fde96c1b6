// Reading a JSON document that people edit, with a message at the line of each kind of mistake.
//
// Only the first fault is reported. Reading then runs on to the end in silence, so that a step
// need not check whether the one before it failed.
#ifndef TUKOR_BASE_IO_JSON_READER_H
#define TUKOR_BASE_IO_JSON_READER_H

#include "base/io/json.h"

struct json_reader {
    struct json json;
    bool failed;
};

// Reports a fault at a value's line, unless there was one before.
#define READ_FAIL(reader, value, ...) \
    ((reader)->failed = (reader)->failed || !JSON_FAIL(&(reader)->json, value, __VA_ARGS__))

// A piece of a message, returned by value.
struct key_hint {
    char text[256];
};

extern const struct json_value tkr__json_empty_array;
extern const struct json_value tkr__json_empty_object;

// Requires "format" to be `name`, and "version" to be at most `newest`. False after a message.
bool tkr__json_check_version(const struct json *json, const char *what, const char *name,
                             int newest);

// Its index in a list that ends with NULL, or -1.
int tkr__find_word(const char *word, const char *const words[]);

// The word that was probably meant, or else all of them.
struct key_hint tkr__suggest_word(const char *typed, const char *const words[]);

void tkr__json_check_repeats(struct json_reader *reader, const struct json_value *object);

// Requires an object to have none but `keys`, a list that ends with NULL, and none twice.
void tkr__json_check_keys(struct json_reader *reader, const struct json_value *object,
                          const char *what, const char *const keys[]);

// False after any fault, whether this one or an earlier one.
bool tkr__json_require(struct json_reader *reader, const struct json_value *value,
                       enum json_kind kind, const char *what);

// Requires a string that is not empty. Gives "" after a fault.
const char *tkr__json_name(struct json_reader *reader, const struct json_value *value,
                           const char *what);

// Gives the value of `key`, which must be of the fallback's kind. Gives the fallback if there is no
// such key, or after a fault.
const struct json_value *tkr__json_get_or(struct json_reader *reader,
                                          const struct json_value *object, const char *key,
                                          const struct json_value *fallback);

bool tkr__json_get_flag(struct json_reader *reader, const struct json_value *object,
                        const char *key, bool by_default);

float tkr__json_get_float(struct json_reader *reader, const struct json_value *object,
                          const char *key, float by_default);

uint8_t tkr__json_get_byte(struct json_reader *reader, const struct json_value *object,
                           const char *key);

void tkr__json_get_color(struct json_reader *reader, const struct json_value *object,
                         const char *key, float color[4]);

// Gives the index of the value of `key` among `words`. The first word is the default.
int tkr__json_get_word(struct json_reader *reader, const struct json_value *object, const char *key,
                       const char *const words[]);

#endif
