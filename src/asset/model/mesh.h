// Work on one mesh. Except for concave faces, it takes linear time and fails only if memory runs
// out.
#ifndef TUKOR_ASSET_MODEL_MESH_H
#define TUKOR_ASSET_MODEL_MESH_H

#include "asset/model.h"

// `smoothing` tells how to make the normals that a mesh lacks. It has an entry for each triangle,
// or one for all, or none for SMOOTHING_BY_ANGLE. Any other number is a smoothing group.
#define SMOOTHING_FLAT UINT32_C(0)
#define SMOOTHING_BY_ANGLE UINT32_MAX

// How many variants of one vertex a search looks at. Past that it makes a duplicate, which does no
// harm, where a full search would take quadratic time at the hub of a large fan.
enum {
    VARIANT_SEARCH_LIMIT = 32,
};

static inline vec3s tkr__mesh_get(const struct model_mesh *mesh, enum mesh_attribute attribute,
                                  size_t vertex) {
    const float *value = mesh->attributes[attribute] + 3 * vertex;
    return (vec3s){{value[0], value[1], value[2]}};
}

static inline void tkr__mesh_set(struct model_mesh *mesh, enum mesh_attribute attribute,
                                 size_t vertex, vec3s value) {
    float *stored = mesh->attributes[attribute] + 3 * vertex;
    stored[0] = value.x;
    stored[1] = value.y;
    stored[2] = value.z;
}

// Gives the mesh an attribute, zeroed, unless it has it. Returns its values.
float *tkr__mesh_add_attribute(struct model_mesh *mesh, enum mesh_attribute attribute);
void tkr__mesh_free_vertices(struct model_mesh *mesh);

// A new array of `count` times MODEL_NONE.
uint32_t *tkr__new_index_table(size_t count);

// A new array that gives, for each vertex, the first that equals it in the attributes up to `last`.
uint32_t *tkr__mesh_find_duplicates(const struct model_mesh *mesh, enum mesh_attribute last);

// Copies vertices until all the corners that share one have the same key.
bool tkr__mesh_split(struct model_mesh *mesh, const uint32_t *corner_keys);
bool tkr__mesh_merge_duplicates(struct model_mesh *mesh);
bool tkr__mesh_drop_unused(struct model_mesh *mesh);

// These keep what is usable, at length 1, and make the rest.
bool tkr__mesh_complete_normals(struct model_mesh *mesh);
bool tkr__mesh_complete_tangents(struct model_mesh *mesh);

// ---- Cutting faces into triangles. They may be concave, have corners in the middle of an edge,
// and have holes that are joined to the outline by a slit.

// Fill `vertices`, and reuse the whole from face to face. A zeroed one is ready.
struct polygon {
    index_array vertices;
    index_array triangles; // the result: places in `vertices`, three a triangle, wound as they are
    ARRAY(struct outline_corner) corners;
    ARRAY(struct sorted_corner) sorted;
    index_array queue;
};

// Fewer than three corners give no triangles. `model` is named if a limit is passed.
bool tkr__polygon_triangulate(struct polygon *polygon, const float *positions,
                              const struct model_data *model);

// Triangulates a face of `mesh` and appends it.
bool tkr__polygon_add_to_mesh(struct polygon *polygon, struct model_mesh *mesh,
                              const struct model_data *model);

void tkr__polygon_free(struct polygon *polygon);

#endif
