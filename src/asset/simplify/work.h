// What the steps of a simplification share. Flat shading and texture seams split a point of the
// surface into several vertices; the lowest-numbered of them is called the point's own.
#ifndef TUKOR_ASSET_SIMPLIFY_WORK_H
#define TUKOR_ASSET_SIMPLIFY_WORK_H

#include "asset/simplify.h"

struct simplification {
    const struct triangle_soup *soup;
    float max_error;
    vec3s low, high;     // the box around all vertices
    uint32_t *point_of;  // for each vertex, its point's own vertex
    uint32_t *next;      // a ring through the vertices of each point
    vec3s *facing;       // for each vertex, the sum of its triangles' areas along their normals
    vertex_list corners; // of the triangles that are worth keeping
};

// For each key, writes the number of the first one that equals it. False if memory ran out.
bool tkr__find_firsts(const uint64_t *keys, size_t count, uint32_t *firsts);

// Likewise for the cells of a grid that the vertices lie in.
bool tkr__find_firsts_in_grid(const struct simplification *work, float cell_size, uint32_t *firsts);

// Two ways to simplify. Each rewrites `corners`, and is false if memory ran out.
bool tkr__collapse_edges(const struct simplification *work, vertex_list *corners);
bool tkr__cluster_points(const struct simplification *work, vertex_list *corners);

#endif
