// A geometry descriptor that was checked, with its shorthands spelled out.
#ifndef TUKOR_GPU_GEOMETRY_CONTENTS_H
#define TUKOR_GPU_GEOMETRY_CONTENTS_H

#include "gpu/geometry/geometry.h"

enum {
    ELEMENT_LIMIT = 100000000
};

struct contents {
    const tkr_geometry_desc *desc;
    tkr_attribute attributes[TKR_MAX_ATTRIBUTES];
    size_t attribute_count;
    bool is_indexed;
    bool has_instances;
};

// Reports the first fault. In a new geometry, data with a count of zero is one: a forgotten count.
bool tkr__contents_read(struct contents *contents, const tkr_geometry_desc *desc, bool is_new);

// Reports a count that is past the limit.
bool tkr__count_fits(size_t count, const char *name);

static inline size_t tkr__contents_values(const struct contents *contents,
                                          const tkr_attribute *attribute) {
    return attribute->per_instance ? contents->desc->instance_count : contents->desc->vertex_count;
}

static inline uint32_t tkr__contents_index(const struct contents *contents, size_t i) {
    return contents->desc->indices ? contents->desc->indices[i] : contents->desc->indices16[i];
}

#endif
