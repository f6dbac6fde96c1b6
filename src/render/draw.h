// What the public draw calls share with those that repeat a draw to explain it.
#ifndef TUKOR_RENDER_DRAW_H
#define TUKOR_RENDER_DRAW_H

#include <tukor/draw.h>

// Puts the provider that the target was begun with before a draw's own extras. The new list lasts
// until the next call. False if memory ran out.
bool tkr__add_target_extra(const tkr_provider **extra, size_t *count);

#endif
