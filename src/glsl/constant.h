// Integer constant expressions, as #if and array sizes have them.
#ifndef TUKOR_GLSL_CONSTANT_H
#define TUKOR_GLSL_CONSTANT_H

#include "glsl/token.h"

struct constant {
    bool is_known;
    int64_t value;
};

// A name counts if it refers to a const variable of known value. Doubtful tokens, bad syntax and
// results that need more than 32 bits are unknown, unless && or || makes them irrelevant.
struct constant tkr__evaluate(struct token_span expression);

#endif
