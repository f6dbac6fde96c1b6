// What the readers of all formats use to fill in rigs and clips. They store what the file says, and
// tkr__model_finish repairs it or leaves it out, with a message. Each function fails only if memory
// runs out or a limit is passed, and reports that.
#ifndef TUKOR_ASSET_MODEL_RIGGING_H
#define TUKOR_ASSET_MODEL_RIGGING_H

#include "asset/model/build.h"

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

// ---- rig_finish.c

// `worlds` has the matrix of each node at rest.
bool tkr__model_finish_rigs(struct model_data *model, const struct matrix *worlds);

// ---- clips.c

// These return the new item, which the next one may move, or NULL. A channel is a copy of `form`,
// with zeroed times and values.
struct model_clip *tkr__model_add_clip(struct model_data *model, const char *name);
struct model_channel *tkr__clip_add_channel(struct model_data *model, struct model_clip *clip,
                                            const struct model_channel *form);

// Frees the channel that was added last.
void tkr__clip_drop_channel(struct model_clip *clip);

bool tkr__model_finish_clips(struct model_data *model);

#endif
