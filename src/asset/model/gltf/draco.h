// Draco's decoder, for C: draco.cpp has the library, and web_codecs.c the page's. Only in builds
// with TUKOR_DECODES_DRACO.
#ifndef TUKOR_ASSET_MODEL_GLTF_DRACO_H
#define TUKOR_ASSET_MODEL_GLTF_DRACO_H

#include <tukor/api.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

TKR_BEGIN_DECLS

// NOLINTBEGIN(bugprone-reserved-identifier): only C++ reserves names with two underscores.
struct draco_mesh;

bool tkr__has_draco(void);

// NULL, with no message, if the bytes are not a mesh.
struct draco_mesh *tkr__draco_decode(const void *bytes, size_t size, size_t *vertex_count,
                                     size_t *triangle_count);
void tkr__draco_free(struct draco_mesh *mesh);

// Writes three indices for each triangle.
void tkr__draco_read_indices(const struct draco_mesh *mesh, uint32_t *indices);

// Writes `width` floats, at most 4, for each vertex; one that the attribute lacks is 1. False if
// there is no attribute with that id.
bool tkr__draco_read_floats(struct draco_mesh *mesh, uint32_t id, bool is_normalized, size_t width,
                            float *floats);
// NOLINTEND(bugprone-reserved-identifier)

TKR_END_DECLS

#endif
