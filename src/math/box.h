// Boxes along the axes. The public tkr_box is the library's one type for them.
#ifndef TUKOR_MATH_BOX_H
#define TUKOR_MATH_BOX_H

#include "math/float4.h"
#include "math/matrix.h"

#include <tukor/query.h>

// Around nothing, so that a union with it changes nothing.
#define EMPTY_BOX ((tkr_box){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

#define ENDLESS_BOX \
    ((tkr_box){{{-INFINITY, -INFINITY, -INFINITY}}, {{INFINITY, INFINITY, INFINITY}}})

static inline bool tkr__box_is_empty(const tkr_box *box) {
    return box->min.x > box->max.x;
}

static inline vec3s tkr__box_center(const tkr_box *box) {
    return glms_vec3_center(box->min, box->max);
}

static inline vec3s tkr__box_half_size(const tkr_box *box) {
    return glms_vec3_scale(glms_vec3_sub(box->max, box->min), 0.5F);
}

// How far from zero the box gets on each axis.
static inline vec3s tkr__box_furthest(const tkr_box *box) {
    return glms_vec3_maxv(glms_vec3_negate(box->min), box->max);
}

// Grows the box until it holds the other.
static inline void tkr__box_include(tkr_box *box, const tkr_box *other) {
    for (int axis = 0; axis < 3; axis++) {
        box->min.raw[axis] = glm_min(other->min.raw[axis], box->min.raw[axis]);
        box->max.raw[axis] = glm_max(other->max.raw[axis], box->max.raw[axis]);
    }
}

static inline void tkr__box_include_point(tkr_box *box, vec3s point) {
    tkr__box_include(box, &(tkr_box){point, point});
}

// A box's six numbers as two overlapping fours, of which `low` counts in its first three lanes and
// `high` in its last three.
struct box_lanes {
    float4 low, high;
};

static inline struct box_lanes tkr__box_lanes(const tkr_box *box) {
    const float *numbers = (const float *)box;
    return (struct box_lanes){float4_load(numbers), float4_load(numbers + 2)};
}

// From the first three lanes of each.
static inline tkr_box tkr__box_from(float4 low, float4 high) {
    float min[4];
    float max[4];
    float4_store(min, low);
    float4_store(max, high);
    return (tkr_box){{{min[0], min[1], min[2]}}, {{max[0], max[1], max[2]}}};
}

// Around some boxes, of which there is at least one.
static inline tkr_box tkr__boxes_union(const tkr_box *boxes, size_t count) {
    struct box_lanes all = tkr__box_lanes(boxes);
    for (size_t i = 1; i < count; i++) {
        const struct box_lanes next = tkr__box_lanes(&boxes[i]);
        all = (struct box_lanes){float4_min(next.low, all.low), float4_max(next.high, all.high)};
    }
    float low[4];
    float high[4];
    float4_store(low, all.low);
    float4_store(high, all.high);
    return (tkr_box){{{low[0], low[1], low[2]}}, {{high[1], high[2], high[3]}}};
}

// A mask that is clear if the box meets `other`, whose lanes have been put into line with its own.
static inline float4 tkr__box_gaps(const tkr_box *box, struct box_lanes other) {
    const struct box_lanes own = tkr__box_lanes(box);
    return float4_either_less(other.high, own.low, own.high, other.low);
}

static inline unsigned tkr__four_boxes_meeting(const tkr_box *boxes, struct box_lanes other) {
    return float4_clear_masks(tkr__box_gaps(boxes, other), tkr__box_gaps(boxes + 1, other),
                              tkr__box_gaps(boxes + 2, other), tkr__box_gaps(boxes + 3, other));
}

// A bit for each of a few boxes that is not apart from `other`. An empty one may get either.
static inline unsigned tkr__boxes_meeting(const tkr_box *boxes, size_t count,
                                          const tkr_box *other) {
    // The lanes that do not count are compared with what no number passes.
    const struct box_lanes lanes = {float4_of(-INFINITY, other->min.x, other->min.y, other->min.z),
                                    float4_of(other->max.x, other->max.y, other->max.z, INFINITY)};
    if (count == 8) // as in nearly every node of a tree
        return tkr__four_boxes_meeting(boxes, lanes) | tkr__four_boxes_meeting(boxes + 4, lanes)
                                                           << 4;
    unsigned meeting = 0;
    for (size_t i = count; i-- > 0;)
        meeting = 2 * meeting + float4_is_clear(tkr__box_gaps(&boxes[i], lanes));
    return meeting;
}

// Gives a box room for the rounding errors of whatever computed it.
static inline void tkr__box_loosen(tkr_box *box) {
    const float rounding = 1e-5F;
    for (int axis = 0; axis < 3; axis++) {
        const float room = rounding * (fabsf(box->min.raw[axis]) + fabsf(box->max.raw[axis]));
        box->min.raw[axis] -= room;
        box->max.raw[axis] += room;
    }
}

// The box around where a matrix puts a box. For an empty one, where it puts the origin.
tkr_box tkr__box_transform(const tkr_box *box, const struct matrix *matrix);

// ---- Morton order lines the points of a box up so that neighbours in the line are near in space

// A grid of cubes over a box.
struct morton_grid {
    vec3s origin;
    float cells_per_unit;
};
struct morton_grid tkr__morton_grid(const tkr_box *box);

// A point outside the grid, or not a number, counts as being at its edge.
uint32_t tkr__morton_key(const struct morton_grid *grid, vec3s point);

#endif
