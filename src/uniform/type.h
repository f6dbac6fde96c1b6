// One table describes every GLSL type that a uniform or an attribute can have.
#ifndef TUKOR_UNIFORM_TYPE_H
#define TUKOR_UNIFORM_TYPE_H

#include <stdbool.h>
#include <stdint.h>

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
};

struct glsl_type {
    const char *name;
    uint32_t code;      // what glGetActiveUniform calls it
    enum scalar scalar; // of each component, or of what a sampler returns
    uint8_t columns;    // 1 unless it is a matrix
    uint8_t rows;
    enum sampler_shape sampler;
    bool is_shadow;
};

// These return the table's own entries, so types compare by pointer. NULL if there is none.
const struct glsl_type *tkr__type_by_code(uint32_t code);
const struct glsl_type *tkr__type_by_name(const char *name);
const struct glsl_type *tkr__sampler_type(enum sampler_shape shape, enum scalar scalar,
                                          bool is_shadow);

static inline unsigned tkr__type_components(const struct glsl_type *type) {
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
    return own == sampler ||
           (own->is_shadow && own->sampler == sampler->sampler && sampler->scalar == SCALAR_FLOAT);
}

#endif
