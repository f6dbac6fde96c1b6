// The files behind a pair of shaders, each read once: from disk, from a string or from stock.
#ifndef TUKOR_GLSL_SOURCE_H
#define TUKOR_GLSL_SOURCE_H

#include "base/text.h"
#include "glsl/shaders.h"

#include <tukor/message.h>

enum {
    SHADER_SIZE_LIMIT = 4 << 20 // bytes in one file, and in one shader with all that it includes
};

// How sure it is that something holds, where the answer may depend on the driver.
enum truth {
    TRUTH_NO,
    TRUTH_MAYBE,
    TRUTH_YES
};

struct source {
    struct source *next;
    char *path;        // for messages, and the base of its includes
    uint64_t identity; // equal for all spellings of the path
    char *text;        // as its author sees it
    char *code;        // the same lines without comments, and with continued lines joined
    enum truth was_read_once[STAGE_COUNT]; // its "#pragma once" has been passed
};

struct stock_shader {
    const char *path;
    const unsigned char *text;
};

// Generated from shaders/. The last entry is all NULL.
extern const struct stock_shader tkr__stock_shaders[];

// NULL if no stock shader has this path.
const char *tkr__stock_text(const char *path);

// These two report why they return NULL. The shaders own the source.
struct source *tkr__source_from_text(struct shaders *shaders, const char *path, const char *text);
struct source *tkr__source_open(struct shaders *shaders, const char *path);

// The source with this path, if it is already open.
struct source *tkr__source_find(const struct shaders *shaders, const char *path);

// Adds a path to `shaders->files`. False if memory ran out.
bool tkr__source_watch(struct shaders *shaders, const char *path);

// Appends a new line that shows line `line` of the source.
void tkr__source_quote(struct text *message, const struct source *source, uint32_t line);

// Reports an error with its line shown below, and returns false.
bool tkr__source_error(const struct source *source, uint32_t line, tkr_code code,
                       const char *format, ...) TKR_PRINTF_(4, 5);

// Reports the first character of a line of `source->code` that GLSL does not have.
bool tkr__check_characters(const struct source *source, uint32_t line, const char *code);

#endif
