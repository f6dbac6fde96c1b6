// What the model matrices of some objects have in common. It bounds any mesh that they place, so
// all the meshes of a group can share it.
#ifndef TUKOR_SPATIAL_EXTENT_H
#define TUKOR_SPATIAL_EXTENT_H

#include "math/box.h"
#include "world/group.h"

// The fourth number of each row only pads.
struct extent {
    float lowest[4], highest[4]; // of the origins
    float longest[3][4];         // each axis, number by number and without sign
};

// For matrices that are not affine, which may put a point anywhere.
#define ENDLESS_EXTENT \
    ((struct extent){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}})

struct extent tkr__extent_of_matrices(const struct matrix *matrices, size_t count);
struct extent tkr__extent_of_extents(const struct extent *extents, size_t count);

// Around where any of the matrices puts a point that is within `furthest` of zero on each axis.
static inline tkr_box tkr__extent_box(const struct extent *extent, vec3s furthest) {
    const float4 reach = float4_dot(
        (const float4[]){float4_load(extent->longest[0]), float4_load(extent->longest[1]),
                         float4_load(extent->longest[2])},
        (const float4[]){float4_all(furthest.x), float4_all(furthest.y), float4_all(furthest.z)});
    const float4 low = float4_load(extent->lowest);
    const float4 high = float4_load(extent->highest);
    const float4 size = float4_add(float4_add(float4_abs(low), float4_abs(high)), reach);
    const float4 room = float4_add(reach, float4_mul(size, float4_all(2e-5F))); // for rounding
    return tkr__box_from(float4_sub(low, room), float4_add(high, room));
}

// The world boxes of one span's objects, axis by axis, so that four are tested at once.
struct span_boxes {
    float centers[3][SPAN_SIZE];
    float half_sizes[3][SPAN_SIZE];
};

// A box around where each affine matrix puts `local`.
void tkr__box_around_each(const tkr_box *local, const struct matrix *matrices, size_t count,
                          struct span_boxes *boxes);

// A bit for each of the first `count` boxes that overlaps `region`, or nearly does.
uint64_t tkr__boxes_near(const struct span_boxes *boxes, size_t count, const tkr_box *region);

#endif
