// Formats leave it open what the pixels of a bump map or an opacity map mean. These look at them.
#ifndef TUKOR_ASSET_MODEL_MAPS_H
#define TUKOR_ASSET_MODEL_MAPS_H

#include "asset/image.h"
#include "asset/model.h"

// True if the picture cannot serve as it is: a bump map holds heights and not normals, or an
// opacity map is in alpha and not in red.
bool tkr__map_needs_conversion(enum material_map map, const struct image *image);

// New RGBA pixels for a picture that needs them. NULL if memory ran out.
uint8_t *tkr__map_convert(enum material_map map, const struct image *image);

#endif
