// The logs of Mesa, NVIDIA, AMD, Apple and ANGLE, read into one form.
#ifndef TUKOR_GLSL_LOG_H
#define TUKOR_GLSL_LOG_H

#include "glsl/shaders.h"

enum {
    COMPLAINT_LENGTH_LIMIT = 300
};

struct complaint {
    uint32_t line; // of the driver's text; 0 if it names none
    char text[COMPLAINT_LENGTH_LIMIT + 1];
};

struct log_reader {
    const char *at;
    enum stage stage; // that the last heading named; STAGE_COUNT if none did
};

// Reads the next error, passing over warnings, headings and totals. False at the end of the log.
bool tkr__log_next(struct log_reader *reader, struct complaint *complaint);

// Whether the text holds any of the lower-case phrases, which "|" separates, in either case.
bool tkr__text_has_phrase(const char *text, const char *phrases);

// Whether the text holds `name`, and not merely as part of a longer name.
bool tkr__text_has_name(const char *text, const char *name);

// Copies the first name that the complaint puts in quotes, or ends with. Empty if there is none.
void tkr__complaint_subject(const struct complaint *complaint,
                            char subject[COMPLAINT_LENGTH_LIMIT + 1]);

#endif
