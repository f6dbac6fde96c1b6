// What a query sees of an object: its meshes, and the matrix that places them.
#ifndef TUKOR_SCENE_QUERY_BODY_H
#define TUKOR_SCENE_QUERY_BODY_H

#include "scene/material.h"
#include "scene/mesh.h"
#include "scene/object/group.h"
#include "scene/query/box.h"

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

static inline bool tkr__is_affine(const struct matrix *matrix) {
    return matrix->columns[0][3] == 0 && matrix->columns[1][3] == 0 && matrix->columns[2][3] == 0 &&
           matrix->columns[3][3] == 1;
}

// The box around where a matrix puts a box. For an empty one, where it puts the origin.
tkr_box tkr__box_transform(const tkr_box *box, const struct matrix *matrix);

#endif
