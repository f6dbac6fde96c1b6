// What a query sees of an object: its meshes, and the matrix that places them.
#ifndef TUKOR_SPATIAL_BODY_H
#define TUKOR_SPATIAL_BODY_H

#include "math/box.h"
#include "world/group.h"
#include "world/material.h"
#include "world/mesh.h"

// `material` is the one that the mesh is drawn with, or NULL.
typedef void (*mesh_visitor)(struct mesh *mesh, const struct material *material, void *context);

// Visits the meshes below an archetype whose triangles are where their positions say.
void tkr__visit_meshes(struct archetype *archetype, mesh_visitor visit, void *context);

// The meshes of an archetype, in its own space.
struct body {
    tkr_box box;     // around those of finite size; may be empty
    bool is_endless; // there is another, such as an infinite plane
};
struct body tkr__body_of(struct archetype *archetype);

// A member's `modelMatrix`: its world matrix, or one set by hand, which is then put in `storage`.
const struct matrix *tkr__model_matrix(const struct group *group, uint32_t place,
                                       struct matrix *storage);

#endif
