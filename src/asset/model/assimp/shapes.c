// assimp's meshes and nodes. Its own clean-up steps are off, so nothing in them is trusted.
#include "asset/model/assimp/import.h"
#include "asset/model/build.h"
#include "asset/model/mesh.h"
#include "asset/model/names.h"
#include "asset/model/polygon.h"

struct shape_copier {
    struct model_data *model;
    const struct aiScene *scene;
    const char *extension;
    struct polygon polygon;
    size_t vertex_count;
    ARRAY(struct affine) worlds; // of the nodes in `named_nodes`
    struct name_table named_nodes;
    bool *is_skin_placed; // by mesh
};

#define FAIL(copier, cause) \
    MODEL_FAIL((copier)->model->path, 0, "the model is damaged (%s); export it again", cause)

static struct affine to_affine(const struct aiMatrix4x4 *m) {
    const float rows[] = {m->a1, m->a2, m->a3, m->a4, m->b1, m->b2,
                          m->b3, m->b4, m->c1, m->c2, m->c3, m->c4};
    return tkr__affine_from_rows(rows);
}

// ---- Nodes

// A skin follows its bones, not its node, so it is posed in the model's space and put on the root.
static bool place_mesh(struct shape_copier *copier, uint32_t node, unsigned mesh) {
    if (mesh >= copier->scene->mNumMeshes)
        return FAIL(copier, "a node uses a mesh that is not there");
    if (tkr__is_gltf(copier->extension) && copier->scene->mMeshes[mesh]->mNumBones > 0) {
        if (copier->is_skin_placed[mesh])
            return true;
        copier->is_skin_placed[mesh] = true;
        node = 0;
    }
    return ARRAY_PUSH(&copier->model->nodes.items[node].meshes, mesh);
}

static bool copy_node(struct shape_copier *copier, const struct aiNode *source, uint32_t parent,
                      const struct affine *local, const struct affine *parent_world) {
    // The root of the file needs no object of its own unless it moves or names something.
    const bool is_spare = !source->mParent && source->mNumChildren > 0 && source->mNumMeshes == 0 &&
                          tkr__affine_is_identity(local);
    const uint32_t node =
        is_spare ? parent : tkr__model_add_node(copier->model, parent, source->mName.data, local);
    const struct affine world = tkr__affine_multiply(parent_world, local);
    uint32_t *slot = node == MODEL_NONE ? NULL
                                        : tkr__names_slot(&copier->named_nodes, source->mName.data,
                                                          source->mName.length);
    if (!slot || !ARRAY_PUSH(&copier->worlds, world))
        return false;
    *slot = (uint32_t)copier->worlds.count - 1;

    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        if (!place_mesh(copier, node, source->mMeshes[i]))
            return false;
    }
    for (unsigned i = 0; i < source->mNumChildren; i++) {
        const struct affine child = to_affine(&source->mChildren[i]->mTransformation);
        if (!copy_node(copier, source->mChildren[i], node, &child, &world))
            return false;
    }
    return true;
}

static bool is_z_up(const struct aiScene *scene) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, "UpAxis") == 0 && data->mValues[i].mType == AI_INT32)
            return *(const int32_t *)data->mValues[i].mData == 2;
    }
    return false;
}

static bool copy_nodes(struct shape_copier *copier) {
    static const struct affine z_up_to_y_up = {.axes = {{{1, 0, 0}}, {{0, 0, -1}}, {{0, 1, 0}}}};
    const struct aiNode *root = copier->scene->mRootNode;
    if (!root)
        return true;
    struct affine local = to_affine(&root->mTransformation);
    // Later versions of assimp turn an FBX file upright themselves.
    if (is_z_up(copier->scene) && tkr__affine_is_identity(&local))
        local = z_up_to_y_up;
    return copy_node(copier, root, 0, &local, &AFFINE_IDENTITY);
}

// ---- Skins

struct influence {
    struct affine sum;
    float weight;
};

static void add_bone(const struct shape_copier *copier, const struct aiBone *bone,
                     struct influence *influences, size_t vertex_count) {
    const uint32_t node =
        tkr__names_find(&copier->named_nodes, bone->mName.data, bone->mName.length);
    if (node >= copier->worlds.count)
        return;
    const struct affine offset = to_affine(&bone->mOffsetMatrix);
    const struct affine pose = tkr__affine_multiply(&copier->worlds.items[node], &offset);
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        const float weight = bone->mWeights[i].mWeight;
        if (bone->mWeights[i].mVertexId >= vertex_count)
            continue;
        struct influence *influence = &influences[bone->mWeights[i].mVertexId];
        for (int axis = 0; axis < 3; axis++)
            influence->sum.axes[axis] =
                glms_vec3_muladds(pose.axes[axis], weight, influence->sum.axes[axis]);
        influence->sum.origin = glms_vec3_muladds(pose.origin, weight, influence->sum.origin);
        influence->weight += weight;
    }
}

static bool pose_skin(const struct shape_copier *copier, const struct aiMesh *source,
                      struct model_mesh *mesh) {
    static const enum mesh_attribute directions[] = {MESH_NORMAL, MESH_TANGENT, MESH_BITANGENT};
    struct influence *influences = tkr__allocate(mesh->vertex_count, sizeof *influences);
    if (!influences)
        return false;
    for (unsigned i = 0; i < source->mNumBones; i++)
        add_bone(copier, source->mBones[i], influences, mesh->vertex_count);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const struct influence *influence = &influences[vertex];
        if (!(influence->weight > 0))
            continue;
        const vec3s position =
            tkr__affine_apply(&influence->sum, tkr__mesh_get(mesh, MESH_POSITION, vertex));
        tkr__mesh_set(mesh, MESH_POSITION, vertex, glms_vec3_divs(position, influence->weight));
        for (size_t i = 0; i < COUNT_OF(directions); i++) {
            if (mesh->attributes[directions[i]])
                tkr__mesh_set(
                    mesh, directions[i], vertex,
                    tkr__affine_turn(&influence->sum, tkr__mesh_get(mesh, directions[i], vertex)));
        }
    }
    tkr__free(influences);
    return true;
}

// ---- Meshes

_Static_assert(sizeof(ai_real) == sizeof(float), "assimp must be built for single precision");

static bool copy_attributes(const struct shape_copier *copier, const struct aiMesh *source,
                            struct model_mesh *mesh) {
    const void *const sources[MESH_ATTRIBUTE_COUNT] = {
        [MESH_POSITION] = source->mVertices,    [MESH_NORMAL] = source->mNormals,
        [MESH_COLOR] = source->mColors[0],      [MESH_TANGENT] = source->mTangents,
        [MESH_BITANGENT] = source->mBitangents,
    };
    for (enum mesh_attribute attribute = 0; attribute < MESH_ATTRIBUTE_COUNT; attribute++) {
        if (!sources[attribute])
            continue;
        const size_t size = mesh->vertex_count * tkr__attribute_width(attribute) * sizeof(float);
        mesh->attributes[attribute] = tkr__duplicate(sources[attribute], size);
        if (!mesh->attributes[attribute])
            return false;
    }

    unsigned set = tkr__assimp_uv_set(copier->scene->mMaterials[source->mMaterialIndex]);
    set = set < AI_MAX_NUMBER_OF_TEXTURECOORDS && source->mTextureCoords[set] ? set : 0;
    if (!source->mTextureCoords[set])
        return true;
    float *uv = tkr__mesh_add_attribute(mesh, MESH_TEX_COORD);
    // assimp has v = 0 at the bottom, whatever the format.
    for (size_t i = 0; uv && i < mesh->vertex_count; i++) {
        uv[2 * i] = source->mTextureCoords[set][i].x;
        uv[2 * i + 1] = 1 - source->mTextureCoords[set][i].y;
    }
    return uv != NULL;
}

static bool copy_face(struct shape_copier *copier, const struct aiFace *face,
                      struct model_mesh *mesh) {
    copier->polygon.vertices.count = 0;
    for (unsigned i = 0; i < face->mNumIndices; i++) {
        if (face->mIndices[i] >= mesh->vertex_count)
            return FAIL(copier, "a face uses a vertex that is not there");
        if (!ARRAY_PUSH(&copier->polygon.vertices, face->mIndices[i]))
            return false;
    }
    return tkr__polygon_add_to_mesh(&copier->polygon, mesh, copier->model);
}

static bool copy_mesh(struct shape_copier *copier, const struct aiMesh *source, bool is_skin) {
    if (source->mMaterialIndex >= copier->scene->mNumMaterials)
        return FAIL(copier, "a mesh uses a material that is not there");
    struct model_mesh *mesh = tkr__model_add_mesh(copier->model, source->mName.data);
    copier->vertex_count += source->mNumVertices;
    if (!mesh ||
        !tkr__model_within(copier->model, copier->vertex_count, MODEL_VERTEX_LIMIT, "vertices"))
        return false;
    mesh->material = source->mMaterialIndex;
    mesh->vertex_count = source->mVertices ? source->mNumVertices : 0;
    if (!copy_attributes(copier, source, mesh) || (is_skin && !pose_skin(copier, source, mesh)))
        return false;
    for (unsigned i = 0; source->mFaces && i < source->mNumFaces; i++) {
        if (!copy_face(copier, &source->mFaces[i], mesh))
            return false;
    }
    // glTF asks for flat shading where it gives no normals, and its vertices are shared already.
    if (tkr__is_gltf(copier->extension))
        return ARRAY_PUSH(&mesh->smoothing, SMOOTHING_FLAT);
    return tkr__mesh_merge_twins(mesh);
}

bool tkr__assimp_copy_shapes(struct model_data *model, const struct aiScene *scene,
                             const char *extension) {
    struct shape_copier copier = {.model = model, .scene = scene, .extension = extension};
    copier.is_skin_placed = tkr__allocate(scene->mNumMeshes, sizeof *copier.is_skin_placed);
    bool is_fine = copier.is_skin_placed && copy_nodes(&copier);
    for (unsigned i = 0; is_fine && i < scene->mNumMeshes; i++)
        is_fine = copy_mesh(&copier, scene->mMeshes[i], copier.is_skin_placed[i]);
    tkr__polygon_free(&copier.polygon);
    ARRAY_FREE(&copier.worlds);
    tkr__names_free(&copier.named_nodes);
    tkr__free(copier.is_skin_placed);
    return is_fine;
}
