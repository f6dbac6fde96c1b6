// Boxes against the six planes of a view. Every test errs towards "visible".
#ifndef TUKOR_RENDER_FRUSTUM_H
#define TUKOR_RENDER_FRUSTUM_H

#include "world/group.h"

#include <tukor/query.h>

enum {
    PLANE_COUNT = 6,
    ALL_PLANES = (1 << PLANE_COUNT) - 1,
    OUTSIDE = -1,
};

struct frustum {
    float planes[PLANE_COUNT][4]; // positive inside
};

struct box {
    float center[3];
    float reach[3]; // from the centre to each face
};

// The world boxes of one span's members, axis by axis, so that four are tested at once.
struct boxes {
    float centers[3][SPAN_SIZE];
    float reaches[3][SPAN_SIZE];
};

void tkr__frustum_init(struct frustum *frustum, const struct matrix *view_proj);

// OUTSIDE, or a bit for each plane that may cut the box.
int tkr__frustum_classify(const struct frustum *frustum, const struct box *box);

// A bit for each of the first `count` boxes that is outside none of `planes`.
uint64_t tkr__frustum_select(const struct frustum *frustum, int planes, const struct boxes *boxes,
                             size_t count);

static inline struct box tkr__box_between(tkr_box corners) {
    struct box box;
    for (int axis = 0; axis < 3; axis++) {
        box.center[axis] = (corners.max.raw[axis] + corners.min.raw[axis]) / 2;
        box.reach[axis] = (corners.max.raw[axis] - corners.min.raw[axis]) / 2;
    }
    return box;
}

// How far from zero a box gets on each axis.
static inline vec3s tkr__box_reach(const struct box *box) {
    return (vec3s){{fabsf(box->center[0]) + box->reach[0], fabsf(box->center[1]) + box->reach[1],
                    fabsf(box->center[2]) + box->reach[2]}};
}

// A box around where each affine matrix puts `local`.
void tkr__box_around_each(const struct box *local, const struct matrix *matrices, size_t count,
                          struct boxes *boxes);

static inline uint64_t tkr__first_bits(size_t count) {
    return count < SPAN_SIZE ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

#endif
