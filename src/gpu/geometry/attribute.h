// What the files of geometry/ share: an attribute's values, and a descriptor that was checked.
#ifndef TUKOR_GPU_GEOMETRY_ATTRIBUTE_H
#define TUKOR_GPU_GEOMETRY_ATTRIBUTE_H

#include "gpu/device/device.h"
#include "gpu/geometry/geometry.h"

#include <tukor/buffer.h>

enum {
    VECTOR_SIZE_LIMIT = 4,
    MATRIX_SIZE_LIMIT = 16,
    PATCH_SIZE_LIMIT = 32,     // what every driver with tessellation has
    ELEMENT_LIMIT = 100000000, // of vertices, indices or instances
    CONVERSION_CHUNK = 2048,   // numbers converted on the stack at a time, so updates need no heap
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

// Reports an attribute whose values lie in a buffer, where they cannot be read or changed so.
bool tkr__attribute_is_in_memory(const struct attribute *attribute);

tkr_attribute tkr__attribute_describe(const struct attribute *attribute);

// NULL, with an error, if there is none of that name.
struct attribute *tkr__geometry_require(const struct geometry *geometry, const char *name);

// Says that `geometry` has no attribute `name`, and what it has instead. `reader` is the program
// that wants it, which makes it a warning, or NULL if the call in progress does.
void tkr__report_missing_attribute(const struct geometry *geometry, const char *name,
                                   const char *reader);

// ---- A geometry descriptor that was checked, with its shorthands spelled out

struct checked_desc {
    const tkr_geometry_desc *desc;
    tkr_attribute attributes[TKR_MAX_ATTRIBUTES];
    size_t attribute_count;
    bool is_indexed;
    bool has_instances;
};

// Reports the first fault. In a new geometry, data with a count of zero is one: a forgotten count.
bool tkr__desc_check(struct checked_desc *checked, const tkr_geometry_desc *desc, bool is_new);

// Reports the first fault, or fills in `added`, which comes with its source.
bool tkr__buffer_attribute_check(struct attribute *added, const tkr_buffer_attribute *given,
                                 const struct geometry *geometry);

// Reports a count that is past the limit.
bool tkr__count_fits(size_t count, const char *name);

static inline size_t tkr__desc_value_count(const struct checked_desc *checked,
                                           const tkr_attribute *attribute) {
    return attribute->per_instance ? checked->desc->instance_count : checked->desc->vertex_count;
}

static inline uint32_t tkr__desc_index(const struct checked_desc *checked, size_t i) {
    return checked->desc->indices ? checked->desc->indices[i] : checked->desc->indices16[i];
}

#endif
