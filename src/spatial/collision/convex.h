// Convex shapes in the world: how far apart two are, and when a moving one reaches another.
//
// A shape is all that lies within a radius of its core. The core of a sphere is a point, and that
// of a capsule is a line. So one method serves every pair of shapes.
#ifndef TUKOR_SPATIAL_COLLISION_CONVEX_H
#define TUKOR_SPATIAL_COLLISION_CONVEX_H

#include "math/box.h"
#include "math/double3.h"

enum core_kind {
    CORE_POINT,
    CORE_LINE,       // from center - vectors[0] to center + vectors[0]
    CORE_BOX,        // the vectors go from its centre to its sides; they may be slanted or zero
    CORE_TRIANGLE,   // the vectors go from `center` to its corners
    CORE_HALF_SPACE, // vectors[0] is the unit normal, and `center` is on the surface
};

struct convex {
    enum core_kind kind;
    bool is_2d; // it pushes shapes that are at its own z sideways, never along z
    double radius;
    double3 center;
    double3 vectors[3]; // those that the kind does not use are zero
};

// Of a shape `a` from a shape `b`.
struct separation {
    double distance; // negative if they overlap: then `a` must move so far to get out
    double3 normal;  // the direction in which `a` gets away from `b` fastest
    double3 point;   // on the surface of `b`
};

// The point of the core that is furthest in a direction, from its centre. Not for a half space.
double3 tkr__core_support(const struct convex *shape, double3 direction);

// How far the shape reaches from its centre along a unit vector. Not for a half space.
static inline double tkr__convex_reach(const struct convex *shape, double3 direction) {
    return double3_dot(tkr__core_support(shape, direction), direction) + shape->radius;
}

tkr_box tkr__convex_box(const struct convex *shape);

// Returns the shortest vector from the core of `b` to the core of `a`, which is zero if they meet.
// `start` gets the point at which it starts. Neither is a half space.
double3 tkr__cores_offset(const struct convex *a, const struct convex *b, double3 *start);

// From such an offset, which is not zero, and its start.
static inline struct separation tkr__separation_along(const struct convex *a,
                                                      const struct convex *b, double3 start,
                                                      double3 offset) {
    const double length = double3_length(offset);
    const double3 normal = double3_scale(offset, 1 / length);
    return (struct separation){length - a->radius - b->radius, normal,
                               double3_add_scaled(start, normal, b->radius)};
}

// Two half spaces count as infinitely far apart.
struct separation tkr__separation(const struct convex *a, const struct convex *b);

// A shape on its way, from time 0 on.
struct sweep {
    const struct convex *shape;
    double3 velocity;
    double limit;     // the latest time of interest
    double gap;       // it arrives when its distance has fallen to this
    double tolerance; // or to this much more
};

// Returns when the shape arrives at the obstacle, and sets `found` to their separation then.
// INFINITY if it does not. If it is that near at time 0, it arrives only if it is getting nearer.
double tkr__sweep_time(const struct sweep *sweep, const struct convex *obstacle,
                       struct separation *found);

#endif
