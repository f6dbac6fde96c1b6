// What the parts that word messages about the driver's complaints share.
#ifndef TUKOR_GLSL_REPORT_H
#define TUKOR_GLSL_REPORT_H

#include "glsl/unit.h"

enum {
    COMPLAINT_LENGTH_LIMIT = 300,
    FURTHER_ERROR_LIMIT = 4 // shown after the first
};

struct complaint {
    uint32_t line; // of the driver's text; 0 if it names none
    char text[COMPLAINT_LENGTH_LIMIT + 1];
};

// Whether the text holds any of the lower-case phrases, which "|" separates, in either case.
bool tkr__text_has_phrase(const char *text, const char *phrases);

// Whether the text holds `name`, and not merely as part of a longer name.
bool tkr__text_has_name(const char *text, const char *name);

// Copies the first name that the complaint puts in quotes, or ends with. Empty if there is none.
void tkr__complaint_subject(const struct complaint *complaint,
                            char subject[COMPLAINT_LENGTH_LIMIT + 1]);

// Appends a line that says what to do, if the mistake is a usual one.
void tkr__append_remedy(struct text *message, const struct unit *unit,
                        const struct complaint *complaint);

// Appends "file:line" and the source line under it.
void tkr__append_place(struct text *message, const struct unit *unit, const struct token *token);

// Reports the message and frees it.
void tkr__report_at(struct origin origin, tkr_severity severity, tkr_code code,
                    struct text *message);

// Whether `name` is an out parameter that this line reads before it is written.
bool tkr__reads_out_parameter(const struct unit *unit, uint32_t line, const char *name);

// Reports a uniform or varying on which the stages disagree, if the link log may mean one.
bool tkr__report_mismatch(const struct shaders *shaders, const char *log);

#endif
