// The parts of the glTF reader, which turns a document into a model. Each reports its own failure.
#ifndef TUKOR_ASSET_MODEL_GLTF_READER_H
#define TUKOR_ASSET_MODEL_GLTF_READER_H

#include "asset/model/build.h"
#include "asset/model/gltf/document.h"
#include "asset/model/readers.h"

// The bytes of a buffer or a buffer view.
struct gltf_bytes {
    const uint8_t *data; // NULL until they are needed
    size_t size;
    void *block; // the memory to free, if they have their own
};

// What the reader has found out about a node.
struct gltf_node_state {
    uint32_t parent;     // or MODEL_NONE
    uint32_t depth;      // 1 for a node with no parent, and 0 until it is known
    struct matrix world; // in the rest pose
    uint32_t placed;     // the model's node for it, or MODEL_NONE if it is outside the scene
    bool has_meshes;     // its meshes and those below it are in the model
    bool can_move;       // it is a joint, or an animation changes its transform
    bool has_animated_weights;
};

// A mesh is read once, in the pose of its first node. Each primitive becomes a mesh of the model.
struct gltf_mesh_state {
    const struct gltf_node *first_user; // NULL until it is read
    uint32_t first_part;                // the model's mesh for its first primitive
};

struct gltf_reader {
    struct model_data *model;
    struct gltf gltf;
    companion_reader read_companion;
    struct gltf_bytes binary_chunk;

    // These run parallel to the lists of the document.
    struct gltf_bytes *buffers, *buffer_views;
    struct gltf_node_state *nodes;
    struct gltf_mesh_state *meshes;
    struct matrix **joint_matrices; // by skin; NULL until they are needed
    uint32_t *images;               // the model's number for each, or MODEL_NONE

    struct name_table materials; // the model's number for each
    index_array places;          // see gltf_selection; all MODEL_NONE between primitives
    uint64_t vertex_count, index_count;
    uint64_t input_size, work; // see tkr__gltf_charge

    // While this names a part ("a skin"), damage is only a warning that the part is left out.
    const char *optional_part;
    bool is_part_damaged; // set by that damage, which tells it from other failures
    bool has_left_part_out;
};

// Reports a fault of the file, formatted as by printf. Yields false.
#define GLTF_FAIL(reader, ...) (tkr__gltf_report_damage(reader, __VA_ARGS__), false)
void tkr__gltf_report_damage(struct gltf_reader *reader, const char *format, ...) TKR_PRINTF_(2, 3);

// Yields a pointer to an item of one of the document's lists, or NULL after an error.
#define GLTF_AT(reader, list, index) \
    (GLTF_HAS(reader, list, index) ? &(reader)->gltf.list.items[index] : NULL)
#define GLTF_HAS(reader, list, index) \
    tkr__gltf_check_index(reader, #list, index, (reader)->gltf.list.count)
bool tkr__gltf_check_index(struct gltf_reader *reader, const char *list, uint32_t index,
                           size_t count);

// A small file can refer to the same data again and again. So each step counts the numbers that it
// makes, and this fails once there are too many for the size of the input.
bool tkr__gltf_charge(struct gltf_reader *reader, uint64_t count);

// ---- buffers.c

static inline bool tkr__is_data_uri(const char *uri) {
    return strncmp(uri, "data:", strlen("data:")) == 0;
}

bool tkr__gltf_decode_data_uri(struct gltf_reader *reader, const char *uri,
                               struct gltf_bytes *bytes);

// Reads and decompresses them the first time. NULL after an error.
const struct gltf_bytes *tkr__gltf_view_bytes(struct gltf_reader *reader, uint32_t view);

// ---- accessors.c

// Which elements of an accessor to read.
struct gltf_selection {
    size_t total;             // how many the accessor must have
    size_t count;             // how many are read
    const uint32_t *elements; // their numbers, or NULL for the first `count`
    const uint32_t *places;   // for each of `total`, its place in `elements` or MODEL_NONE
};

// Reads `width` floats for each selected element: 1 to 4, or 16. If the accessor's elements are
// one scalar shorter than 4, as RGB colours are, the last float is 1.
bool tkr__gltf_read_floats(struct gltf_reader *reader, uint32_t accessor,
                           const struct gltf_selection *selection, size_t width, float *floats);

// Fills an empty array.
bool tkr__gltf_read_indices(struct gltf_reader *reader, uint32_t accessor, index_array *indices);

// ---- materials.c

// The model's number for a material, which may be MODEL_NONE for the default one. Lines and points
// without normals `lack_normals`, and are not lit. Returns MODEL_NONE after an error.
uint32_t tkr__gltf_add_material(struct gltf_reader *reader, uint32_t material, bool lack_normals);

// ---- meshes.c

// A primitive that is being read into a mesh of the model.
struct primitive_reader {
    struct gltf_reader *reader;
    const struct gltf_primitive *primitive;
    struct model_mesh *mesh;
    struct gltf_selection vertices; // those that the mesh has
    struct draco_mesh *draco;       // NULL unless it is compressed
};

// Adds a mesh to the model for each primitive of the node's mesh, in the node's rest pose.
bool tkr__gltf_add_meshes(struct gltf_reader *reader, const struct gltf_node *node);

// Sets `*values` to new memory with `width` floats for each vertex, or leaves it NULL if there is
// no such attribute. `attributes` are the primitive's own, or those of one of its targets.
bool tkr__gltf_read_attribute(const struct primitive_reader *source,
                              const gltf_attributes *attributes, const char *name, size_t width,
                              float **values);

// ---- pose.c

bool tkr__gltf_is_skinned(const struct gltf_node *node, const struct gltf_primitive *primitive);

// Gives the mesh its rig, if it has one. Then bakes the default morph weights and the skin into its
// vertices, of which the skin brings them to the model's space.
bool tkr__gltf_apply_rest_pose(const struct primitive_reader *source, const struct gltf_node *node);

// Gives the model's node `place` the morph weights of `node`, unless another node poses its meshes.
bool tkr__gltf_add_morph_weights(struct gltf_reader *reader, const struct gltf_node *node,
                                 uint32_t first_part, uint32_t place);

// A new array with a matrix for each joint, or NULL after an error.
struct matrix *tkr__gltf_read_inverse_binds(struct gltf_reader *reader,
                                            const struct gltf_skin *skin);

// ---- nodes.c

// Adds the nodes of the default scene to the model, with all that they use.
bool tkr__gltf_add_scene(struct gltf_reader *reader);

// The model's node for a joint, which is added if it is outside the scene. MODEL_NONE after an
// error.
uint32_t tkr__gltf_place_joint(struct gltf_reader *reader, uint32_t node);

// ---- animations.c

void tkr__gltf_mark_moving_nodes(struct gltf_reader *reader);

// Adds the skins and the clips, once the scene is there.
bool tkr__gltf_add_animations(struct gltf_reader *reader);

#endif
