// Frustum culling, for the batches whose shaders make it safe.
#ifndef TUKOR_RENDER_CULL_H
#define TUKOR_RENDER_CULL_H

#include "render/batch.h"

// Lowers the batch's `visible_count` and sets its `visible`. `masks` has room for a bit for each
// member.
void tkr__cull(struct batch *batch, uint64_t *masks);

#endif
