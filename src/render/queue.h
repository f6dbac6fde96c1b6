// Drawing a scene: collect its batches, cull them, put what is left in order, and submit it.
#ifndef TUKOR_RENDER_QUEUE_H
#define TUKOR_RENDER_QUEUE_H

#include "render/walk.h"

// `chain` ends with the scene and its suppliers; `outer` is the walk that came to it.
void tkr__queue_draw(struct scene *scene, const struct walk *outer, struct chain chain);

// Where the scene keeps its HLOD, which may be NULL. NULL if memory ran out.
struct hlod **tkr__queue_hlod(struct scene *scene);

#endif
