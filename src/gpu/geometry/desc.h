// A geometry descriptor that was checked, with its shorthands spelled out.
#ifndef TUKOR_GPU_GEOMETRY_DESC_H
#define TUKOR_GPU_GEOMETRY_DESC_H

#include "gpu/geometry/geometry.h"

enum {
    ELEMENT_LIMIT = 100000000
};

struct checked_desc {
    const tkr_geometry_desc *desc;
    tkr_attribute attributes[TKR_MAX_ATTRIBUTES];
    size_t attribute_count;
    bool is_indexed;
    bool has_instances;
};

// Reports the first fault. In a new geometry, data with a count of zero is one: a forgotten count.
bool tkr__desc_check(struct checked_desc *checked, const tkr_geometry_desc *desc, bool is_new);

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
