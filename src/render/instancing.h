// Whether a batch can be instanced, and the per-instance records that it then needs.
#ifndef TUKOR_RENDER_INSTANCING_H
#define TUKOR_RENDER_INSTANCING_H

#include "render/batch.h"

// NULL if there is none. The text is static.
const char *tkr__instancing_obstacle(const struct batch *batch);

// A buffer with a record for each visible member, in the order in which they are drawn. Only what
// changed since this viewer last saw the batch is sent. NULL if memory ran out.
const struct instance_buffer *tkr__instances_update(const struct batch *batch, tkr_id viewer);

#endif
