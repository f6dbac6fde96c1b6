// Builds a shape out of patches, each a grid of vertices sampled from a function.
#ifndef TUKOR_GPU_GEOMETRY_GRID_H
#define TUKOR_GPU_GEOMETRY_GRID_H

#include "gpu/geometry/geometry.h"

enum {
    DEFAULT_SEGMENTS = 48,
    SEGMENT_LIMIT = 2048
};

struct shape_vertex {
    vec3s position;
    vec3s normal;
    vec2s tex_coord;
    vec3s tangent;
    vec3s bitangent; // always the normal crossed with the tangent; filled in by the builder
};

// Seen from the front, `u` runs right and `v` up, both from 0 to 1.
typedef struct shape_vertex (*patch_function)(float u, float v, const void *patch);

// A zeroed one is empty. Once a step has failed, the rest do nothing.
struct shape {
    ARRAY(struct shape_vertex) vertices;
    ARRAY(uint32_t) indices;
    bool failed;
};

void tkr__shape_add_vertex(struct shape *shape, struct shape_vertex vertex);
void tkr__shape_add_triangle(struct shape *shape, size_t a, size_t b, size_t c);
void tkr__shape_add_patch(struct shape *shape, int columns, int rows, patch_function function,
                          const void *patch);

// Frees the shape's arrays, and gives a handle to the geometry that they made.
tkr_geometry tkr__shape_finish(struct shape *shape);

// Turns zero into `fallback`, and reports a number that is out of range.
bool tkr__settle_segments(int *segments, const char *name, int least, int fallback);

#endif
