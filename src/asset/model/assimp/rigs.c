// assimp's bones and animated meshes as skins and morph targets.
#include "asset/model/assimp/import.h"
#include "asset/model/mesh.h"
#include "asset/model/rigging.h"

#include <string.h>

// ---- Skins

static bool copy_bone(struct scene_nodes *nodes, const struct aiBone *bone,
                      const struct model_mesh *mesh) {
    struct model_data *model = nodes->model;
    const struct matrix inverse_bind = tkr__assimp_matrix(&bone->mOffsetMatrix);
    if (tkr__find_node(&nodes->names, bone->mName.data) == MODEL_NONE) {
        MODEL_WARN(model->path, 0,
                   "a mesh follows a bone that is not in the scene, so that part does not move; "
                   "export the model with its skeleton");
    }
    const uint32_t joint =
        tkr__model_add_joint(model, &nodes->names, bone->mName.data, &inverse_bind);
    bool has_stray_vertex = false;
    for (unsigned i = 0; joint != MODEL_NONE && bone->mWeights && i < bone->mNumWeights; i++) {
        const struct aiVertexWeight *weight = &bone->mWeights[i];
        has_stray_vertex |= weight->mVertexId >= mesh->vertex_count;
        if (weight->mVertexId < mesh->vertex_count)
            tkr__rig_add_influence(mesh->rig, weight->mVertexId, joint, weight->mWeight);
    }
    if (has_stray_vertex) {
        MODEL_WARN(model->path, 0,
                   "a bone moves a vertex that is not there, so that weight is ignored; export the "
                   "model again");
    }
    return joint != MODEL_NONE;
}

static bool copy_skin(struct scene_nodes *nodes, const struct aiMesh *source,
                      struct model_mesh *mesh) {
    bool is_fine = tkr__model_begin_skin(nodes->model, mesh);
    for (unsigned i = 0; is_fine && i < source->mNumBones; i++)
        is_fine = copy_bone(nodes, source->mBones[i], mesh);
    if (is_fine)
        tkr__model_end_skin(nodes->model, mesh);
    return is_fine;
}

// ---- Morph targets

// `*changes` stays NULL if no vertex changes by more than `tolerance`. `base` may be NULL for
// zeros.
static bool subtract(const struct aiVector3D *shape, const float *base, size_t vertex_count,
                     float tolerance, float **changes) {
    float *values = tkr__duplicate(shape, vertex_count * sizeof *shape);
    if (!values)
        return false;
    bool has_change = false;
    for (size_t i = 0; i < 3 * vertex_count; i++) {
        values[i] -= base ? base[i] : 0;
        has_change |= !(fabsf(values[i]) <= tolerance);
    }
    if (has_change)
        *changes = values;
    else
        tkr__free(values);
    return true;
}

static bool copy_target(const struct model_data *model, const struct aiAnimMesh *source,
                        bool is_relative, struct model_mesh *mesh) {
    struct morph_target *target = tkr__mesh_add_target(mesh);
    if (!target)
        return false;
    if (source->mNumVertices != mesh->vertex_count || !source->mVertices) {
        MODEL_WARN(model->path, 0,
                   "a morph target does not have as many vertices as its mesh, so it changes "
                   "nothing; export the model again");
        return true;
    }
    const float *normals = mesh->attributes[MESH_NORMAL];
    // assimp normalises the normals of a target, so they differ a little even if none was given.
    return subtract(source->mVertices, is_relative ? NULL : mesh->attributes[MESH_POSITION],
                    mesh->vertex_count, 0, &target->changes[POSED_POSITION]) &&
           (!normals || !source->mNormals || is_relative ||
            subtract(source->mNormals, normals, mesh->vertex_count, 1e-3F,
                     &target->changes[POSED_NORMAL]));
}

static bool copy_targets(struct model_data *model, const struct aiMesh *source,
                         struct model_mesh *mesh) {
    if (!tkr__model_reserve_targets(model, mesh, source->mNumAnimMeshes))
        return true;
    const bool is_relative = source->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    for (unsigned i = 0; i < source->mNumAnimMeshes; i++) {
        if (!copy_target(model, source->mAnimMeshes[i], is_relative, mesh))
            return false;
    }
    // Blender writes no normals for a target, and means them to follow the faces.
    mesh->rig->draft.lacks_normals = true;
    return true;
}

bool tkr__assimp_copy_rig(struct scene_nodes *nodes, const struct aiMesh *source,
                          struct model_mesh *mesh) {
    return mesh->vertex_count == 0 ||
           ((source->mNumBones == 0 || copy_skin(nodes, source, mesh)) &&
            (source->mNumAnimMeshes == 0 || copy_targets(nodes->model, source, mesh)));
}

// For a shape of an FBX file, newer versions of assimp join the names of its channel and of its
// geometry with a dot. Blender gives both the same name.
static const char *target_name(const struct aiString *name) {
    const size_t half = name->length / 2;
    const bool is_doubled = name->length % 2 == 1 && half > 0 && name->data[half] == '.' &&
                            memcmp(name->data, name->data + half + 1, half) == 0;
    return is_doubled ? name->data + half + 1 : name->data;
}

// assimp gives a weight of 1 to a target that the file has at 0, so all of them start at 0.
static bool add_weights(struct model_data *model, uint32_t node, const struct aiMesh *source,
                        struct mesh_rig *rig) {
    if (!rig || rig->morph_node != MODEL_NONE)
        return true;
    rig->morph_node = node;
    struct model_node *owner = &model->nodes.items[node];
    for (size_t i = owner->morph_weights.count; i < rig->targets.count; i++) {
        if (!tkr__node_add_morph_weight(owner, target_name(&source->mAnimMeshes[i]->mName), 0))
            return false;
    }
    return true;
}

bool tkr__assimp_add_morph_weights(const struct scene_nodes *nodes, const struct aiScene *scene) {
    for (uint32_t node = 0; node < nodes->sources.count; node++) {
        const struct aiNode *source = nodes->sources.items[node];
        for (unsigned i = 0; source && i < source->mNumMeshes; i++) {
            const unsigned mesh = source->mMeshes[i];
            if (!add_weights(nodes->model, node, scene->mMeshes[mesh],
                             nodes->model->meshes.items[mesh].rig))
                return false;
        }
    }
    return true;
}
