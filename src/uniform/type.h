// The GLSL types that a uniform or an attribute can have, and how their values are stored.
#ifndef TUKOR_UNIFORM_TYPE_H
#define TUKOR_UNIFORM_TYPE_H

#include "base/resource.h"

#include <math.h>
#include <string.h>

enum scalar {
    SCALAR_FLOAT,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_BOOL
};

enum sampler_shape {
    SAMPLER_NONE, // the type is made of numbers
    SAMPLER_1D,
    SAMPLER_2D,
    SAMPLER_3D,
    SAMPLER_CUBE,
    SAMPLER_1D_ARRAY,
    SAMPLER_2D_ARRAY,
    SAMPLER_RECTANGLE,
    SAMPLER_BUFFER,
    SAMPLER_MULTISAMPLE,
    SAMPLER_MULTISAMPLE_ARRAY,
    SAMPLER_MEMORY, // no texture, but a buffer; its value is stored in the same way
};

struct glsl_type {
    const char *name;   // as GLSL spells it
    uint32_t code;      // what glGetActiveUniform calls it
    enum scalar scalar; // of each number, or of what a sampler returns
    uint8_t columns;    // 1 unless it is a matrix
    uint8_t rows;       // the size of a vector, or of a column
    enum sampler_shape sampler;
    bool is_shadow; // a sampler that compares depths
    bool is_image;  // its texture is loaded from and stored to, and not sampled
};

// These return the table's own entries, so types compare by pointer. NULL if there is none.
const struct glsl_type *tkr__type_by_code(uint32_t code);
const struct glsl_type *tkr__type_by_name(const char *name);
const struct glsl_type *tkr__sampler_type(enum sampler_shape shape, enum scalar scalar,
                                          bool is_shadow);

// The type of a storage block or a capture, whose value is a buffer.
const struct glsl_type *tkr__buffer_type(void);

static inline bool tkr__type_is_buffer(const struct glsl_type *type) {
    return type->sampler == SAMPLER_MEMORY;
}

// How many numbers it is made of.
static inline unsigned tkr__type_scalars(const struct glsl_type *type) {
    return (unsigned)type->columns * type->rows;
}

static inline bool tkr__type_is_sampler(const struct glsl_type *type) {
    return type->sampler != SAMPLER_NONE;
}

static inline bool tkr__type_is_matrix(const struct glsl_type *type) {
    return type->columns > 1;
}

// vec2, vec3 and vec4, whose values are padded or cut to serve one another.
static inline bool tkr__type_is_float_vector(const struct glsl_type *type) {
    return type->scalar == SCALAR_FLOAT && type->columns == 1 && type->rows > 1;
}

// Whether one stored value can serve uniforms of both types.
static inline bool tkr__types_agree(const struct glsl_type *a, const struct glsl_type *b) {
    return a == b || (tkr__type_is_float_vector(a) && tkr__type_is_float_vector(b));
}

// Whether `sampler` can read a texture made for `own`. Depth can also be read as plain floats.
static inline bool tkr__sampler_reads(const struct glsl_type *sampler,
                                      const struct glsl_type *own) {
    if (sampler->is_image && !own->is_shadow)
        return own->sampler == sampler->sampler && own->scalar == sampler->scalar;
    return own == sampler ||
           (own->is_shadow && own->sampler == sampler->sampler && sampler->scalar == SCALAR_FLOAT);
}

// ---- Values are stored as runs of 32-bit words, in the form that GL takes them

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
    return tkr__type_is_sampler(type) ? TEXTURE_WORDS : tkr__type_scalars(type);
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

// Most values are too short to be worth a call of memcpy.
static inline void tkr__words_copy(union word *to, const void *from, size_t count) {
    if (count == 3)
        memcpy(to, from, 3 * sizeof *to);
    else if (count == 4)
        memcpy(to, from, 4 * sizeof *to);
    else if (count == 1)
        memcpy(to, from, sizeof *to);
    else
        memcpy(to, from, count * sizeof *to);
}

static inline bool tkr__words_equal(const union word *a, const union word *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i].as_uint != b[i].as_uint)
            return false;
    return true;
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

// Makes a value into the one that tells a shader that nobody has set a derived uniform.
static inline void tkr__words_unset(const struct glsl_type *type, union word *words) {
    if (type->scalar == SCALAR_FLOAT)
        words->as_float = -INFINITY;
    else
        words->as_int = INT32_MIN;
}

#endif
