// Boxes along the axes, and rays against them.
#ifndef TUKOR_SCENE_QUERY_BOX_H
#define TUKOR_SCENE_QUERY_BOX_H

#include "scene/matrix.h"

#include <tukor/query.h>

// Around nothing, so that a union with it changes nothing.
#define EMPTY_BOX ((tkr_box){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

static inline bool tkr__box_is_empty(const tkr_box *box) {
    return box->min.x > box->max.x;
}

static inline void tkr__box_include(tkr_box *box, vec3s low, vec3s high) {
    for (int axis = 0; axis < 3; axis++) {
        box->min.raw[axis] = glm_min(low.raw[axis], box->min.raw[axis]);
        box->max.raw[axis] = glm_max(high.raw[axis], box->max.raw[axis]);
    }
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

// In doubles, so that a ray from far away still tells small triangles apart.
struct ray {
    double origin[3];
    double direction[3];
    double inverse[3]; // of each number of the direction
};

static inline void tkr__ray_invert(struct ray *ray) {
    for (int axis = 0; axis < 3; axis++)
        ray->inverse[axis] = 1 / ray->direction[axis];
}

// How many directions from its origin the ray enters the box. INFINITY if it never does.
static inline double tkr__ray_enters(const struct ray *ray, const tkr_box *box) {
    double enter = 0;
    double leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double to_min = (box->min.raw[axis] - ray->origin[axis]) * ray->inverse[axis];
        const double to_max = (box->max.raw[axis] - ray->origin[axis]) * ray->inverse[axis];
        const bool runs_back = ray->inverse[axis] < 0;
        const double first = runs_back ? to_max : to_min;
        const double last = runs_back ? to_min : to_max;
        // A ray within a face gives NaN, which these comparisons pass over.
        enter = first > enter ? first : enter;
        leave = last < leave ? last : leave;
    }
    const double rounding = 1e-12;
    return enter <= leave * (1 + rounding) ? enter * (1 - rounding) : INFINITY;
}

#endif
