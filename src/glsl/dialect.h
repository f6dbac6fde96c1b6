// Which GLSL a shader is written in, and which the driver is told that it is.
#ifndef TUKOR_GLSL_DIALECT_H
#define TUKOR_GLSL_DIALECT_H

#include "glsl/source.h"

struct version {
    int number;
    const char *profile; // static: "es", "core", "compatibility" or ""
};

struct dialect {
    struct version written;
    struct version given;      // to the driver
    uint32_t line;             // of the #version; 0 if there is none
    bool needs_full_precision; // desktop source runs on ES, and expects every value to be highp
};

static inline bool version_is_es(struct version version) {
    return version.number == 100 || strcmp(version.profile, "es") == 0;
}

// If the line of code is the directive `name`, returns what follows the name; else NULL.
const char *tkr__directive_operand(const char *code, const char *name);

// Reads what follows "#version" on line `line`, or reports what is wrong with it.
bool tkr__version_parse(struct version *version, const struct source *source, uint32_t line,
                        const char *operand);

// Finds out what a shader is written in. Reports one that is empty.
bool tkr__dialect_read(struct dialect *dialect, const struct source *source);

// Decides what to give the driver, so that it accepts both shaders and links them.
void tkr__dialects_adapt(struct dialect *vertex, struct dialect *fragment,
                         const struct shader_request *request);

// The statements that go with `needs_full_precision`, on one line.
void tkr__append_full_precision(struct text *text);

#endif
