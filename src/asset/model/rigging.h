// What the readers of all formats use to fill in rigs and clips. They store what the file says, and
// tkr__model_finish repairs it or leaves it out, with a message. Each function fails only if memory
// runs out or a limit is passed, and reports that.
#ifndef TUKOR_ASSET_MODEL_RIGGING_H
#define TUKOR_ASSET_MODEL_RIGGING_H

#include "asset/model/build.h"
#include "asset/model/names.h"

#define TRANSFORM_PATH_COUNT CHANNEL_WEIGHTS // the paths that come before it

enum {
    DEFAULT_TICKS_PER_SECOND = 25, // as in assimp, for a file that does not say
};

static inline float *tkr__transform_part(tkr_transform *transform, enum channel_path path) {
    if (path == CHANNEL_ROTATION)
        return transform->rotation.raw;
    return path == CHANNEL_SCALE ? transform->scale.raw : transform->position.raw;
}

// The mesh's attribute for each posed one.
static inline enum mesh_attribute tkr__baked_attribute(enum posed_attribute attribute) {
    static const enum mesh_attribute baked[] = {MESH_POSITION, MESH_NORMAL, MESH_TANGENT,
                                                MESH_BITANGENT};
    return baked[attribute];
}

// ---- rigging.c

// Gives a mesh a rig unless it has one, and returns that. The mesh's vertices must not be baked
// yet. The arrays of the rig keep their present order until the model is finished.
struct mesh_rig *tkr__mesh_add_rig(struct model_mesh *mesh);
void tkr__mesh_free_rig(struct model_mesh *mesh);

// Gives the mesh a rig with this skin, in which no vertex follows a joint yet.
bool tkr__mesh_set_skin(struct model_mesh *mesh, uint32_t skin);

// Makes a vertex follow a joint, if that is one of its four strongest.
void tkr__rig_add_influence(struct mesh_rig *rig, size_t vertex, uint32_t joint, float weight);

// Whether the model may have `count` more targets of this mesh. If not, it gives a warning.
bool tkr__model_reserve_targets(struct model_data *model, const struct model_mesh *mesh,
                                size_t count);

// Returns a new target that changes nothing, which the next one may move, or NULL.
struct morph_target *tkr__mesh_add_target(struct model_mesh *mesh);
void tkr__rig_free_targets(struct mesh_rig *rig);

bool tkr__node_add_morph_weight(struct model_node *node, const char *name, float value);

// Whether two vertices of a mesh with a rig move in the same way.
bool tkr__rig_moves_alike(const struct mesh_rig *rig, size_t a, size_t b);

// ---- For formats in which each mesh lists its own joints, by name

// Fills an empty table. Of several nodes with one name, the first that has no mesh is found, or
// else the first of all.
bool tkr__model_index_nodes(const struct model_data *model, struct name_table *nodes);

static inline uint32_t tkr__find_node(const struct name_table *nodes, const char *name) {
    return tkr__names_find(nodes, name, strlen(name));
}

// Finds a node, or adds it to the root with `transform`, which may be NULL. MODEL_NONE on failure.
uint32_t tkr__model_need_node(struct model_data *model, struct name_table *nodes, const char *name,
                              const struct matrix *transform);

// Starts a new skin for the mesh. Ending it shares it with the mesh before, if they are equal.
bool tkr__model_begin_skin(struct model_data *model, struct model_mesh *mesh);
void tkr__model_end_skin(struct model_data *model, struct model_mesh *mesh);

// Returns its place in the skin that was begun, or MODEL_NONE. If no node has that name, one is
// added where the mesh was bound to it.
uint32_t tkr__model_add_joint(struct model_data *model, struct name_table *nodes, const char *name,
                              const struct matrix *inverse_bind);

// ---- rig_finish.c

// `worlds` has the matrix of each node at rest.
bool tkr__model_finish_rigs(struct model_data *model, const struct matrix *worlds);

// ---- clips.c

// These return the new item, which the next one may move, or NULL. A channel is a copy of `form`,
// with zeroed times and values.
struct model_clip *tkr__model_add_clip(struct model_data *model, const char *name);
struct model_channel *tkr__clip_add_channel(struct model_data *model, struct model_clip *clip,
                                            const struct model_channel *form);

// The same for linear keys of a translation, a rotation or a scale.
struct model_channel *tkr__clip_add_linear(struct model_data *model, struct model_clip *clip,
                                           uint32_t node, enum channel_path path, size_t key_count);

// Adds a channel with copies of these keys to the model's last clip.
struct model_channel *tkr__clip_copy_channel(struct model_data *model,
                                             const struct model_channel *form, const float *times,
                                             const float *values);

// Frees the channel that was added last.
void tkr__clip_drop_channel(struct model_clip *clip);

// Makes the keys as rig.h promises and returns NULL, or else returns what is wrong with them.
const char *tkr__channel_repair(struct model_channel *channel);

bool tkr__model_finish_clips(struct model_data *model);

// ---- chain.c

// One of several transforms that are multiplied together.
struct chain_link {
    tkr_transform rest;
    const struct model_channel *channels[TRANSFORM_PATH_COUNT]; // by path; repaired, or NULL
};

// Adds channels that move `node` as the product of the links does. The first link is the outermost.
// No link may use a channel of `clip`.
bool tkr__clip_add_chain(struct model_data *model, struct model_clip *clip, uint32_t node,
                         const struct chain_link *links, size_t count);

// One of the clips of a finished model, with every node moving as if it were a child of the root.
// That is what a model that lacks a tree needs. The model keeps it. NULL after an error.
const struct model_clip *tkr__model_flat_clip(struct model_data *model, size_t index);

#endif
