// What makes a model move: skins, morph targets and clips, in one form whatever the format.
//
// A mesh that can change its shape has two sets of vertices, with the same count and order:
//   - model_mesh.attributes are BAKED. They show the model at rest, and a model that is never
//     played is drawn from them alone, as a rigid mesh.
//   - mesh_rig.unposed are the UNPOSED ones, from which every other pose is computed.
//
// A vertex is posed in two steps. Normals and tangents go the same way, and are then normalised.
//   1. Morph:  p = unposed + the sum of (weight i of morph_node) * (change in target i).
//   2. Skin:   p = the sum of weight * world(joint.node) * joint.inverse_bind * p,
//      where world() goes from a node to the model's root.
// So a skin gives a point in the MODEL's space, whichever node the mesh is on. That is the root for
// glTF, and may be any node for other formats. With no skin, p stays in the space of that node.
//
// Loading checks all of this: every index is in range, and every number is finite.
#ifndef TUKOR_ASSET_RIG_H
#define TUKOR_ASSET_RIG_H

#include "base/array.h"
#include "math/matrix.h"

enum {
    JOINTS_PER_VERTEX = 4,
};

// ---- Skins

// The name of a joint is that of its node. The node is the root only for a joint that holds still
// those vertices to which the file gave no weight.
struct model_joint {
    uint32_t node;
    struct matrix inverse_bind; // affine; from the unposed vertices to the space of the node
};

// Several meshes may use one skin, and several skins one node.
struct model_skin {
    ARRAY(struct model_joint) joints; // at least one, if a mesh uses the skin
};

// ---- Morph targets

// The attributes that a pose changes. Each has three floats for a vertex.
enum posed_attribute {
    POSED_POSITION,
    POSED_NORMAL,
    POSED_TANGENT,
    POSED_BITANGENT,
    POSED_ATTRIBUTE_COUNT,
};

// What a weight of 1 adds to each unposed vertex. NULL means no change, and the bitangent is always
// NULL.
struct morph_target {
    float *changes[POSED_ATTRIBUTE_COUNT];
};

// Weights belong to a node, since all the meshes of one object in the file share them.
struct morph_weight {
    char *name;  // of the target; "" if the file gives none
    float value; // at rest; the baked vertices include it
};

// ---- Meshes

// What a reader knows of a rig before the model is finished. Afterwards it is zero.
struct rig_draft {
    uint32_t *sources;   // for each vertex of the mesh, its place in the arrays of the rig
    bool lacks_normals;  // in the file
    bool has_baked_skin; // the baked vertices are not as the file has them, but follow the joints
    bool has_bad_weight;
    bool has_lost_joint; // some vertex has more than four
};

// Only a mesh that has a skin, morph targets or both has a rig. It has vertices.
struct mesh_rig {
    float *unposed[POSED_ATTRIBUTE_COUNT]; // none is NULL

    uint32_t skin;  // or MODEL_NONE, and then the next two are NULL
    float *joints;  // four for each vertex: places in the skin's joints, as whole numbers
    float *weights; // four for each vertex, largest first, with a sum of 1; a spare one has joint 0

    // Target i uses weight i of `morph_node`, which has at least as many. That need not be the node
    // that the mesh is on. It is MODEL_NONE if there are no targets.
    ARRAY(struct morph_target) targets;
    uint32_t morph_node;

    struct rig_draft draft;
};

// ---- Clips

enum channel_path {
    CHANNEL_TRANSLATION, // 3 floats, which replace the position of the node's transform
    CHANNEL_ROTATION,    // 4 floats: a quaternion x, y, z, w
    CHANNEL_SCALE,       // 3 floats
    CHANNEL_WEIGHTS,     // a float for each morph weight of the node
};

// These follow glTF.
enum channel_interpolation {
    INTERPOLATION_STEP,   // a value holds until the next key
    INTERPOLATION_LINEAR, // a rotation turns at a steady speed, and the short way round
    INTERPOLATION_CUBIC,  // a Hermite spline; a rotation must be normalised afterwards
};

// The keys of one property of one node. Before the first key its value holds, and so does that of
// the last key after it.
//
// `values` has `width` floats for each key. A cubic key has three times as many: the slope on the
// way in, the value, and the slope on the way out, with slopes in units per second. Unless they are
// cubic, rotations have length 1, and each is on the same side as the one before (their dot product
// is not negative).
struct model_channel {
    uint32_t node; // the root only for CHANNEL_WEIGHTS
    enum channel_path path;
    enum channel_interpolation interpolation;
    size_t width;     // floats in one value; at least 1
    size_t key_count; // at least 1
    float *times;     // in seconds as the file counts them; each is later than the one before
    float *values;
};

// A property that no channel names keeps its value at rest. No two channels have the same node and
// path. To play a clip on another model, match the names of the nodes.
struct model_clip {
    char *name;       // "" if the file gives none
    float start, end; // the times of its first and last key; `start` need not be 0
    ARRAY(struct model_channel) channels; // at least one
    struct model_clip *flat;              // NULL until tkr__model_flat_clip makes it
};

void tkr__model_clip_free(struct model_clip *clip);

static inline size_t tkr__floats_per_key(const struct model_channel *channel) {
    return channel->interpolation == INTERPOLATION_CUBIC ? 3 * channel->width : channel->width;
}

#endif
