// assimp's meshes and nodes. Its own clean-up steps are off, so nothing in them is trusted.
#include "asset/model/assimp/import.h"
#include "asset/model/build.h"
#include "asset/model/mesh.h"
#include "asset/model/names.h"

struct shape_copier {
    struct model_data *model;
    const struct aiScene *scene;
    const char *extension;
    struct polygon polygon;
    size_t vertex_count;
    ARRAY(struct matrix) worlds; // of the nodes in `named_nodes`
    struct name_table named_nodes;
    bool *is_skin_placed; // by mesh
};

#define FAIL(copier, cause) \
    MODEL_FAIL((copier)->model->path, 0, "the model is damaged (%s); export it again", cause)

static struct matrix to_matrix(const struct aiMatrix4x4 *m) {
    const float rows[] = {m->a1, m->a2, m->a3, m->a4, m->b1, m->b2,
                          m->b3, m->b4, m->c1, m->c2, m->c3, m->c4};
    return tkr__matrix_from_rows(rows);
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
                      const struct matrix *local, const struct matrix *parent_world) {
    // The root of the file needs no object of its own unless it moves or names something.
    const bool is_spare = !source->mParent && source->mNumChildren > 0 && source->mNumMeshes == 0 &&
                          tkr__is_identity(local);
    const uint32_t node =
        is_spare ? parent : tkr__model_add_node(copier->model, parent, source->mName.data, local);
    const struct matrix world = tkr__matrix_mul(parent_world, local);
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
        const struct matrix child = to_matrix(&source->mChildren[i]->mTransformation);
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
    static const float z_up_to_y_up[] = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0};
    const struct aiNode *root = copier->scene->mRootNode;
    if (!root)
        return true;
    struct matrix local = to_matrix(&root->mTransformation);
    // Later versions of assimp turn an FBX file upright themselves.
    if (is_z_up(copier->scene) && tkr__is_identity(&local))
        local = tkr__matrix_from_rows(z_up_to_y_up);
    return copy_node(copier, root, 0, &local, &IDENTITY_MATRIX);
}

// ---- Skins

// Adds a bone's matrix to the weighted sum of each vertex. A sum's last number is its total weight.
static void add_bone(const struct shape_copier *copier, const struct aiBone *bone,
                     struct matrix *sums, size_t vertex_count) {
    const uint32_t node =
        tkr__names_find(&copier->named_nodes, bone->mName.data, bone->mName.length);
    if (node >= copier->worlds.count)
        return;
    const struct matrix offset = to_matrix(&bone->mOffsetMatrix);
    const struct matrix pose = tkr__matrix_mul(&copier->worlds.items[node], &offset);
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        const float weight = bone->mWeights[i].mWeight;
        if (bone->mWeights[i].mVertexId >= vertex_count)
            continue;
        struct matrix *sum = &sums[bone->mWeights[i].mVertexId];
        for (int k = 0; k < 16; k++)
            sum->columns[k / 4][k % 4] += weight * pose.columns[k / 4][k % 4];
    }
}

static bool pose_skin(const struct shape_copier *copier, const struct aiMesh *source,
                      struct model_mesh *mesh) {
    static const enum mesh_attribute directions[] = {MESH_NORMAL, MESH_TANGENT, MESH_BITANGENT};
    struct matrix *sums = tkr__allocate(mesh->vertex_count, sizeof *sums);
    if (!sums)
        return false;
    for (unsigned i = 0; i < source->mNumBones; i++)
        add_bone(copier, source->mBones[i], sums, mesh->vertex_count);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const mat4s sum = tkr__matrix_load(&sums[vertex]);
        if (!(sum.m33 > 0))
            continue;
        const vec3s position = glms_mat4_mulv3(sum, tkr__mesh_get(mesh, MESH_POSITION, vertex), 1);
        tkr__mesh_set(mesh, MESH_POSITION, vertex, glms_vec3_divs(position, sum.m33));
        for (size_t i = 0; i < COUNT_OF(directions); i++) {
            if (mesh->attributes[directions[i]])
                tkr__mesh_set(mesh, directions[i], vertex,
                              glms_mat4_mulv3(sum, tkr__mesh_get(mesh, directions[i], vertex), 0));
        }
    }
    tkr__free(sums);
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
    return tkr__mesh_merge_duplicates(mesh);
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
