// A loaded model: its meshes, materials and textures.
#ifndef TUKOR_CONTENT_MODEL_MODEL_H
#define TUKOR_CONTENT_MODEL_MODEL_H

#include "content/model/source.h"

#include <tukor/model.h>

struct model {
    struct resource resource;
    struct model_source *source; // NULL if the load failed; its one mesh is then the placeholder
    owned_list meshes;           // in the file's order
    owned_list others;           // materials and textures
};

// NULL, with a message, for a bad handle.
static inline struct model *tkr__model_resolve(tkr_model handle) {
    return (struct model *)tkr__resolve(handle.id, KIND_MODEL);
}

#endif
