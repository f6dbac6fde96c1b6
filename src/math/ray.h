// A ray against a box, and against a triangle whose corners may be at infinity. No ray slips
// between two triangles that share an edge.
#ifndef TUKOR_MATH_RAY_H
#define TUKOR_MATH_RAY_H

#include "math/box.h"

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

// The t at which origin + t * direction enters the box. INFINITY if it never does.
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

struct triangle {
    double corners[3][4]; // homogeneous
};

struct crossing {
    double distance; // the t of origin + t * direction
    double weights[3];
    double normal[3]; // of the side from which the corners run counter-clockwise; of any length
    bool is_from_behind;
};

// False if the ray misses it, or meets it beyond `limit`.
bool tkr__ray_crosses(const struct ray *ray, const struct triangle *triangle, double limit,
                      struct crossing *crossing);

// Swapping the two negates the result exactly. Each product has a statement of its own, so that no
// compiler spoils that by fusing it with the difference.
static inline void tkr__cross(const double a[3], const double b[3], double product[3]) {
    for (int axis = 0; axis < 3; axis++) {
        const double forwards = a[(axis + 1) % 3] * b[(axis + 2) % 3];
        const double backwards = a[(axis + 2) % 3] * b[(axis + 1) % 3];
        product[axis] = forwards - backwards;
    }
}

static inline double tkr__dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

#endif
