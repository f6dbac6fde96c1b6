// Instance records that are repeated for every vertex, so that one plain draw shows many objects.
#ifndef TUKOR_GPU_DRAW_VERTEX_RECORDS_H
#define TUKOR_GPU_DRAW_VERTEX_RECORDS_H

#include "gpu/draw/instance_buffer.h"

// Feeds the variant's fields, in the bound vertex array, with the next record at each vertex.
void tkr__vertex_records_attach(const struct instance_buffer *buffer, const struct build *build);

#endif
