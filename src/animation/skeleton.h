// What all copies of a model share, and no clip changes: its nodes at rest, its bones and its morph
// targets. All the skins of a model share one list of bones, so all meshes of a copy share a pose.
#ifndef TUKOR_ANIMATION_SKELETON_H
#define TUKOR_ANIMATION_SKELETON_H

#include "animation/lanes.h"
#include "asset/model.h"
#include "gpu/draw/pose_texture.h"
#include "gpu/geometry/geometry.h"

enum {
    BONE_TEXELS = 3,
    CHANGE_TEXELS = 3, // of one vertex in one morph target
};

struct pose_texel {
    float scalars[4];
};

// One matrix of the pose. It goes from unposed vertices to the space of the node that they are on.
struct bone {
    struct affine inverse_bind;
    uint32_t node;      // that it follows
    uint32_t host;      // the node that the vertices are on
    uint32_t previous;  // another bone that follows the same node, or MODEL_NONE
    float radius;       // of its vertices, in the space of `node`; below 0 if it has none
    float morph_radius; // how much further morph weights of 1 can take them
};

// A node with a mesh that can change its shape.
struct host_node {
    uint32_t node;
    bool is_skinned;    // some vertex follows a bone
    uint32_t bone_host; // the `host` of those bones; MODEL_NONE if they differ in it
    tkr_box unskinned;  // around the other vertices, unposed
    float morph_radius; // how far morph weights of 1 can move those
};

struct skeleton_node {
    uint32_t parent;
    uint32_t first_morph; // its place in the skeleton's `morphs`
    uint32_t last_bone;   // the latest that follows it, or MODEL_NONE
    uint32_t first_bone;  // the one that the vertices on it call 0
    bool is_bone;         // the skin of a mesh on another node lists it
};

struct skeleton {
    const struct model_data *data; // outlasts it
    size_t node_count;
    size_t block_count;
    struct skeleton_node *nodes;
    struct pose_block *rest;
    ARRAY(struct bone) bones;
    ARRAY(struct host_node) hosts;
    ARRAY(struct morph_weight) morphs; // of all nodes; the names are symbols

    ARRAY(struct pose_texel) changes; // of all morph targets; see glsl/pose.c
    struct texel_range changes_range; // where they are in the pose texture; empty until wanted
    stamp changes_uploaded_at;
};

// Has no bones and no hosts yet. NULL if memory ran out.
struct skeleton *tkr__skeleton_new(const struct model_data *data);
void tkr__skeleton_free(struct skeleton *skeleton); // NULL is fine

// Returns the number of a bone, which is new unless there is an equal one. MODEL_NONE if memory ran
// out.
uint32_t tkr__skeleton_add_bone(struct skeleton *skeleton, const struct model_joint *joint,
                                uint32_t host);

// Adds the bones of a skinned mesh, and makes the numbers of its joints those of the bones, counted
// from the host's `first_bone`.
bool tkr__skeleton_add_skin(struct skeleton *skeleton, const struct model_mesh *mesh,
                            uint32_t host);

// Adds the morph targets of a mesh, and returns its attribute `morphRange`. NULL after a message.
float *tkr__skeleton_add_targets(struct skeleton *skeleton, const struct model_mesh *mesh);

// Notes how far the vertices of a geometry on a node are from their bones. False if memory ran out.
bool tkr__skeleton_measure(struct skeleton *skeleton, const struct geometry *geometry,
                           uint32_t node);

// The node of that name, or MODEL_NONE. Only the second gives a message. A mesh often has the name
// of a bone, so for CHANNEL_WEIGHTS a node with morph weights comes first, and else a bone does.
uint32_t tkr__skeleton_find(const struct skeleton *skeleton, const char *name,
                            enum channel_path path);
uint32_t tkr__skeleton_require(const struct skeleton *skeleton, const char *name,
                               enum channel_path path);

// The texels of one copy's pose: its bones, and then its morph weights.
static inline size_t tkr__pose_texels(const struct skeleton *skeleton) {
    return BONE_TEXELS * skeleton->bones.count + (skeleton->morphs.count + 3) / 4;
}

// ---- Reading the vertices of a geometry as a posed shader does

struct vertex_reader {
    const struct attribute *position, *joints, *weights, *morph_range; // all but one may be NULL
    uint32_t first_bone; // of the node that it is on; the caller sets it
};

// The geometry has a `position`.
struct vertex_reader tkr__vertex_reader(const struct geometry *geometry);

struct unposed_vertex {
    vec3s position;
    const struct bone *bones[JOINTS_PER_VERTEX]; // NULL where the weight is 0
    float weights[JOINTS_PER_VERTEX];            // with a sum of 1, unless all are 0
    const struct pose_texel *changes;            // of its morph targets
    size_t change_count;
};

struct unposed_vertex tkr__read_vertex(const struct skeleton *skeleton,
                                       const struct vertex_reader *reader, size_t index);

#endif
