// Reading the value that each of many objects gives one uniform.
#ifndef TUKOR_RENDER_FIELD_H
#define TUKOR_RENDER_FIELD_H

#include "render/batch.h"

// Writes the value of each instance, `stride` words after that of the one before. All of their
// batches have the same plan, which has been prepared.
void tkr__field_read(const struct inner_uniform *inner, const struct instance *instances,
                     size_t count, union word *values, size_t stride);

#endif
