// Writes indented JSON that reads back exactly, in any locale.
//
// Each call adds one value. `key` is its name inside an object, and NULL anywhere else.
#ifndef TUKOR_BASE_IO_JSON_WRITER_H
#define TUKOR_BASE_IO_JSON_WRITER_H

#include "base/text.h"

// Start it zeroed. `text.failed` tells, at the end, whether anything went wrong.
struct json_writer {
    struct text text;
    bool replaces_bad_text; // bytes that are not UTF-8 become U+FFFD; otherwise they are an error
    int depth;              // how many brackets are open
    int inline_depth;       // how many of those keep their items on one line
    bool has_item;          // in the innermost bracket
};

// `bracket` is { or [ to open, and } or ] to close. Each item takes a line of its own, except
// inside an inline bracket.
void tkr__json_open(struct json_writer *writer, const char *key, char bracket);
void tkr__json_open_inline(struct json_writer *writer, const char *key, char bracket);
void tkr__json_close(struct json_writer *writer, char bracket);

// A bracket that is taken back if nothing was written in it. To ignore its first keys, set
// `empty_length` after them.
struct optional_entry {
    struct json_writer before;
    size_t empty_length;
};
struct optional_entry tkr__json_open_optional(struct json_writer *writer, const char *key,
                                              char bracket);
void tkr__json_close_optional(struct json_writer *writer, const struct optional_entry *entry,
                              char bracket);

void tkr__json_null(struct json_writer *writer, const char *key);
void tkr__json_bool(struct json_writer *writer, const char *key, bool flag);
void tkr__json_string(struct json_writer *writer, const char *key, const char *string);
void tkr__json_span(struct json_writer *writer, const char *key, const char *chars, size_t length);

// Writes the fewest digits that give any GLSL type the same value as `number` would. JSON has no
// numbers for the strings "inf", "-inf" and "nan".
void tkr__json_number(struct json_writer *writer, const char *key, double number);

// The same, but it reads back as the very same double.
void tkr__json_double(struct json_writer *writer, const char *key, double number);

// A double holds every whole number up to this one.
#define JSON_LARGEST_INTEGER 9007199254740991.0

#endif
