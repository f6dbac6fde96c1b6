// Writes indented JSON that reads back exactly, in any locale.
#ifndef TUKOR_CONTENT_MATERIAL_FILE_WRITER_H
#define TUKOR_CONTENT_MATERIAL_FILE_WRITER_H

#include "base/text.h"

// Start it zeroed. `text.failed` tells, at the end, whether anything went wrong.
struct writer {
    struct text text;
    int depth;
    bool has_item; // in the innermost bracket
};

// A bracket whose items each take a line.
void tkr__write_open(struct writer *writer, const char *bracket);
void tkr__write_close(struct writer *writer, const char *bracket);

// These start the next line of an array and of an object.
void tkr__write_item(struct writer *writer);
void tkr__write_key(struct writer *writer, const char *key);

// Text that is not UTF-8 is reported, since no reader could give it back.
void tkr__write_string(struct writer *writer, const char *string);
void tkr__write_span(struct writer *writer, const char *chars, size_t length);

// The shortest spelling that gives any GLSL type the same value as `number` would.
void tkr__write_number(struct writer *writer, double number);

#endif
