// What the readers of all formats use to fill a model. Each function reports its own failure.
#ifndef TUKOR_ASSET_MODEL_BUILD_H
#define TUKOR_ASSET_MODEL_BUILD_H

#include "asset/model.h"
#include "base/message.h"

// Reports an error in a file, formatted as by printf. Yields false.
#define MODEL_FAIL(path, line, ...) \
    (tkr__report_in_file(path, line, TKR_ERROR, TKR_CODE_BAD_MODEL, __VA_ARGS__), false)

#define MODEL_WARN(path, line, ...) \
    tkr__report_in_file(path, line, TKR_WARNING, TKR_CODE_BAD_MODEL, __VA_ARGS__)

// Starts a model that has only its root.
bool tkr__model_begin(struct model_data *model, const char *path);

// False if `count` of `what` ("vertices") is over `limit`.
bool tkr__model_within(const struct model_data *model, uint64_t count, size_t limit,
                       const char *what);

// These return the new item, which the next one may move, or NULL.
struct model_mesh *tkr__model_add_mesh(struct model_data *model, const char *name);
struct model_material *tkr__model_add_material(struct model_data *model, const char *name);
struct model_image *tkr__model_add_image(struct model_data *model, const char *name);

// Returns the node that meshes and children go on, or MODEL_NONE. A sheared transform takes two
// nodes; NULL means no transform.
uint32_t tkr__model_add_node(struct model_data *model, uint32_t parent, const char *name,
                             const struct matrix *transform);

// Whether it is the second of two such nodes. The first has the name.
static inline bool tkr__is_inner_node(const struct model_data *model, size_t node) {
    const struct model_node *nodes = model->nodes.items;
    return node > 0 && nodes[nodes[node].parent].depth == nodes[node].depth;
}

// Scales, turns and shifts a map's texture coordinates, given with v = 0 at the top. For the colour
// map, tkr__model_finish applies this to MESH_TEX_COORD.
void tkr__place_map(struct model_map *map, vec2s scale, float angle, vec2s offset);

// Applies a map's transform to `count` pairs, and writes them `stride` floats apart.
void tkr__transform_coords(const struct model_map *map, const float *coords, size_t count,
                           float *out, size_t stride);

// Checks what was read, makes what is missing and measures the whole.
bool tkr__model_finish(struct model_data *model);

#endif
