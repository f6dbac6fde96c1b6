// Merged proxies for the far cells of a scene, as its queue uses them. See state.h for how.
#ifndef TUKOR_RENDER_HLOD_HLOD_H
#define TUKOR_RENDER_HLOD_HLOD_H

#include "render/batch.h"
#include "render/lod/viewpoint.h"

struct hlod;

// Follows the scene's changes, builds for a while, and hides from the batches the members that
// proxies stand in for. Some batches get `proxies` to draw.
void tkr__hlod_replace(struct hlod *hlod, const struct scene *scene, batch_list *batches,
                       const struct viewer *viewer, const struct viewpoint *viewpoint);

// Draws a batch's `proxies`.
void tkr__hlod_submit(const struct batch *batch);

void tkr__hlod_free(struct hlod *hlod); // NULL is fine

#endif
