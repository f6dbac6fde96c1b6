// Model files to plain memory, in one form whatever the format: triangles with normals and
// tangents, v = 0 at the top of a picture, and a tree of positions, rotations and scales.
#ifndef TUKOR_ASSET_MODEL_H
#define TUKOR_ASSET_MODEL_H

#include "asset/rig.h"
#include "base/array.h"
#include "math/box.h"

#include <tukor/camera.h>
#include <tukor/geometry.h>
#include <tukor/light.h>
#include <tukor/texture.h>
#include <tukor/transform.h>

enum {
    MODEL_VERTEX_LIMIT = 50 * 1000 * 1000,
    MODEL_TRIANGLE_LIMIT = 30 * 1000 * 1000,
    MODEL_PLACED_VERTEX_LIMIT = 1000 * 1000 * 1000, // a mesh counts once for each use
    MODEL_CONCAVE_CORNER_LIMIT = 16384,
    MODEL_PART_LIMIT = 200 * 1000,                 // of nodes, of meshes, of materials and of clips
    MODEL_MORPHED_VERTEX_LIMIT = 50 * 1000 * 1000, // a vertex counts once for each morph target
    MODEL_KEY_NUMBER_LIMIT = 200 * 1000 * 1000,    // of times and values in all clips
    MODEL_DEPTH_LIMIT = 256,
    MODEL_FILE_LIMIT = 4096, // of images, and of material libraries
};

#define MODEL_NONE UINT32_MAX

typedef ARRAY(uint32_t) index_array;

enum mesh_attribute {
    MESH_POSITION,
    MESH_NORMAL,
    MESH_TEX_COORD,
    MESH_COLOR,
    MESH_TANGENT,   // towards the right of the picture
    MESH_BITANGENT, // towards its top
    // Two texture coordinates each, only for materials whose maps are placed apart.
    MESH_NORMAL_ROUGHNESS_COORDS,
    MESH_EMISSIVE_OCCLUSION_COORDS,
    MESH_ATTRIBUTE_COUNT,
};

static inline size_t tkr__attribute_width(enum mesh_attribute attribute) {
    if (attribute == MESH_TEX_COORD)
        return 2;
    return attribute == MESH_COLOR || attribute > MESH_BITANGENT ? 4 : 3;
}

// A mesh with nothing to draw stays, empty, so that the others keep their numbers.
struct model_mesh {
    char *name;
    uint32_t material;
    tkr_primitive primitive; // separate triangles, separate lines, or points
    size_t vertex_count;
    float *attributes[MESH_ATTRIBUTE_COUNT]; // coordinates and colours may be NULL
    index_array indices;                     // of the corners of each shape
    index_array smoothing;                   // while loading only: see model/mesh.h
    struct mesh_rig *rig;                    // NULL unless it can change its shape: see rig.h
};

static inline size_t tkr__mesh_corner_count(const struct model_mesh *mesh) {
    if (mesh->primitive == TKR_PRIMITIVE_TRIANGLES)
        return 3;
    return mesh->primitive == TKR_PRIMITIVE_LINES ? 2 : 1;
}

enum material_map {
    MAP_COLOR,
    MAP_OPACITY,
    MAP_NORMAL,
    MAP_BUMP, // heights or normals: files use the word for both
    MAP_SPECULAR,
    MAP_EMISSIVE,
    MAP_OCCLUSION,
    MAP_METALLIC,     // in blue
    MAP_ROUGHNESS,    // in green
    MAP_TRANSMISSION, // in red
    MAP_COUNT,
};

enum map_wrap {
    MAP_REPEAT,
    MAP_CLAMP,
    MAP_MIRROR,
};

// Where a map lies on a mesh. The reader has already applied this to the mesh's coordinates.
struct map_placement {
    uint32_t set; // which of the file's sets of texture coordinates
    float transform[2][3];
};

struct model_map {
    uint32_t image; // or MODEL_NONE
    enum map_wrap wrap[2];
    bool is_pixelated;
    tkr_mipmaps mipmaps;
    struct map_placement placement; // that of the colour map gives MESH_TEX_COORD
};

struct model_material {
    char *name;
    vec3s color, specular, emissive;
    float opacity, shininess, metallic, roughness;
    float normal_strength, occlusion_strength;
    float transmission;  // the share of light that passes through, as in glass
    float alpha_cutoff;  // 0 for none
    bool is_physical;    // described by metallic and roughness, with linear colours
    bool has_glossiness; // physical, but with a specular colour in place of metallic
    bool is_blended;
    bool is_opaque;        // its alpha serves only for the cutoff
    bool has_vertex_alpha; // some vertex that uses it has an alpha below 1
    bool is_single_sided;
    bool is_unlit;
    bool is_defined; // by the file, not by default
    struct model_map maps[MAP_COUNT];
    uint32_t
        transmission_coords; // 0 to 3: those of the colour, roughness, emissive or occlusion map
    bool has_maps_apart;     // some map is not placed like the colour map
};

// Either `path` or `bytes` is set, or neither if the file was not found.
struct model_image {
    char *name;     // for messages
    char *path;     // where it was found
    uint8_t *bytes; // an image file inside the model
    size_t size;
};

// Parents come before their children. Node 0 is the root, and has no transform.
struct model_node {
    char *name;
    uint32_t parent;
    uint32_t depth;
    tkr_transform transform; // at rest
    index_array meshes;
    ARRAY(struct morph_weight) morph_weights;
};

// A camera and a light point along the -z axis of their node.
struct model_camera {
    uint32_t node;
    tkr_lens lens;
};

struct model_light {
    uint32_t node;
    tkr_light_desc desc; // with no position or direction
};

// A file that was read: the model's own, a material library or a buffer.
struct model_input {
    char *path;
    uint64_t fingerprint;
};

// A file that was looked for in vain.
struct model_absence {
    char *owner;
    char *reference;
};

enum model_use {
    MODEL_USE_ALL,
    MODEL_USE_SHAPES, // so that missing pictures and materials pass in silence
};

// No name in it is NULL. A file that has clips may have no meshes, and then its bounds are zero.
struct model_data {
    char *path;
    ARRAY(struct model_node) nodes;
    ARRAY(struct model_mesh) meshes;
    ARRAY(struct model_material) materials;
    ARRAY(struct model_image) images;
    ARRAY(struct model_camera) cameras;
    ARRAY(struct model_light) lights;
    ARRAY(struct model_skin) skins;
    ARRAY(struct model_clip) clips;
    ARRAY(struct model_input) inputs;
    ARRAY(struct model_absence) absences;
    enum model_use use;
    bool has_animations; // in the file, even if they give no clip
    bool lacks_tree; // the file names joints but not their parents, so all are children of the root
    size_t morphed_vertex_count, key_number_count; // for their limits
    size_t triangle_count;                         // this and the bounds are after node transforms
    tkr_box bounds;
};

// Leaves `*model` zeroed on failure. A missing picture or material is only a warning.
bool tkr__model_data_load(struct model_data *model, const char *path, enum model_use use);
void tkr__model_data_free(struct model_data *model);

// Whether loading it again would give the same. This goes by the files' bytes, not by a clock.
bool tkr__model_data_is_current(const struct model_data *model);

#endif
