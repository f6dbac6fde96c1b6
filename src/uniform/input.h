// A value on its way in, before it has met a declaration, and the rules for what fits what.
#ifndef TUKOR_UNIFORM_INPUT_H
#define TUKOR_UNIFORM_INPUT_H

#include "uniform/layout.h"

enum input_shape {
    INPUT_VECTOR,  // one to four numbers
    INPUT_COLUMNS, // a matrix, or several vectors: runs of `rows` numbers
    INPUT_FLAT,    // any number of numbers, to be cut up as the declaration says
    INPUT_TEXTURES,
};

enum input_format {
    FORMAT_DOUBLE,
    FORMAT_FLOAT,
    FORMAT_INT,
    FORMAT_UINT
};

struct input {
    enum input_shape shape;   // how the numbers are grouped
    enum input_format format; // which pointer of the union is in use
    size_t count;             // of numbers or textures, at least 1
    union {
        const double *doubles;
        const float *floats;
        const int32_t *ints;
        const uint32_t *uints;
        struct resource *const *textures;
    };
    unsigned rows;                   // of INPUT_COLUMNS
    bool may_be_cut;                 // it was a wider float vector's value
    const struct glsl_type *sampler; // made to read the textures; NULL if any will do
};

static inline double tkr__input_number(const struct input *input, size_t index) {
    switch (input->format) {
    case FORMAT_DOUBLE:
        return input->doubles[index];
    case FORMAT_FLOAT:
        return input->floats[index];
    case FORMAT_INT:
        return input->ints[index];
    default:
        return input->uints[index];
    }
}

// How many of the input's numbers or textures go to each element of `slot`, from `element` on.
// 0 if its shape or its length does not fit.
size_t tkr__input_per_element(const struct input *input, const struct slot *slot, uint32_t element);

// The index of the first number that `scalar` cannot hold, or else the count.
size_t tkr__input_first_inexact(const struct input *input, enum scalar scalar);

// Writes one texture, or up to `most` numbers, from the one at `first` on. Returns how many words.
size_t tkr__input_convert(const struct input *input, enum scalar scalar, size_t first, size_t most,
                          union word words[MOST_WORDS]);

#endif
