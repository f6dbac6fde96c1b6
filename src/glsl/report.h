// What the parts that word messages about the driver's complaints share.
#ifndef TUKOR_GLSL_REPORT_H
#define TUKOR_GLSL_REPORT_H

#include "glsl/log.h"
#include "glsl/unit.h"

// Appends a line that says what to do, if the mistake is a usual one.
void tkr__append_remedy(struct text *message, const struct unit *unit,
                        const struct complaint *complaint);

// Appends "file:line" and the source line under it.
void tkr__append_place(struct text *message, const struct unit *unit, const struct token *token);

// Appends the variable's type as GLSL writes it: "vec3", "Light[4]".
void tkr__append_type(struct text *message, const struct variable *variable);

// Reports the message and frees it.
void tkr__report_at(struct origin origin, tkr_severity severity, tkr_code code,
                    struct text *message);

// If the stages disagree on a uniform or a varying that the link log may mean, these report it
// and return true.
bool tkr__report_uniform_mismatch(const struct shaders *shaders, const char *log);
bool tkr__report_varying_mismatch(const struct shaders *shaders, const char *log);

#endif
