// Drawing members of a batch: in one instanced call if that can be done, or else one by one.
#ifndef TUKOR_RENDER_SUBMIT_H
#define TUKOR_RENDER_SUBMIT_H

#include "render/batch.h"

// `members` is a part of the batch's visible members, as it lists them.
void tkr__submit(struct batch *batch, struct selection members, tkr_id viewer);

#endif
