// Frustum culling, for the batches whose shaders make it safe.
#ifndef TUKOR_RENDER_CULL_H
#define TUKOR_RENDER_CULL_H

#include "render/batch.h"
#include "spatial/scene_index.h"

// Finds out how the plan's batches can be culled in this draw. `chain` is that of one of them.
void tkr__cull_prepare(struct batch_plan *plan, struct chain chain);

// Lowers the batch's `visible_count` and sets its `visible`, which is its `mask` or NULL. What that
// leaves out already stays out.
void tkr__cull(struct batch *batch);

// The view that the batch would be culled by. False if it cannot be culled.
bool tkr__cull_frustum(const struct batch *batch, struct frustum *frustum);

enum side {
    SIDE_OUTSIDE,
    SIDE_INSIDE,
    SIDE_CUT,
};

// Writes an `enum side` for each leaf of a scene's index.
void tkr__cull_groups(const struct box_tree *index, const struct frustum *frustum, uint8_t *sides);

// Whether the box that the scene's index has for its group holds all that the batch draws.
bool tkr__is_within_leaf(const struct batch *batch);

#endif
