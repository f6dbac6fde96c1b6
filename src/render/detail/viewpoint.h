// The camera of a draw, as far as detail depends on it, and what it chose last time.
#ifndef TUKOR_RENDER_DETAIL_VIEWPOINT_H
#define TUKOR_RENDER_DETAIL_VIEWPOINT_H

#include "math/matrix.h"
#include "render/viewer.h"

enum {
    VIEWPOINT_SLOTS = 8 // cameras that are remembered; a new one replaces the least recently used
};

struct viewpoint {
    bool is_known; // if not, everything is drawn in full
    bool is_parallel;
    vec3s eye;
    float magnification; // the screen size of one unit, at a distance of one
    unsigned slot;
};

struct viewpoint tkr__viewpoint_of(const struct viewer *viewer);

// The screen size of a length, from its square and that of its distance.
static inline float tkr__screen_size(const struct viewpoint *viewpoint, float length_squared,
                                     float distance_squared) {
    return viewpoint->magnification *
           sqrtf(viewpoint->is_parallel ? length_squared : length_squared / distance_squared);
}

// By object row: the level last chosen for its mesh number `ordinal` among those that have levels.
// It starts as the finest. NULL if memory ran out.
uint8_t *tkr__remembered_levels(const struct viewpoint *viewpoint, unsigned ordinal);

#endif
