// What the parts of the preprocessor share. It makes two things in one pass: the driver's text,
// with the includes spliced in and all other directives left to the driver, and our own tokens.
#ifndef TUKOR_GLSL_PREPROCESSOR_H
#define TUKOR_GLSL_PREPROCESSOR_H

#include "glsl/unit.h"

// ---- Lines to tokens, and the macros in them to what they stand for.
//
// The driver does its own preprocessing, and judges it. Ours only serves to understand the shader,
// so what is malformed here makes tokens uncertain and is not reported.

struct expander {
    struct unit *unit;
    size_t spent;         // tokens so far
    unsigned depth;       // of macro calls inside arguments
    bool has_uncertainty; // an uncertain macro was expanded; the caller clears it
};

// Each of these returns false once it has reported a limit, or memory has run out.

// Appends the tokens of one line of code, which is line `line` of the driver's text.
bool tkr__tokenise(struct expander *expander, const char *code, uint32_t line, token_list *out);

// `definition` is what follows "#define".
bool tkr__macro_define(struct expander *expander, struct token_span definition);

// Defines one of the macros that every driver has.
bool tkr__macro_predefine(struct expander *expander, const char *name, int value);

// Whether the atom is a macro at this point.
enum truth tkr__macro_is_defined(const struct atom *atom);

bool tkr__macros_expand(struct expander *expander, struct token_span input, token_list *out);

// The token that spells `value`, placed where `model` is.
bool tkr__number_token(struct expander *expander, struct token *model, long value);

// ---- Files and directives

// A file that is being read.
struct reading {
    struct source *source; // the file
    struct reading *outer; // the file that includes it
    const char *code;      // the current line, and all after it
    uint32_t line;         // the number of the current line
    int64_t line_shift;    // set by #line
    uint32_t included_at;  // as in struct origin
    size_t first_branch;   // the branches before this one belong to outer files
    bool has_once_guard;   // an #ifndef that stands for "#pragma once" is open
};

// An #if that is open.
struct branch {
    enum truth outer;     // the lines around it count
    enum truth was_taken; // this alternative or an earlier one holds
    uint32_t line;
};

struct preprocessor {
    struct shaders *shaders;
    struct unit *unit;
    struct expander expander;
    struct reading *reading;
    ARRAY(struct branch) branches;
    enum truth is_active; // the current line counts
    struct text output;
    token_list operand; // of the current directive
    token_list pending; // code whose macros are yet to be expanded
    size_t bytes_read;
    unsigned include_count;
    bool owes_precision;    // the default precisions must come before the next code
    size_t precision_depth; // open branches around them, if the driver may skip them; else 0
};

// All of these report why they return false.

// Adds one line to the driver's text, as coming from the current line.
bool tkr__emit_line(struct preprocessor *preprocessor, const char *code);

// The directives that the driver never sees. `operand` is the rest of the line.
bool tkr__run_capture(struct preprocessor *preprocessor); // its words are in `operand`
bool tkr__run_pragma(struct preprocessor *preprocessor, const char *operand);
bool tkr__run_version(struct preprocessor *preprocessor, const char *operand);
bool tkr__run_line(struct preprocessor *preprocessor, const char *operand);

// #if and its kin, whose name and operand are in `preprocessor->operand`.
bool tkr__run_conditional(struct preprocessor *preprocessor);

// Reports an error at the current line.
#define REJECT_LINE(preprocessor, ...) \
    tkr__source_error((preprocessor)->reading->source, (preprocessor)->reading->line, __VA_ARGS__)

#endif
