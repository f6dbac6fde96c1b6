// Turning a file's materials into Tukor's, during one load.
#ifndef TUKOR_CONTENT_MODEL_MATERIALS_H
#define TUKOR_CONTENT_MODEL_MATERIALS_H

#include "asset/model/names.h"
#include "content/model/model.h"

// All that it makes goes into the model's `others`, and the table gives places in that list.
struct material_maker {
    struct model *model;
    const tkr_model_options *options;
    struct name_table made;
};

// Each of these makes a thing once, however often it is asked for. NULL after a message.
struct resource *tkr__model_material(struct material_maker *maker, uint32_t number);

// A map with no image gives a flat normal map.
struct resource *tkr__model_texture(struct material_maker *maker, enum material_map kind,
                                    const struct model_map *map, bool is_srgb);

// The magenta material of a failed load.
struct resource *tkr__model_placeholder_material(struct model *model);

#endif
