// Lone draws: a mesh that is drawn by itself, and not with the objects of a scene.
#ifndef TUKOR_RENDER_LONE_H
#define TUKOR_RENDER_LONE_H

#include "render/walk.h"

// ---- The plain path, in lone.c

// A walk's `visit_item`: sends every value of the chain, and draws.
void tkr__lone_draw(struct walk *walk, const struct draw_item *item);

// Its steps before and after the values are sent. The first is false for a level of detail that is
// not to be drawn; the chain has no object before `first_link`.
bool tkr__lone_begin(struct walk *walk, const struct draw_item *item, size_t first_link);
void tkr__lone_finish(const struct draw_item *item);

// ---- The cached path, in lone_cache.c

// Does what tkr__walk_start does, for a drawable with no scene below it. False after a message.
bool tkr__lone_cache_start(const struct provider_ref *drawable, const tkr_provider *extras,
                           size_t count);

// Then does what tkr__walk_down does with tkr__lone_draw.
void tkr__lone_cache_draw(const struct provider_ref *drawable);

// For when any other path has sent values to a program.
void tkr__lone_cache_forget_values(void);

// In lone_prefetch.c. Each draw gives its chain from the drawable on. False if memory ran out.
bool tkr__lone_prefetch(struct chain chain);

#endif
