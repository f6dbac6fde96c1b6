// The spatial index of a scene, which culling and queries share: one tree of boxes over all of its
// groups. A large group goes on in a tree of its own; see index.h.
#ifndef TUKOR_SPATIAL_SCENE_INDEX_H
#define TUKOR_SPATIAL_SCENE_INDEX_H

#include "spatial/box_tree.h"
#include "world/scene.h"

// Brings it up to date with the world matrices. A group's `leaf` is its number in the tree. NULL if
// memory ran out.
const struct box_tree *tkr__scene_index_update(struct scene *scene);

// Visits at least the objects, of those that are not hidden, that have a rank within the limit.
void tkr__scene_search(struct scene *scene, struct index_search *search);

#endif
