// The vertex arrays that join one geometry to the inputs of programs.
#ifndef TUKOR_GPU_GEOMETRY_DRAW_H
#define TUKOR_GPU_GEOMETRY_DRAW_H

#include "gpu/geometry/geometry.h"

enum {
    VERTEX_ARRAY_LIMIT = 16, // for each geometry
    LOCATION_LIMIT = 32,
};

// A location that no attribute feeds.
struct constant_input {
    uint8_t location;
    uint8_t scalar;
    float value[4]; // integers always read (0, 0, 0, 1)
};

struct vertex_array {
    uint64_t signature;
    uint32_t name;
    uint32_t constant_count;
    struct constant_input constants[LOCATION_LIMIT];
};

// For when they no longer match the geometry's buffers.
void tkr__geometry_forget_vertex_arrays(struct geometry *geometry);

#endif
