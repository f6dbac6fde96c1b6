// A streak is a row of lone draws that differ only in numbers. With tkr_config.no_raw_gl nobody can
// tell when a draw reaches the driver, so the rest of a long streak becomes one instanced draw.
#ifndef TUKOR_RENDER_STREAK_H
#define TUKOR_RENDER_STREAK_H

#include "render/walk.h"

// A lone draw whose program has the values of the draw before it, apart from some uniforms.
struct lone_draw {
    const struct draw_item *item;
    struct chain chain;
    bool is_mirrored;
    const uint32_t *uniforms; // those that may have changed
    size_t uniform_count;
};

// Inside a pass. True if the streak has taken the draw over. Otherwise nothing is waiting any more,
// and the caller must draw it.
bool tkr__streak_add(const struct lone_draw *draw);

// Draws what is waiting, for which the pass must still be open. The next draw starts a new streak.
void tkr__streak_end(void);

bool tkr__streak_is_waiting(void);

#endif
