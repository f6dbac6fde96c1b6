// The decoder for EXT_meshopt_compression: meshopt.c has the library, and web_codecs.c the page's.
// Only in builds with TUKOR_DECODES_MESHOPT.
#ifndef TUKOR_ASSET_MODEL_GLTF_MESHOPT_H
#define TUKOR_ASSET_MODEL_GLTF_MESHOPT_H

#include "asset/model/gltf/document.h"

bool tkr__has_meshopt(void);

// Writes `count` times `byte_stride` bytes. The mode and the filter must suit those two. False,
// with no message, if the data is damaged.
bool tkr__meshopt_decode(const struct gltf_meshopt *meshopt, const uint8_t *packed, size_t size,
                         void *out);

#endif
