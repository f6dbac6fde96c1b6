// A glTF 2.0 document. The structs and their fields have the specification's names, in snake case,
// and its defaults. An index that is absent is MODEL_NONE; any other is checked where it is used.
#ifndef TUKOR_ASSET_MODEL_GLTF_DOCUMENT_H
#define TUKOR_ASSET_MODEL_GLTF_DOCUMENT_H

#include "asset/model.h"
#include "base/io/json.h"

#define GLTF_LIST(type) \
    struct {            \
        type *items;    \
        size_t count;   \
    }

typedef GLTF_LIST(uint32_t) gltf_indices;
typedef GLTF_LIST(float) gltf_weights;

// ---- Binary data

struct gltf_buffer {
    const char *uri; // NULL for the binary chunk of a GLB
};

// EXT_meshopt_compression
struct gltf_meshopt {
    uint32_t buffer, byte_offset, byte_length, byte_stride, count;
    const char *mode, *filter;
};

struct gltf_buffer_view {
    uint32_t buffer, byte_offset, byte_length, byte_stride;
    struct gltf_meshopt meshopt;
};

enum gltf_component_type {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
};

struct gltf_sparse {
    uint32_t count;
    struct {
        uint32_t buffer_view, byte_offset, component_type;
    } indices;
    struct {
        uint32_t buffer_view, byte_offset;
    } values;
};

struct gltf_accessor {
    uint32_t buffer_view, byte_offset, component_type, count;
    bool normalized;
    const char *type;
    struct gltf_sparse sparse;
};

// ---- Materials

struct gltf_image {
    const char *uri;
    uint32_t buffer_view;
};

struct gltf_sampler {
    uint32_t mag_filter, min_filter, wrap_s, wrap_t;
};

struct gltf_texture {
    uint32_t sampler, source;
    uint32_t webp_source; // EXT_texture_webp
};

// KHR_texture_transform. Its texCoord replaces that of the texture info.
struct gltf_texture_transform {
    vec2s offset, scale;
    float rotation;
};

struct gltf_texture_info {
    uint32_t index, tex_coord;
    float scale, strength; // of a normal texture, and of an occlusion texture
    struct gltf_texture_transform transform;
};

struct gltf_pbr_metallic_roughness {
    float base_color_factor[4], metallic_factor, roughness_factor;
    struct gltf_texture_info base_color_texture, metallic_roughness_texture;
};

// KHR_materials_pbrSpecularGlossiness
struct gltf_pbr_specular_glossiness {
    bool is_present;
    float diffuse_factor[4], glossiness_factor;
    vec3s specular_factor;
    struct gltf_texture_info diffuse_texture, specular_glossiness_texture;
};

struct gltf_material {
    const char *name, *alpha_mode;
    struct gltf_pbr_metallic_roughness pbr_metallic_roughness;
    struct gltf_pbr_specular_glossiness pbr_specular_glossiness;
    struct gltf_texture_info normal_texture, occlusion_texture, emissive_texture;
    vec3s emissive_factor;
    float alpha_cutoff;
    bool double_sided;
    bool unlit;                // KHR_materials_unlit
    float emissive_strength;   // KHR_materials_emissive_strength
    float transmission_factor; // KHR_materials_transmission
    struct gltf_texture_info transmission_texture;
};

// ---- Meshes

struct gltf_attribute {
    const char *name;
    uint32_t index; // of an accessor, or of an attribute inside Draco's data
};

typedef GLTF_LIST(struct gltf_attribute) gltf_attributes;

enum gltf_mode {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN,
};

// KHR_draco_mesh_compression
struct gltf_draco {
    uint32_t buffer_view;
    gltf_attributes attributes;
};

struct gltf_primitive {
    gltf_attributes attributes;
    uint32_t indices, material, mode;
    GLTF_LIST(gltf_attributes) targets;
    struct gltf_draco draco;
};

struct gltf_mesh {
    const char *name;
    GLTF_LIST(struct gltf_primitive) primitives;
    gltf_weights weights;
    const struct json_value *target_names; // extras.targetNames, which may be NULL or of any kind
};

struct gltf_skin {
    uint32_t inverse_bind_matrices;
    gltf_indices joints;
};

// ---- Scenes

// The fields of `perspective` and of `orthographic` are side by side. A missing zfar is 0.
struct gltf_camera {
    const char *type;
    float yfov, ymag, znear, zfar;
};

// KHR_lights_punctual. A missing range is 0.
struct gltf_light {
    const char *type;
    vec3s color;
    float intensity, range, inner_cone_angle, outer_cone_angle;
};

struct gltf_node {
    const char *name;
    gltf_indices children;
    uint32_t mesh, skin, camera;
    bool has_matrix;
    struct matrix matrix;
    float translation[3], rotation[4], scale[3];
    gltf_weights weights;
    uint32_t light;             // KHR_lights_punctual
    gltf_attributes instancing; // EXT_mesh_gpu_instancing
};

struct gltf_scene {
    gltf_indices nodes;
};

struct gltf_animation_channel {
    uint32_t sampler;
    struct {
        uint32_t node;
        const char *path;
    } target;
};

struct gltf_animation_sampler {
    uint32_t input, output;
    const char *interpolation;
};

struct gltf_animation {
    const char *name;
    GLTF_LIST(struct gltf_animation_channel) channels;
    GLTF_LIST(struct gltf_animation_sampler) samplers;
};

// Its strings are those of the JSON, which must outlast it. Only a `uri` may be NULL.
struct gltf {
    uint32_t scene;
    GLTF_LIST(struct gltf_accessor) accessors;
    GLTF_LIST(struct gltf_animation) animations;
    GLTF_LIST(struct gltf_buffer) buffers;
    GLTF_LIST(struct gltf_buffer_view) buffer_views;
    GLTF_LIST(struct gltf_camera) cameras;
    GLTF_LIST(struct gltf_image) images;
    GLTF_LIST(struct gltf_light) lights;
    GLTF_LIST(struct gltf_material) materials;
    GLTF_LIST(struct gltf_mesh) meshes;
    GLTF_LIST(struct gltf_node) nodes;
    GLTF_LIST(struct gltf_sampler) samplers;
    GLTF_LIST(struct gltf_scene) scenes;
    GLTF_LIST(struct gltf_skin) skins;
    GLTF_LIST(struct gltf_texture) textures;
    struct gltf_material default_material; // for a primitive that names none
    ARRAY(void *) blocks;                  // the memory of all lists
};

// A value of the wrong type gives a warning, and counts as absent. False if memory ran out.
bool tkr__gltf_parse(struct gltf *gltf, const struct json *json);
void tkr__gltf_free(struct gltf *gltf);

// The index of the attribute with that name, or MODEL_NONE.
uint32_t tkr__gltf_find_attribute(const gltf_attributes *attributes, const char *name);

#endif
