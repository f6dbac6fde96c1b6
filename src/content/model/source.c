// Decoding a model file once, and sharing it between loads.
#include "content/model/model.h"

#include "animation/skeleton.h"
#include "asset/model/mesh.h"
#include "asset/model/rigging.h"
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
    tkr__skeleton_free(source->skeleton);
    tkr__model_data_free(&source->data);
    tkr__free(source);
}

static const struct resource_class source_class = {.free = free_source};

struct model_source *tkr__model_source_new(const char *name) {
    struct model_source *source = tkr__resource_new(sizeof *source, &source_class);
    if (source && tkr__model_begin(&source->data, name))
        return source;
    tkr__release((struct resource *)source);
    return NULL;
}

struct skeleton *tkr__source_skeleton(struct model_source *source) {
    if (!source->skeleton)
        source->skeleton = tkr__skeleton_new(&source->data);
    return source->skeleton;
}

// ---- The attributes that a pose needs

enum {
    MOST_RIG_ATTRIBUTES = POSED_ATTRIBUTE_COUNT + 3
};

struct rig_attributes {
    size_t count;
    tkr_attribute items[MOST_RIG_ATTRIBUTES]; // each owns its data
};

// Takes the array over.
static void add_attribute(struct rig_attributes *list, const char *name, int size, float **values) {
    list->items[list->count++] = (tkr_attribute){name, size, *values};
    *values = NULL;
}

// In most files the rest pose is the one that the skin was bound in, and only rounding differs.
static bool is_like_baked(const struct model_mesh *mesh, enum posed_attribute attribute) {
    const float *baked = mesh->attributes[tkr__baked_attribute(attribute)];
    float largest = 0;
    float difference = 0;
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) {
        largest = fmaxf(largest, fabsf(baked[i]));
        difference = fmaxf(difference, fabsf(baked[i] - mesh->rig->unposed[attribute][i]));
    }
    return difference <= largest * (attribute == POSED_POSITION ? 1e-5F : 1e-3F);
}

// False if memory ran out.
static bool list_rig_attributes(struct model_source *source, const struct model_mesh *mesh,
                                struct rig_attributes *list) {
    static const char *const names[] = {"vertexPosition", "vertexNormal", "vertexTangent",
                                        "vertexBitangent"};
    struct mesh_rig *rig = mesh->rig;
    struct skeleton *skeleton = tkr__source_skeleton(source);
    if (!skeleton)
        return false;
    if (rig->skin != MODEL_NONE) {
        add_attribute(list, "blendIndices", JOINTS_PER_VERTEX, &rig->joints);
        add_attribute(list, "blendWeights", JOINTS_PER_VERTEX, &rig->weights);
    }
    for (enum posed_attribute posed = 0; posed < POSED_ATTRIBUTE_COUNT; posed++)
        if (!is_like_baked(mesh, posed))
            add_attribute(list, tkr__unposed_name(names[posed]), 3, &rig->unposed[posed]);
    float *ranges = rig->targets.count > 0 ? tkr__skeleton_add_targets(skeleton, mesh) : NULL;
    if (!ranges)
        return rig->targets.count == 0;
    add_attribute(list, "morphRange", 2, &ranges);
    return true;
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
static struct geometry *new_geometry(struct model_mesh *mesh, struct rig_attributes *extra) {
    if (mesh->indices.count == 0) {
        const tkr_geometry_desc empty = describe(&(struct model_mesh){0}, NULL);
        return tkr__geometry_new(&empty);
    }
    if (!tkr__mesh_add_attribute(mesh, MESH_TEX_COORD))
        return NULL;
    uint8_t *white = mesh->attributes[MESH_COLOR] ? NULL : new_white_colors(mesh->vertex_count);
    if (!white && !mesh->attributes[MESH_COLOR])
        return NULL;
    tkr_geometry_desc desc = describe(mesh, white);
    memcpy(desc.attributes + MESH_ATTRIBUTE_COUNT, extra->items, sizeof extra->items);
    struct geometry *geometry = tkr__geometry_adopt(&desc);
    if (!geometry) {
        tkr__free(white);
        return NULL;
    }
    memset(mesh->attributes, 0, sizeof mesh->attributes);
    mesh->indices = (index_array){0};
    extra->count = 0;
    return geometry;
}

static bool upload_mesh(struct model_source *source, struct model_mesh *mesh) {
    struct rig_attributes extra = {0};
    struct geometry *made =
        !mesh->rig || list_rig_attributes(source, mesh, &extra) ? new_geometry(mesh, &extra) : NULL;
    for (size_t i = 0; i < extra.count; i++)
        tkr__free((void *)extra.items[i].data);
    if (!tkr__own(&source->geometries, tkr__geometry_publish(made).id) || !made)
        return false;
    made->resource.shared = true;
    made->is_beside_skin = source->data.skins.count > 0 || mesh->rig;
    tkr__mesh_free_rig(mesh);
    tkr__mesh_free_vertices(mesh);
    return true;
}

static bool measure_hosts(const struct model_source *source) {
    for (uint32_t node = 0; source->skeleton && node < source->data.nodes.count; node++) {
        ARRAY_EACH (const uint32_t, mesh, &source->data.nodes.items[node].meshes) {
            const struct geometry *geometry = (struct geometry *)source->geometries.items[*mesh];
            if (!tkr__skeleton_measure(source->skeleton, geometry, node))
                return false;
        }
    }
    return true;
}

static bool is_skinned(const struct model_mesh *mesh) {
    return mesh->rig && mesh->rig->skin != MODEL_NONE;
}

// Notes the first node of each skinned mesh, and tells whether that is its only one.
static bool find_hosts(const struct model_data *data, uint32_t *hosts) {
    bool are_single = true;
    for (uint32_t node = (uint32_t)data->nodes.count; node-- > 0;) {
        ARRAY_EACH (const uint32_t, mesh, &data->nodes.items[node].meshes) {
            are_single &= hosts[*mesh] == MODEL_NONE;
            hosts[*mesh] = is_skinned(&data->meshes.items[*mesh]) ? node : MODEL_NONE;
        }
    }
    return are_single;
}

// Each node counts its bones from 0, since a shader may ignore the numbers beyond its array.
static bool add_skins(struct model_source *source) {
    const struct model_data *data = &source->data;
    uint32_t *hosts = tkr__new_index_table(data->meshes.count);
    const bool are_single = hosts && find_hosts(data, hosts);
    struct skeleton *skeleton = hosts ? tkr__source_skeleton(source) : NULL;
    bool ok = skeleton != NULL;
    for (uint32_t node = 0; ok && node < data->nodes.count; node++) {
        const index_array *meshes = &data->nodes.items[node].meshes;
        if (are_single && meshes->count > 0)
            skeleton->nodes[node].first_bone = (uint32_t)skeleton->bones.count;
        for (size_t i = 0; ok && i < meshes->count; i++) {
            const uint32_t mesh = meshes->items[i];
            ok = hosts[mesh] != node ||
                 tkr__skeleton_add_skin(skeleton, &data->meshes.items[mesh], node);
            hosts[mesh] = MODEL_NONE;
        }
    }
    tkr__free(hosts);
    return ok;
}

static bool upload(struct model_source *source) {
    const struct model_data *data = &source->data;
    bool has_skins = false;
    ARRAY_EACH (const struct model_mesh, mesh, &data->meshes)
        has_skins |= is_skinned(mesh);
    bool ok = !has_skins || add_skins(source);
    for (size_t i = 0; ok && i < data->meshes.count; i++)
        ok = upload_mesh(source, &data->meshes.items[i]);
    return ok && measure_hosts(source);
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
    struct model_source *source = tkr__resource_new(sizeof *source, &source_class);
    if (!source) {
        tkr__free(key);
        return NULL;
    }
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
