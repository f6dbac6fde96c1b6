// Choosing a level of detail for each object. The walk makes batches for every level of a mesh, one
// after another, and each member is left visible in those of one level at most.
#ifndef TUKOR_RENDER_LOD_CHOOSE_H
#define TUKOR_RENDER_LOD_CHOOSE_H

#include "render/batch.h"
#include "render/lod/viewpoint.h"

// Culls and shares out the visible members of `finest`, among it and the batches of its coarser
// levels, which follow it before `end`. Returns the first batch after those.
struct batch *tkr__lod_share_out(struct batch *finest, const struct batch *end,
                                 const struct viewpoint *viewpoint);

// The level for a batch that has no group.
unsigned tkr__lod_choose_alone(const struct batch *finest, const struct viewpoint *viewpoint);

#endif
