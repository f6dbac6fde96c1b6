// Drawing members of a batch: in one instanced call if that can be done, or else one by one.
#ifndef TUKOR_RENDER_SUBMIT_H
#define TUKOR_RENDER_SUBMIT_H

#include "render/batch.h"

// `members` is a part of the batch's visible members, as it lists them.
void tkr__submit(struct batch *batch, struct selection members, tkr_id viewer);

// Sets the program, the pipeline state and the values of one member. False after a message.
bool tkr__submit_values(const struct batch *batch, struct executable *executable, uint32_t place);

#endif
