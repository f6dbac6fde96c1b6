// One attribute's values, in main memory and in GL.
#ifndef TUKOR_GPU_GEOMETRY_ATTRIBUTE_H
#define TUKOR_GPU_GEOMETRY_ATTRIBUTE_H

#include "gpu/device/device.h"
#include "gpu/geometry/geometry.h"

enum {
    VECTOR_SIZE_LIMIT = 4,
    MATRIX_SIZE_LIMIT = 16,
    CONVERSION_CHUNK = 2048, // numbers converted on the stack at a time, so updates need no heap
};

struct number_type {
    GLenum code;
    uint8_t bytes;
    enum scalar scalar; // the shader type that reads it with no conversion
    double one;         // the stored number that stands for 1
};

// NULL if `type` is not one of its enumerators.
const struct number_type *tkr__number_type(tkr_attribute_type type);

static inline size_t tkr__value_size(tkr_attribute_type type, int size) {
    return tkr__number_type(type)->bytes * (size_t)size;
}

// Copies values into main memory, which must have room. A stride of zero means packed.
void tkr__attribute_store(struct attribute *attribute, size_t first, size_t count, const void *data,
                          size_t stride);

// These three change the GL_ARRAY_BUFFER binding.
void tkr__attribute_upload(struct attribute *attribute);
void tkr__attribute_upload_part(const struct attribute *attribute, size_t first, size_t count);
void tkr__attribute_upload_integers(struct attribute *attribute);

void tkr__attribute_free(struct attribute *attribute);

tkr_attribute tkr__attribute_describe(const struct attribute *attribute);

// NULL, with an error, if there is none of that name.
struct attribute *tkr__geometry_require(const struct geometry *geometry, const char *name);

// Says that `geometry` has no attribute `name`, and what it has instead. `reader` is the program
// that wants it, which makes it a warning, or NULL if the call in progress does.
void tkr__report_missing_attribute(const struct geometry *geometry, const char *name,
                                   const char *reader);

#endif
