// Values are stored as runs of 32-bit words, in the form that GL takes them.
#ifndef TUKOR_UNIFORM_WORD_H
#define TUKOR_UNIFORM_WORD_H

#include "base/resource.h"
#include "uniform/type.h"

#include <string.h>

union word {
    float as_float;
    int32_t as_int; // bools too
    uint32_t as_uint;
};

enum {
    TEXTURE_WORDS = 2, // a pointer; all zero for none
    MOST_WORDS = 16,   // in one element of any type
};

static inline unsigned tkr__type_words(const struct glsl_type *type) {
    return tkr__type_is_sampler(type) ? TEXTURE_WORDS : tkr__type_components(type);
}

static inline struct resource *tkr__words_texture(const union word *words) {
    struct resource *texture = NULL;
    memcpy(&texture, words, sizeof texture);
    return texture;
}

static inline double tkr__word_number(union word word, enum scalar scalar) {
    if (scalar == SCALAR_FLOAT)
        return word.as_float;
    return scalar == SCALAR_UINT ? (double)word.as_uint : (double)word.as_int;
}

// Zero, but (0, 0, 0, 1) for a vec4 and the identity for a matrix.
static inline void tkr__words_default(const struct glsl_type *type, union word *words) {
    memset(words, 0, tkr__type_words(type) * sizeof *words);
    if (tkr__type_is_matrix(type))
        for (unsigned i = 0; i < type->columns && i < type->rows; i++)
            words[i * type->rows + i].as_float = 1;
    else if (tkr__type_is_float_vector(type) && type->rows == 4)
        words[3].as_float = 1;
}

#endif
