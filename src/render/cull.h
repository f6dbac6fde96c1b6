// Frustum culling, for the batches whose shaders make it safe.
#ifndef TUKOR_RENDER_CULL_H
#define TUKOR_RENDER_CULL_H

#include "render/batch.h"
#include "render/frustum.h"

// Lowers the batch's `visible_count` and sets its `visible`. `masks` has room for a bit for each
// object. If `visible` is set already, it is `masks`, and what it leaves out stays out.
void tkr__cull(struct batch *batch, uint64_t *masks);

// The view that the batch would be culled by. False if it cannot be culled.
bool tkr__cull_frustum(const struct batch *batch, struct frustum *frustum);

#endif
