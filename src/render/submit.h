// Drawing objects of a batch: in one instanced call if that can be done, or else one by one.
#ifndef TUKOR_RENDER_SUBMIT_H
#define TUKOR_RENDER_SUBMIT_H

#include "render/batch.h"

// `objects` is a part of the batch's visible objects, as it lists them.
void tkr__submit(struct batch *batch, struct selection objects, tkr_id viewer);

// Sets the program, the pipeline state and the values of one object. False after a message.
bool tkr__submit_values(const struct batch *batch, struct executable *executable, uint32_t place);

#endif
