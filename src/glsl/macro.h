// Lines to tokens, and the macros in them to what they stand for.
//
// The driver does its own preprocessing, and judges it. Ours only serves to understand the shader,
// so what is malformed here makes tokens doubtful and is not reported.
#ifndef TUKOR_GLSL_MACRO_H
#define TUKOR_GLSL_MACRO_H

#include "glsl/unit.h"

enum {
    TOKEN_LIMIT = 2000000 // read or made by macros, in one shader
};

struct expander {
    struct unit *unit;
    size_t spent;    // tokens so far
    unsigned depth;  // of macro calls inside arguments
    bool has_doubts; // a doubtful macro was expanded; the caller clears it
};

// Each of these returns false once it has reported a limit, or memory has run out.

// Appends the tokens of one line of code, which is line `line` of the driver's text.
bool tkr__tokenise(struct expander *expander, const char *code, uint32_t line, token_list *out);

// `definition` is what follows "#define".
bool tkr__macro_define(struct expander *expander, struct token_span definition);

// Defines one of the macros that every driver has.
bool tkr__macro_predefine(struct expander *expander, const char *name, int value);

// Whether the word is a macro at this point.
enum truth tkr__macro_is_defined(const struct word *word);

bool tkr__macros_expand(struct expander *expander, struct token_span input, token_list *out);

// The token that spells `value`, placed where `model` is.
bool tkr__number_token(struct expander *expander, struct token *model, long value);

static inline struct token_span list_span(const token_list *list, size_t first) {
    if (first >= list->count)
        return (struct token_span){0};
    return (struct token_span){list->items + first, list->items + list->count};
}

#endif
