// Checked access to the keys of a JSON object. Each function gives false after one message.
#ifndef TUKOR_CONTENT_MATERIAL_FILE_FIELDS_H
#define TUKOR_CONTENT_MATERIAL_FILE_FIELDS_H

#include "base/io/json.h"

// Requires an object with none but `keys`, a list that ends with NULL, and with none twice.
bool tkr__fields_check(const struct json *json, const struct json_value *object, const char *what,
                       const char *const keys[]);
bool tkr__fields_differ(const struct json *json, const struct json_value *object);

// These leave the result alone if `object` lacks the key.
bool tkr__field_word(const struct json *json, const struct json_value *object, const char *key,
                     const char *const words[], int *index);
bool tkr__field_flag(const struct json *json, const struct json_value *object, const char *key,
                     bool *flag);
bool tkr__field_float(const struct json *json, const struct json_value *object, const char *key,
                      float *number);

// Gives an array or an object, which is empty if `object` lacks the key. NULL after a message.
const struct json_value *tkr__field_container(const struct json *json,
                                              const struct json_value *object, const char *key,
                                              enum json_kind kind);

// Requires a string that is not empty.
bool tkr__expect_name(const struct json *json, const struct json_value *value, const char *what);

#endif
