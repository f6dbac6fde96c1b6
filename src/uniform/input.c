// Whether a value fits a declaration.
#include "uniform/input.h"

#include <float.h>
#include <math.h>

static size_t vector_per_element(const struct input *input, const struct slot *slot) {
    const size_t scalars = tkr__type_scalars(slot->type);
    if (tkr__type_is_matrix(slot->type))
        return input->count == scalars ? scalars : 0;
    if (input->count <= scalars || (input->may_be_cut && tkr__type_is_float_vector(slot->type)))
        return input->count;
    return scalars == 1 && !input->may_be_cut ? 1 : 0; // elements of an array of scalars
}

// C cannot tell a mat3 from three vec3s, so either fits both.
static size_t columns_per_element(const struct input *input, const struct slot *slot) {
    const size_t scalars = tkr__type_scalars(slot->type);
    return input->rows == slot->type->rows && input->count % scalars == 0 ? scalars : 0;
}

static size_t shape_per_element(const struct input *input, const struct slot *slot) {
    if (tkr__type_is_sampler(slot->type) != (input->shape == INPUT_TEXTURES))
        return 0;
    switch (input->shape) {
    case INPUT_VECTOR:
        return vector_per_element(input, slot);
    case INPUT_COLUMNS:
        return columns_per_element(input, slot);
    case INPUT_FLAT:
        return tkr__type_scalars(slot->type);
    default:
        return input->sampler ? tkr__sampler_reads(slot->type, input->sampler)
                              : !tkr__type_is_buffer(slot->type);
    }
}

size_t tkr__input_per_element(const struct input *input, const struct slot *slot,
                              uint32_t element) {
    const size_t each = shape_per_element(input, slot);
    const size_t room = element < slot->length ? slot->length - element : 0;
    return input->count <= each * room || slot->may_be_longer ? each : 0;
}

static bool holds(enum scalar scalar, double number) {
    static const struct {
        double lowest, highest;
    } ranges[] = {
        [SCALAR_INT] = {INT32_MIN, INT32_MAX},
        [SCALAR_UINT] = {0, UINT32_MAX},
        [SCALAR_BOOL] = {0, 1},
    };
    if (scalar == SCALAR_FLOAT)
        return fabs(number) <= FLT_MAX || !isfinite(number);
    return number >= ranges[scalar].lowest && number <= ranges[scalar].highest &&
           number == floor(number);
}

size_t tkr__input_first_inexact(const struct input *input, enum scalar scalar) {
    if (input->shape == INPUT_TEXTURES || (input->format == FORMAT_FLOAT && scalar == SCALAR_FLOAT))
        return input->count;
    size_t index = 0;
    while (index < input->count && holds(scalar, tkr__input_number(input, index)))
        index++;
    return index;
}

size_t tkr__input_convert(const struct input *input, enum scalar scalar, size_t first, size_t most,
                          union word words[MOST_WORDS]) {
    if (input->shape == INPUT_TEXTURES) {
        memcpy(words, &input->textures[first], sizeof *input->textures);
        return TEXTURE_WORDS;
    }
    const size_t count = input->count - first < most ? input->count - first : most;
    for (size_t i = 0; i < count; i++) {
        const double number = tkr__input_number(input, first + i);
        if (scalar == SCALAR_FLOAT)
            words[i].as_float = (float)number;
        else if (scalar == SCALAR_UINT)
            words[i].as_uint = (uint32_t)number;
        else
            words[i].as_int = (int32_t)number;
    }
    return count;
}
