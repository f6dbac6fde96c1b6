// Colliders for tests, and a slow way to measure them that shares no code with the library's.
#ifndef TUKOR_TESTS_SPATIAL_HULL_H
#define TUKOR_TESTS_SPATIAL_HULL_H

#include "support/objects.h"

#define COLLIDER(...) (&(tkr_collider_desc){__VA_ARGS__})

// An object with no mesh.
tkr_object solid_at(tkr_scene scene, vec3s position, const tkr_collider_desc *desc);
tkr_object box_at(tkr_scene scene, vec3s position, vec3s half_size);
tkr_object ball_at(tkr_scene scene, vec3s position, float radius);

size_t count_contacts(tkr_object object);

// All that is within a radius of the convex hull of some points, or behind a plane.
struct hull {
    int count;
    double points[8][3];
    double radius;
    bool is_plane; // through the first point, with the second as its normal
};

// A mesh collider is one triangle. It is turned, scaled and mirrored at random, below a parent.
tkr_object random_solid(uint64_t *seed, tkr_scene scene, tkr_collider_kind kind, struct hull *hull);

struct hull ball_hull(vec3s center, float radius);

// How far `a` is beyond `b` along a direction. Negative if they overlap along it.
double hull_gap(const struct hull *a, const struct hull *b, vec3s direction);

// The greatest such gap: their distance, or minus the depth of their overlap.
double hull_distance(const struct hull *a, const struct hull *b);

#endif
