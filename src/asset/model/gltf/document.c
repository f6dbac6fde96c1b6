// Fills the structs of a glTF document from its JSON.
#include "asset/model/gltf/document.h"

#include "asset/model/build.h"

#include <float.h>

// A JSON object that is being read. If it is absent, all of its properties have their defaults.
struct gltf_object {
    struct gltf_parser *parser;
    const struct json_value *value; // NULL if it is absent
};

struct gltf_parser {
    struct gltf *gltf;
    const struct json *json;
    bool has_warned; // one warning is enough for a file
    bool has_failed;
};

// ---- Values

static void warn(struct gltf_parser *parser, const struct json_value *value, const char *key,
                 const char *expected) {
    if (!parser->has_warned) {
        MODEL_WARN(parser->json->path, value->line,
                   "\"%s\" needs %s here, so its value is ignored; export the model again", key,
                   expected);
    }
    parser->has_warned = true;
}

// The value if it is of that kind, and otherwise NULL.
static const struct json_value *of_kind(struct gltf_parser *parser, const struct json_value *value,
                                        const char *key, enum json_kind kind) {
    if (value && value->kind != kind && value->kind != JSON_NULL)
        warn(parser, value, key, tkr__json_describe(kind));
    return tkr__json_is(value, kind) ? value : NULL;
}

static const struct json_value *get(struct gltf_object object, const char *key,
                                    enum json_kind kind) {
    return of_kind(object.parser, tkr__json_get(object.value, key), key, kind);
}

static struct gltf_object get_object(struct gltf_object object, const char *key) {
    return (struct gltf_object){object.parser, get(object, key, JSON_OBJECT)};
}

static struct gltf_object get_extension(struct gltf_object object, const char *name) {
    return get_object(get_object(object, "extensions"), name);
}

static const char *get_string(struct gltf_object object, const char *key, const char *fallback) {
    const struct json_value *value = get(object, key, JSON_STRING);
    return value ? value->string : fallback;
}

static bool get_boolean(struct gltf_object object, const char *key) {
    const struct json_value *value = get(object, key, JSON_BOOLEAN);
    return value && value->boolean;
}

// A number that is too large becomes one that no list and no buffer reaches.
static uint32_t to_integer(struct gltf_parser *parser, const struct json_value *value,
                           const char *key, uint32_t fallback) {
    if (!of_kind(parser, value, key, JSON_NUMBER))
        return fallback;
    if (value->number >= 0 && value->number == floor(value->number))
        return value->number < MODEL_NONE ? (uint32_t)value->number : MODEL_NONE - 1;
    warn(parser, value, key, "a whole number from 0 up");
    return fallback;
}

static float to_float(struct gltf_parser *parser, const struct json_value *value, const char *key,
                      float fallback) {
    if (!of_kind(parser, value, key, JSON_NUMBER))
        return fallback;
    if (fabs(value->number) <= FLT_MAX)
        return (float)value->number;
    warn(parser, value, key, "a number that fits in a float");
    return fallback;
}

static uint32_t get_integer(struct gltf_object object, const char *key, uint32_t fallback) {
    return to_integer(object.parser, tkr__json_get(object.value, key), key, fallback);
}

static uint32_t get_index(struct gltf_object object, const char *key) {
    return get_integer(object, key, MODEL_NONE);
}

static float get_float(struct gltf_object object, const char *key, float fallback) {
    return to_float(object.parser, tkr__json_get(object.value, key), key, fallback);
}

// Fills `count` floats, with `fallback` if they are absent. Tells whether they are present.
static bool get_floats(struct gltf_object object, const char *key, float *floats, size_t count,
                       float fallback) {
    const struct json_value *array = get(object, key, JSON_ARRAY);
    const bool is_present = array && array->count == count && array->span == count + 1;
    if (array && !is_present)
        warn(object.parser, array, key, "another count of numbers");
    for (size_t i = 0; i < count; i++)
        floats[i] = is_present ? to_float(object.parser, array + 1 + i, key, fallback) : fallback;
    return is_present;
}

// ---- Lists

// Zeroed memory for the items of an array or the keys of an object. NULL if there are none.
static void *new_items(struct gltf_parser *parser, const struct json_value *container, size_t size,
                       size_t *count) {
    if (!container || container->count == 0 || parser->has_failed)
        return NULL;
    void *items = tkr__allocate(container->count, size);
    parser->has_failed = !items || !ARRAY_PUSH(&parser->gltf->blocks, items);
    if (parser->has_failed) {
        tkr__free(items);
        return NULL;
    }
    *count = container->count;
    return items;
}

// Fills a list from the array under `key`. `read` turns one object into one item.
#define GET_LIST(list, object, key, read)                                                         \
    do {                                                                                          \
        const struct json_value *array = get(object, key, JSON_ARRAY);                            \
        (list)->items = new_items((object).parser, array, sizeof *(list)->items, &(list)->count); \
        const struct json_value *item = (list)->items ? array + 1 : NULL;                         \
        for (size_t i = 0; item && i < (list)->count; i++, item += item->span) {                  \
            (list)->items[i] = read((struct gltf_object){                                         \
                (object).parser, of_kind((object).parser, item, key, JSON_OBJECT)});              \
        }                                                                                         \
    } while (0)

static gltf_indices get_indices(struct gltf_object object, const char *key) {
    const struct json_value *array = get(object, key, JSON_ARRAY);
    gltf_indices indices = {0};
    uint32_t *next = indices.items = new_items(object.parser, array, sizeof *next, &indices.count);
    if (next) {
        JSON_EACH (item, array)
            *next++ = to_integer(object.parser, item, key, MODEL_NONE);
    }
    return indices;
}

static gltf_weights get_weights(struct gltf_object object) {
    const struct json_value *array = get(object, "weights", JSON_ARRAY);
    gltf_weights weights = {0};
    weights.items = new_items(object.parser, array, sizeof *weights.items, &weights.count);
    if (weights.items)
        get_floats(object, "weights", weights.items, weights.count, 0);
    return weights;
}

static gltf_attributes read_attributes(struct gltf_object object) {
    gltf_attributes attributes = {0};
    struct gltf_attribute *next = attributes.items =
        new_items(object.parser, object.value, sizeof *next, &attributes.count);
    if (next && object.value) {
        JSON_EACH (key, object.value) {
            *next++ = (struct gltf_attribute){
                key->string,
                to_integer(object.parser, tkr__json_value_of(key), key->string, MODEL_NONE)};
        }
    }
    return attributes;
}

uint32_t tkr__gltf_find_attribute(const gltf_attributes *attributes, const char *name) {
    ARRAY_EACH (const struct gltf_attribute, attribute, attributes) {
        if (strcmp(attribute->name, name) == 0)
            return attribute->index;
    }
    return MODEL_NONE;
}

// ---- Binary data

static struct gltf_buffer read_buffer(struct gltf_object object) {
    return (struct gltf_buffer){get_string(object, "uri", NULL)};
}

static struct gltf_buffer_view read_buffer_view(struct gltf_object object) {
    const struct gltf_object meshopt = get_extension(object, "EXT_meshopt_compression");
    return (struct gltf_buffer_view){
        .buffer = get_index(object, "buffer"),
        .byte_offset = get_integer(object, "byteOffset", 0),
        .byte_length = get_integer(object, "byteLength", 0),
        .byte_stride = get_integer(object, "byteStride", 0),
        .meshopt.buffer = get_index(meshopt, "buffer"),
        .meshopt.byte_offset = get_integer(meshopt, "byteOffset", 0),
        .meshopt.byte_length = get_integer(meshopt, "byteLength", 0),
        .meshopt.byte_stride = get_integer(meshopt, "byteStride", 0),
        .meshopt.count = get_integer(meshopt, "count", 0),
        .meshopt.mode = get_string(meshopt, "mode", ""),
        .meshopt.filter = get_string(meshopt, "filter", "NONE"),
    };
}

static struct gltf_accessor read_accessor(struct gltf_object object) {
    const struct gltf_object sparse = get_object(object, "sparse");
    const struct gltf_object indices = get_object(sparse, "indices");
    const struct gltf_object values = get_object(sparse, "values");
    return (struct gltf_accessor){
        .buffer_view = get_index(object, "bufferView"),
        .byte_offset = get_integer(object, "byteOffset", 0),
        .component_type = get_integer(object, "componentType", 0),
        .count = get_integer(object, "count", 0),
        .normalized = get_boolean(object, "normalized"),
        .type = get_string(object, "type", ""),
        .sparse.count = get_integer(sparse, "count", 0),
        .sparse.indices.buffer_view = get_index(indices, "bufferView"),
        .sparse.indices.byte_offset = get_integer(indices, "byteOffset", 0),
        .sparse.indices.component_type = get_integer(indices, "componentType", 0),
        .sparse.values.buffer_view = get_index(values, "bufferView"),
        .sparse.values.byte_offset = get_integer(values, "byteOffset", 0),
    };
}

// ---- Materials

static struct gltf_image read_image(struct gltf_object object) {
    return (struct gltf_image){get_string(object, "uri", NULL), get_index(object, "bufferView")};
}

static struct gltf_sampler read_sampler(struct gltf_object object) {
    return (struct gltf_sampler){
        .mag_filter = get_integer(object, "magFilter", 0),
        .min_filter = get_integer(object, "minFilter", 0),
        .wrap_s = get_integer(object, "wrapS", 0),
        .wrap_t = get_integer(object, "wrapT", 0),
    };
}

static struct gltf_texture read_texture(struct gltf_object object) {
    return (struct gltf_texture){
        .sampler = get_index(object, "sampler"),
        .source = get_index(object, "source"),
        .webp_source = get_index(get_extension(object, "EXT_texture_webp"), "source"),
    };
}

static struct gltf_texture_info get_texture_info(struct gltf_object owner, const char *key) {
    const struct gltf_object object = get_object(owner, key);
    const struct gltf_object transform = get_extension(object, "KHR_texture_transform");
    struct gltf_texture_info info = {
        .index = get_index(object, "index"),
        .tex_coord = get_integer(transform, "texCoord", get_integer(object, "texCoord", 0)),
        .scale = get_float(object, "scale", 1),
        .strength = get_float(object, "strength", 1),
        .transform.rotation = get_float(transform, "rotation", 0),
    };
    get_floats(transform, "offset", info.transform.offset.raw, 2, 0);
    get_floats(transform, "scale", info.transform.scale.raw, 2, 1);
    return info;
}

static struct gltf_pbr_metallic_roughness read_metallic_roughness(struct gltf_object object) {
    struct gltf_pbr_metallic_roughness pbr = {
        .metallic_factor = get_float(object, "metallicFactor", 1),
        .roughness_factor = get_float(object, "roughnessFactor", 1),
        .base_color_texture = get_texture_info(object, "baseColorTexture"),
        .metallic_roughness_texture = get_texture_info(object, "metallicRoughnessTexture"),
    };
    get_floats(object, "baseColorFactor", pbr.base_color_factor, 4, 1);
    return pbr;
}

static struct gltf_pbr_specular_glossiness read_specular_glossiness(struct gltf_object object) {
    struct gltf_pbr_specular_glossiness pbr = {
        .is_present = object.value != NULL,
        .glossiness_factor = get_float(object, "glossinessFactor", 1),
        .diffuse_texture = get_texture_info(object, "diffuseTexture"),
        .specular_glossiness_texture = get_texture_info(object, "specularGlossinessTexture"),
    };
    get_floats(object, "diffuseFactor", pbr.diffuse_factor, 4, 1);
    get_floats(object, "specularFactor", pbr.specular_factor.raw, 3, 1);
    return pbr;
}

static struct gltf_material read_material(struct gltf_object object) {
    const struct gltf_object transmission = get_extension(object, "KHR_materials_transmission");
    struct gltf_material material = {
        .name = get_string(object, "name", ""),
        .alpha_mode = get_string(object, "alphaMode", "OPAQUE"),
        .pbr_metallic_roughness =
            read_metallic_roughness(get_object(object, "pbrMetallicRoughness")),
        .pbr_specular_glossiness =
            read_specular_glossiness(get_extension(object, "KHR_materials_pbrSpecularGlossiness")),
        .normal_texture = get_texture_info(object, "normalTexture"),
        .occlusion_texture = get_texture_info(object, "occlusionTexture"),
        .emissive_texture = get_texture_info(object, "emissiveTexture"),
        .alpha_cutoff = get_float(object, "alphaCutoff", 0.5F),
        .double_sided = get_boolean(object, "doubleSided"),
        .unlit = get_extension(object, "KHR_materials_unlit").value != NULL,
        .emissive_strength = get_float(get_extension(object, "KHR_materials_emissive_strength"),
                                       "emissiveStrength", 1),
        .transmission_factor = get_float(transmission, "transmissionFactor", 0),
        .transmission_texture = get_texture_info(transmission, "transmissionTexture"),
    };
    get_floats(object, "emissiveFactor", material.emissive_factor.raw, 3, 0);
    return material;
}

// ---- Meshes

static struct gltf_primitive read_primitive(struct gltf_object object) {
    const struct gltf_object draco = get_extension(object, "KHR_draco_mesh_compression");
    struct gltf_primitive primitive = {
        .attributes = read_attributes(get_object(object, "attributes")),
        .indices = get_index(object, "indices"),
        .material = get_index(object, "material"),
        .mode = get_integer(object, "mode", GLTF_TRIANGLES),
        .draco.buffer_view = get_index(draco, "bufferView"),
    };
    primitive.draco.attributes = read_attributes(get_object(draco, "attributes"));
    GET_LIST(&primitive.targets, object, "targets", read_attributes);
    return primitive;
}

static struct gltf_mesh read_mesh(struct gltf_object object) {
    struct gltf_mesh mesh = {.name = get_string(object, "name", ""),
                             .weights = get_weights(object)};
    mesh.target_names = tkr__json_get(tkr__json_get(object.value, "extras"), "targetNames");
    GET_LIST(&mesh.primitives, object, "primitives", read_primitive);
    return mesh;
}

static struct gltf_skin read_skin(struct gltf_object object) {
    return (struct gltf_skin){get_index(object, "inverseBindMatrices"),
                              get_indices(object, "joints")};
}

// ---- Scenes

static struct gltf_camera read_camera(struct gltf_object object) {
    const char *type = get_string(object, "type", "perspective");
    const struct gltf_object lens = get_object(object, type);
    return (struct gltf_camera){
        .type = type,
        .yfov = get_float(lens, "yfov", 0),
        .ymag = get_float(lens, "ymag", 0),
        .znear = get_float(lens, "znear", 0),
        .zfar = get_float(lens, "zfar", 0),
    };
}

static struct gltf_light read_light(struct gltf_object object) {
    const struct gltf_object spot = get_object(object, "spot");
    struct gltf_light light = {
        .type = get_string(object, "type", ""),
        .intensity = get_float(object, "intensity", 1),
        .range = get_float(object, "range", 0),
        .inner_cone_angle = get_float(spot, "innerConeAngle", 0),
        .outer_cone_angle = get_float(spot, "outerConeAngle", GLM_PI_4f),
    };
    get_floats(object, "color", light.color.raw, 3, 1);
    return light;
}

static struct gltf_node read_node(struct gltf_object object) {
    struct gltf_node node = {
        .name = get_string(object, "name", ""),
        .children = get_indices(object, "children"),
        .mesh = get_index(object, "mesh"),
        .skin = get_index(object, "skin"),
        .camera = get_index(object, "camera"),
        .light = get_index(get_extension(object, "KHR_lights_punctual"), "light"),
    };
    node.weights = get_weights(object);
    node.instancing =
        read_attributes(get_object(get_extension(object, "EXT_mesh_gpu_instancing"), "attributes"));
    float matrix[16];
    node.has_matrix = get_floats(object, "matrix", matrix, COUNT_OF(matrix), 0);
    memcpy(node.matrix.columns, matrix, sizeof matrix);
    get_floats(object, "translation", node.translation, 3, 0);
    get_floats(object, "rotation", node.rotation, 4, 0);
    get_floats(object, "scale", node.scale, 3, 1);
    return node;
}

static struct gltf_scene read_scene(struct gltf_object object) {
    return (struct gltf_scene){get_indices(object, "nodes")};
}

static struct gltf_animation_channel read_channel(struct gltf_object object) {
    const struct gltf_object target = get_object(object, "target");
    return (struct gltf_animation_channel){
        .sampler = get_index(object, "sampler"),
        .target = {get_index(target, "node"), get_string(target, "path", "")},
    };
}

static struct gltf_animation_sampler read_animation_sampler(struct gltf_object object) {
    return (struct gltf_animation_sampler){
        .input = get_index(object, "input"),
        .output = get_index(object, "output"),
        .interpolation = get_string(object, "interpolation", "LINEAR"),
    };
}

static struct gltf_animation read_animation(struct gltf_object object) {
    struct gltf_animation animation = {.name = get_string(object, "name", "")};
    GET_LIST(&animation.channels, object, "channels", read_channel);
    GET_LIST(&animation.samplers, object, "samplers", read_animation_sampler);
    return animation;
}

// ---- The document

static void read_data_lists(struct gltf *gltf, struct gltf_object root) {
    GET_LIST(&gltf->buffers, root, "buffers", read_buffer);
    GET_LIST(&gltf->buffer_views, root, "bufferViews", read_buffer_view);
    GET_LIST(&gltf->accessors, root, "accessors", read_accessor);
    GET_LIST(&gltf->meshes, root, "meshes", read_mesh);
    GET_LIST(&gltf->skins, root, "skins", read_skin);
}

static void read_material_lists(struct gltf *gltf, struct gltf_object root) {
    GET_LIST(&gltf->images, root, "images", read_image);
    GET_LIST(&gltf->samplers, root, "samplers", read_sampler);
    GET_LIST(&gltf->textures, root, "textures", read_texture);
    GET_LIST(&gltf->materials, root, "materials", read_material);
    gltf->default_material = read_material((struct gltf_object){root.parser, NULL});
}

static void read_scene_lists(struct gltf *gltf, struct gltf_object root) {
    const struct gltf_object punctual = get_extension(root, "KHR_lights_punctual");
    GET_LIST(&gltf->lights, punctual, "lights", read_light);
    GET_LIST(&gltf->cameras, root, "cameras", read_camera);
    GET_LIST(&gltf->nodes, root, "nodes", read_node);
    GET_LIST(&gltf->scenes, root, "scenes", read_scene);
    GET_LIST(&gltf->animations, root, "animations", read_animation);
}

bool tkr__gltf_parse(struct gltf *gltf, const struct json *json) {
    struct gltf_parser parser = {.gltf = gltf, .json = json};
    const struct gltf_object root = {&parser, json->root};
    *gltf = (struct gltf){.scene = get_integer(root, "scene", 0)};
    read_data_lists(gltf, root);
    read_material_lists(gltf, root);
    read_scene_lists(gltf, root);
    return !parser.has_failed;
}

void tkr__gltf_free(struct gltf *gltf) {
    ARRAY_EACH (void *, block, &gltf->blocks)
        tkr__free(*block);
    ARRAY_FREE(&gltf->blocks);
}
