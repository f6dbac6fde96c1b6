// A material: a provider with a program below it, and the pipeline state to draw with.
#ifndef TUKOR_WORLD_MATERIAL_H
#define TUKOR_WORLD_MATERIAL_H

#include "gpu/program/program.h"

#include <tukor/pipeline.h>

struct material {
    struct provider provider;
    // See pool.h.
    uint32_t first_pooled; // the row of a pooled object that uses it, or NO_ROW
    uint8_t pooled_count;  // of all such objects
    bool shuns_pools;      // such as after a change that its pool could not follow
    bool has_moved_values; // to another layout, at any time since it was made

    tkr_pipeline pipeline; // blending, depth test and face culling
    float bounds_padding;  // negative if none was promised
    bool is_override;      // it has been given to tkr_override
};

// NULL, with a message, for a bad handle.
static inline struct material *tkr__material_resolve(tkr_material handle) {
    return (struct material *)tkr__resolve(handle.id, KIND_MATERIAL);
}

// NULL if it has none.
static inline struct program *tkr__material_program(const struct material *material) {
    return (struct program *)tkr__last_child(&material->provider, TKR_PROVIDER_PROGRAM);
}

// These two have no handle yet, and are NULL if memory ran out. The first is for a struct of `size`
// bytes that starts with a material.
void *tkr__material_allocate(size_t size, const struct provider_class *class);
struct material *tkr__material_copy(struct material *original);

// After its children changed: an override passes that state on to its new program.
void tkr__material_changed(const struct material *material);

#endif
