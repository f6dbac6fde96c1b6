// A ray against one triangle, whose corners may be at infinity. No ray slips between two triangles
// that share an edge.
#ifndef TUKOR_SCENE_QUERY_TRIANGLE_H
#define TUKOR_SCENE_QUERY_TRIANGLE_H

#include "scene/query/box.h"

struct triangle {
    double corners[3][4]; // homogeneous
};

struct crossing {
    double distance; // in directions of the ray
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
