// assimp's meshes and nodes. Its own clean-up steps are off, so nothing in them is trusted.
#include "asset/model/assimp/import.h"
#include "asset/model/build.h"
#include "asset/model/mesh.h"
#include "asset/model/rigging.h"

struct shape_copier {
    struct model_data *model;
    const struct aiScene *scene;
    const char *extension;
    const struct import_extras *extras;
    struct scene_nodes nodes;
    struct polygon polygon;
    size_t vertex_count;
    uint32_t next_corner; // where corners have their own vertices
};

#define FAIL(copier, cause) \
    MODEL_FAIL((copier)->model->path, 0, "the model is damaged (%s); export it again", cause)

struct matrix tkr__assimp_matrix(const struct aiMatrix4x4 *m) {
    const float rows[] = {m->a1, m->a2, m->a3, m->a4, m->b1, m->b2,
                          m->b3, m->b4, m->c1, m->c2, m->c3, m->c4};
    return tkr__matrix_from_rows(rows);
}

// ---- Nodes

static bool place_meshes(const struct shape_copier *copier, const struct aiNode *source,
                         uint32_t node) {
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        if (source->mMeshes[i] >= copier->scene->mNumMeshes)
            return FAIL(copier, "a node uses a mesh that is not there");
        if (!ARRAY_PUSH(&copier->model->nodes.items[node].meshes, source->mMeshes[i]))
            return false;
    }
    return true;
}

// The pivots of an FBX node are multiplied together again here.
struct pivot_chain {
    struct matrix local;
    struct matrix geometric; // moves the node's own meshes, but not its children
};

// False if it is a node of the file.
static bool add_to_chain(struct pivot_chain *chain, const struct aiNode *source) {
    const char *kind = strstr(source->mName.data, PIVOT_MARK);
    const struct matrix transform = tkr__assimp_matrix(&source->mTransformation);
    if (!kind || !strstr(kind, "Geometric"))
        chain->local = tkr__matrix_mul(&chain->local, &transform);
    else if (!strstr(kind, "Inverse"))
        chain->geometric = tkr__matrix_mul(&chain->geometric, &transform);
    return kind != NULL;
}

static bool copy_node(struct shape_copier *copier, const struct aiNode *source, uint32_t parent,
                      struct pivot_chain chain);

static bool copy_children(struct shape_copier *copier, const struct aiNode *source, uint32_t node,
                          const struct pivot_chain *chain) {
    for (unsigned i = 0; i < source->mNumChildren; i++) {
        if (!copy_node(copier, source->mChildren[i], node, *chain))
            return false;
    }
    return true;
}

bool tkr__assimp_has_child_nodes(const struct aiNode *source) {
    while (source->mNumChildren == 1 && strstr(source->mChildren[0]->mName.data, PIVOT_MARK))
        source = source->mChildren[0];
    return source->mNumChildren > 0;
}

static bool set_source(struct scene_nodes *nodes, uint32_t node, const struct aiNode *source) {
    while (nodes->sources.count < node) {
        if (!ARRAY_PUSH(&nodes->sources, NULL))
            return false;
    }
    return ARRAY_PUSH(&nodes->sources, source);
}

static bool copy_node(struct shape_copier *copier, const struct aiNode *source, uint32_t parent,
                      struct pivot_chain chain) {
    if (add_to_chain(&chain, source) && source->mNumMeshes == 0)
        return copy_children(copier, source, parent, &chain);
    const struct pivot_chain fresh = {IDENTITY_MATRIX, IDENTITY_MATRIX};
    // The root of the file needs no object of its own unless it moves or names something.
    if (!source->mParent && source->mNumChildren > 0 && source->mNumMeshes == 0 &&
        tkr__is_identity(&chain.local))
        return copy_children(copier, source, parent, &fresh);
    if (!tkr__assimp_has_child_nodes(source))
        chain =
            (struct pivot_chain){tkr__matrix_mul(&chain.local, &chain.geometric), IDENTITY_MATRIX};

    const uint32_t node =
        tkr__model_add_node(copier->model, parent, source->mName.data, &chain.local);
    if (node == MODEL_NONE || !set_source(&copier->nodes, node, source))
        return false;
    uint32_t owner = node;
    if (source->mNumMeshes > 0 && !tkr__is_identity(&chain.geometric))
        owner = tkr__model_add_node(copier->model, node, "", &chain.geometric);
    return owner != MODEL_NONE && place_meshes(copier, source, owner) &&
           copy_children(copier, source, node, &fresh);
}

static int32_t get_setting(const struct aiScene *scene, const char *key, int32_t fallback) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, key) == 0 && data->mValues[i].mType == AI_INT32)
            return *(const int32_t *)data->mValues[i].mData;
    }
    return fallback;
}

// An FBX file says which of its axes point to the right, up and to the front.
static struct matrix axis_conversion(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    static const float z_up_to_y_up[] = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0};
    float rows[12] = {0};
    unsigned seen = 0;
    for (int row = 0; row < 3; row++) {
        const int32_t axis = get_setting(scene, keys[row][0], row);
        if (axis < 0 || axis > 2)
            continue;
        rows[4 * row + axis] = get_setting(scene, keys[row][1], 1) < 0 ? -1 : 1;
        seen |= 1U << axis;
    }
    const bool names_each_axis = seen == 7;
    if (names_each_axis)
        return tkr__matrix_from_rows(rows);
    return get_setting(scene, "UpAxis", 1) == 2 ? tkr__matrix_from_rows(z_up_to_y_up)
                                                : IDENTITY_MATRIX;
}

static bool copy_nodes(struct shape_copier *copier) {
    const struct aiNode *root = copier->scene->mRootNode;
    if (!root)
        return true;
    const struct matrix own = tkr__assimp_matrix(&root->mTransformation);
    // Later versions of assimp turn an FBX file upright themselves.
    const struct matrix turn =
        tkr__is_identity(&own) ? axis_conversion(copier->scene) : IDENTITY_MATRIX;
    return copy_node(copier, root, 0, (struct pivot_chain){turn, IDENTITY_MATRIX});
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

// assimp keeps one pair of coordinates for each vertex, which tears a picture at its seams. This
// gives every corner its own vertex, in the order of the faces.
static bool use_corner_coords(const struct shape_copier *copier, const struct aiMesh *source,
                              struct model_mesh *mesh) {
    index_array keys = {0};
    bool is_fine = true;
    for (unsigned i = 0; is_fine && i < source->mNumFaces; i++) {
        for (unsigned k = 0; is_fine && k < source->mFaces[i].mNumIndices; k++) {
            const uint32_t vertex = source->mFaces[i].mIndices[k];
            is_fine = (vertex < mesh->vertex_count ||
                       FAIL(copier, "a face uses a vertex that is not there")) &&
                      ARRAY_PUSH(&mesh->indices, vertex) && ARRAY_PUSH(&keys, (uint32_t)keys.count);
        }
    }
    is_fine = is_fine && (2 * keys.count == copier->extras->corner_coords.count ||
                          FAIL(copier, "its texture coordinates do not match its faces"));
    float *uv = is_fine && tkr__mesh_split(mesh, keys.items)
                    ? tkr__mesh_add_attribute(mesh, MESH_TEX_COORD)
                    : NULL;
    for (size_t i = 0; uv && i < keys.count; i++) {
        uv[2 * i] = copier->extras->corner_coords.items[2 * i];
        uv[2 * i + 1] = 1 - copier->extras->corner_coords.items[2 * i + 1];
    }
    mesh->indices.count = 0;
    ARRAY_FREE(&keys);
    return uv != NULL;
}

static bool use_extras(const struct shape_copier *copier, const struct aiMesh *source,
                       struct model_mesh *mesh) {
    const struct import_extras *extras = copier->extras;
    if (copier->scene->mNumMeshes == 1 && extras->positions.count == 3 * mesh->vertex_count &&
        !tkr__model_shift(copier->model,
                          tkr__recentre(&extras->positions, mesh->attributes[MESH_POSITION])))
        return false;
    tkr__note_if_rounded(copier->model, mesh);
    return extras->corner_coords.count == 0 || !source->mFaces ||
           use_corner_coords(copier, source, mesh);
}

static bool copy_face(struct shape_copier *copier, const struct aiFace *face,
                      struct model_mesh *mesh) {
    copier->polygon.vertices.count = 0;
    for (unsigned i = 0; i < face->mNumIndices; i++) {
        const uint32_t vertex =
            copier->extras->corner_coords.count > 0 ? copier->next_corner++ : face->mIndices[i];
        if (vertex >= mesh->vertex_count)
            return FAIL(copier, "a face uses a vertex that is not there");
        if (!ARRAY_PUSH(&copier->polygon.vertices, vertex))
            return false;
    }
    return tkr__polygon_add_to_mesh(&copier->polygon, mesh, copier->model);
}

static bool copy_mesh(struct shape_copier *copier, const struct aiMesh *source) {
    if (source->mMaterialIndex >= copier->scene->mNumMaterials)
        return FAIL(copier, "a mesh uses a material that is not there");
    struct model_mesh *mesh = tkr__model_add_mesh(copier->model, source->mName.data);
    copier->vertex_count += source->mNumVertices;
    if (!mesh ||
        !tkr__model_within(copier->model, copier->vertex_count, MODEL_VERTEX_LIMIT, "vertices"))
        return false;
    mesh->material = source->mMaterialIndex;
    mesh->vertex_count = source->mVertices ? source->mNumVertices : 0;
    if (!copy_attributes(copier, source, mesh) ||
        !tkr__assimp_copy_rig(&copier->nodes, source, mesh) || !use_extras(copier, source, mesh))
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
                             const char *extension, const struct import_extras *extras) {
    struct shape_copier copier = {.model = model,
                                  .scene = scene,
                                  .extension = extension,
                                  .extras = extras,
                                  .nodes.model = model};
    bool is_fine = copy_nodes(&copier) && tkr__model_index_nodes(model, &copier.nodes.names);
    for (unsigned i = 0; is_fine && i < scene->mNumMeshes; i++)
        is_fine = copy_mesh(&copier, scene->mMeshes[i]);
    is_fine = is_fine && tkr__assimp_add_morph_weights(&copier.nodes, scene) &&
              tkr__assimp_copy_clips(&copier.nodes, scene, extras);
    ARRAY_FREE(&copier.nodes.sources);
    tkr__names_free(&copier.nodes.names);
    tkr__polygon_free(&copier.polygon);
    return is_fine;
}
