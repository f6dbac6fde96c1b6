// The parts of the way through assimp. Each reports its own failure.
#ifndef TUKOR_ASSET_MODEL_ASSIMP_IMPORT_H
#define TUKOR_ASSET_MODEL_ASSIMP_IMPORT_H

#include "asset/model/assimp/validate.h"

#include <assimp/scene.h>

// An FBX node is a product of many transforms, such as pivots. assimp makes a chain of extra nodes
// for them, which it names after the node, this mark and their kind.
#define PIVOT_MARK "_$AssimpFbx$_"

// How the model's nodes relate to assimp's.
struct scene_nodes {
    struct model_data *model;
    ARRAY(const struct aiNode *) sources; // by node of the model; NULL for one that Tukor added
    struct name_table names;              // see tkr__model_index_nodes
};

struct matrix tkr__assimp_matrix(const struct aiMatrix4x4 *m);

// Whether it has children other than pivots.
bool tkr__assimp_has_child_nodes(const struct aiNode *source);

// Call it while the mesh has its vertices in assimp's order.
bool tkr__assimp_copy_rig(struct scene_nodes *nodes, const struct aiMesh *source,
                          struct model_mesh *mesh);

// Call these, in this order, once all meshes are there.
bool tkr__assimp_add_morph_weights(const struct scene_nodes *nodes, const struct aiScene *scene);
bool tkr__assimp_copy_clips(const struct scene_nodes *nodes, const struct aiScene *scene,
                            const struct import_extras *extras);

// Copies the meshes, the nodes and the clips, with material numbers as assimp has them.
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
