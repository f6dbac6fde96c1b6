// Decoding a model file once, and sharing it between loads.
#include "content/model/model.h"

#include "asset/model/mesh.h"
#include "base/io/file.h"
#include "base/platform/platform.h"
#include "base/text.h"
#include "gpu/geometry/geometry.h"

#include <errno.h>

static struct model_source *sources;

static void delist(struct model_source *source) {
    if (source->key && HASH_WAS_ADDED(source))
        HASH_DEL(sources, source);
    tkr__free(source->key);
    source->key = NULL;
}

static void free_source(struct resource *resource) {
    struct model_source *source = CONTAINER_OF(resource, struct model_source, resource);
    delist(source);
    tkr__disown_all(&source->geometries);
    tkr__model_data_free(&source->data);
    tkr__free(source);
}

// ---- Geometry

static tkr_geometry_desc describe(const struct model_mesh *mesh, const uint8_t *white) {
    float *const *values = mesh->attributes;
    const tkr_attribute own_colors = {"vertexColor", 4, values[MESH_COLOR]};
    const tkr_attribute white_colors = {"vertexColor", 4, white, TKR_ATTRIBUTE_UNORM8};
    tkr_geometry_desc desc = {
        .primitive = mesh->primitive,
        .vertex_count = mesh->vertex_count,
        .attributes =
            {
                {"vertexPosition", 3, values[MESH_POSITION]},
                {"vertexNormal", 3, values[MESH_NORMAL]},
                {"vertexTexCoord", 2, values[MESH_TEX_COORD]},
                values[MESH_COLOR] ? own_colors : white_colors,
                {"vertexTangent", 3, values[MESH_TANGENT]},
                {"vertexBitangent", 3, values[MESH_BITANGENT]},
            },
        .index_count = mesh->indices.count,
        .indices = mesh->indices.items,
    };
    if (values[MESH_NORMAL_ROUGHNESS_COORDS]) {
        desc.attributes[MESH_NORMAL_ROUGHNESS_COORDS] =
            (tkr_attribute){"vertexNormalRoughnessCoords", 4, values[MESH_NORMAL_ROUGHNESS_COORDS]};
        desc.attributes[MESH_EMISSIVE_OCCLUSION_COORDS] = (tkr_attribute){
            "vertexEmissiveOcclusionCoords", 4, values[MESH_EMISSIVE_OCCLUSION_COORDS]};
    }
    return desc;
}

// NULL after a message.
static uint8_t *new_white_colors(size_t count) {
    uint8_t *white = tkr__reallocate(NULL, count, 4);
    return white ? memset(white, UINT8_MAX, 4 * count) : NULL;
}

// Moves the mesh's arrays to a geometry. With every attribute there, any shader draws any mesh.
// NULL after a message.
static struct geometry *new_geometry(struct model_mesh *mesh) {
    if (mesh->indices.count == 0) {
        const tkr_geometry_desc empty = describe(&(struct model_mesh){0}, NULL);
        return tkr__geometry_new(&empty);
    }
    if (!tkr__mesh_add_attribute(mesh, MESH_TEX_COORD))
        return NULL;
    uint8_t *white = mesh->attributes[MESH_COLOR] ? NULL : new_white_colors(mesh->vertex_count);
    if (!white && !mesh->attributes[MESH_COLOR])
        return NULL;
    const tkr_geometry_desc desc = describe(mesh, white);
    struct geometry *geometry = tkr__geometry_adopt(&desc);
    if (!geometry) {
        tkr__free(white);
        return NULL;
    }
    memset(mesh->attributes, 0, sizeof mesh->attributes);
    mesh->indices = (index_array){0};
    return geometry;
}

static bool upload(struct model_source *source) {
    ARRAY_EACH (struct model_mesh, mesh, &source->data.meshes) {
        struct resource *geometry =
            tkr__own(&source->geometries, tkr__geometry_publish(new_geometry(mesh)).id);
        if (!geometry)
            return false;
        geometry->shared = true;
        tkr__mesh_free_vertices(mesh);
    }
    return true;
}

// ---- Sharing

// One spelling for the file's place. A link to the file is not followed, since the model's other
// files lie beside the link. A path that leads nowhere stands for itself; NULL if memory ran out.
static char *make_key(const char *path) {
    char *located = tkr__file_locate(path);
    char *folder = located ? tkr__path_beside(located, ".") : NULL;
    char *real_folder = folder ? tkr__platform_real_path(folder) : NULL;
    char *key = NULL;
    if (real_folder)
        key = tkr__format("%s/%s", real_folder, tkr__path_name(located));
    else if (errno != ENOMEM && (!located || folder))
        key = tkr__copy_string(path);
    tkr__free(located);
    tkr__free(folder);
    tkr__free(real_folder);
    return key;
}

static bool can_serve(const struct model_data *data, enum model_use use) {
    const bool owes_warning =
        data->absences.count > 0 && data->use == MODEL_USE_SHAPES && use == MODEL_USE_ALL;
    return !owes_warning && tkr__model_data_is_current(data);
}

// Takes over `key`.
static struct model_source *add_source(char *key, const char *path, enum model_use use) {
    static const struct resource_class class = {.free = free_source};
    struct model_source *source = NEW(struct model_source);
    if (!source) {
        tkr__free(key);
        return NULL;
    }
    tkr__resource_init(&source->resource, &class);
    source->key = key;
    if (tkr__model_data_load(&source->data, path, use) && upload(source))
        HASH_ADD_KEYPTR(hh, sources, key, (unsigned)strlen(key), source);
    if (HASH_WAS_ADDED(source))
        return source;
    tkr__release(&source->resource);
    return NULL;
}

struct model_source *tkr__model_source_load(const char *path, enum model_use use) {
    char *key = make_key(path);
    if (!key)
        return NULL;
    struct model_source *known = NULL;
    HASH_FIND(hh, sources, key, (unsigned)strlen(key), known);
    if (known && can_serve(&known->data, use)) {
        tkr__free(key);
        tkr__retain(&known->resource);
        return known;
    }
    if (known)
        delist(known);
    return add_source(key, path, use);
}
