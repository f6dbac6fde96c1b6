// The parts of the way through assimp. Each reports its own failure.
#ifndef TUKOR_ASSET_MODEL_ASSIMP_IMPORT_H
#define TUKOR_ASSET_MODEL_ASSIMP_IMPORT_H

#include "asset/model/assimp/validate.h"

#include <assimp/scene.h>

// Copies the meshes and the nodes, with material numbers as assimp has them.
bool tkr__assimp_copy_shapes(struct model_data *model, const struct aiScene *scene,
                             const char *extension, const struct import_extras *extras);

// Adds the materials that the meshes use, with their pictures, and renumbers them.
bool tkr__assimp_copy_materials(struct model_data *model, const struct aiScene *scene,
                                const char *extension);

// Which set of texture coordinates a material's pictures use.
unsigned tkr__assimp_uv_set(const struct aiMaterial *material);

// Only version 1 of glTF comes this way.
static inline bool tkr__is_gltf(const char *extension) {
    return extension[0] == 'g';
}

#endif
