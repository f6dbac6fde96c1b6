// Less detail for what is far away: levels of detail, and merged proxies (HLOD). This header is all
// that the rest of render/ knows of them.
#ifndef TUKOR_RENDER_DETAIL_DETAIL_H
#define TUKOR_RENDER_DETAIL_DETAIL_H

#include "render/batch.h"
#include "render/detail/fade.h"
#include "render/viewer.h"

#include <tukor/lod.h>

// Leaves visible in each batch only the objects that it is to draw: those that no proxy replaces,
// that are in view, and that are at the batch's level. Some batches get `proxies` to draw. The list
// has every batch that has levels, and in a scene with proxies, every batch that is drawn. What
// is to be blended over them is added to `fades`, unless that is NULL.
void tkr__select_detail(const struct scene *scene, batch_list *batches, const struct viewer *viewer,
                        fade_list *fades);

// The level for a mesh that is drawn by itself, and not as a part of a scene.
unsigned tkr__select_level(const struct draw_item *finest, struct chain chain);

void tkr__submit_proxies(const struct proxy_batch *merged);

// The settings in force, or all zero if the scene has no proxies.
tkr_hlod_desc tkr__scene_hlod_desc(const struct scene *scene);

#endif
