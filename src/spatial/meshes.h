// What a query sees of an object: its meshes, and their bounds.
#ifndef TUKOR_SPATIAL_MESHES_H
#define TUKOR_SPATIAL_MESHES_H

#include "math/box.h"
#include "world/group.h"
#include "world/material.h"
#include "world/mesh.h"
#include "world/transform.h"

// `material` is the one that the mesh is drawn with, or NULL.
typedef void (*mesh_visitor)(struct mesh *mesh, const struct material *material, void *context);

// Visits the meshes below an archetype whose triangles are where their positions say.
void tkr__visit_meshes(struct archetype *archetype, mesh_visitor visit, void *context);

// The meshes of an archetype, in its own space.
struct local_bounds {
    tkr_box box;       // around those of finite size; may be empty
    bool is_endless;   // there is another, such as an infinite plane
    bool is_unbounded; // some mesh may draw outside the box: points, instances, a callback
};
struct local_bounds tkr__local_bounds(struct archetype *archetype);

// Those of a group's archetype, and if its objects are posed, around every pose as well.
struct local_bounds tkr__group_bounds(const struct group *group);

// Around the meshes of one object as they are posed now, in its own space. It may be empty.
tkr_box tkr__posed_box(uint32_t row);

#endif
