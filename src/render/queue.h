// Drawing a scene: collect its batches, cull them, put what is left in order, and submit it.
#ifndef TUKOR_RENDER_QUEUE_H
#define TUKOR_RENDER_QUEUE_H

#include "render/walk.h"

// `chain` ends with the scene and its providers; `outer` is the walk that came to it.
void tkr__queue_draw(struct scene *scene, const struct walk *outer, struct chain chain);

#endif
