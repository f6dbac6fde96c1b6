// A material: a provider with a program below it, and the pipeline state to draw with.
#ifndef TUKOR_WORLD_MATERIAL_H
#define TUKOR_WORLD_MATERIAL_H

#include "gpu/program/program.h"

#include <tukor/pipeline.h>

struct material {
    struct provider provider;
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

// After its children changed: an override passes that state on to its new program.
void tkr__material_changed(const struct material *material);

#endif
