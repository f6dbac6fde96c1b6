// Changes a parsed shader: its tokens and the driver's text together. Every line keeps its number,
// so that messages still name the line that the user wrote.
#ifndef TUKOR_GLSL_EDITOR_H
#define TUKOR_GLSL_EDITOR_H

#include "glsl/unit.h"

struct edit {
    struct token_span span; // what is replaced
    char *code;             // what takes its place
};

// Set `shaders` and `unit`, and zero the rest. Nothing changes before tkr__editor_finish.
struct editor {
    struct shaders *shaders;
    struct unit *unit;
    ARRAY(struct edit) edits; // in the order of the text
    struct text prologue;     // code to go before the shader's own, with no line break in it
    struct text epilogue;     // likewise, after it
    bool failed;              // memory ran out
};

// Spans must come in the order of the text, and must not overlap.
void tkr__editor_replace(struct editor *editor, struct token_span span, const char *format, ...)
    TKR_PRINTF_(3, 4);

// Makes the changes, parses the unit again and frees the editor. False after a message.
bool tkr__editor_finish(struct editor *editor);

#endif
