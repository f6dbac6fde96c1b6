// Boxes against the six planes of a view. Every test errs towards "visible".
#ifndef TUKOR_RENDER_FRUSTUM_H
#define TUKOR_RENDER_FRUSTUM_H

#include "math/box.h"
#include "spatial/extent.h"

#include "world/group.h"
#include <string.h>

enum {
    PLANE_COUNT = 6,
    ALL_PLANES = (1 << PLANE_COUNT) - 1,
    OUTSIDE = -1,
};

struct frustum {
    float planes[PLANE_COUNT][4]; // positive inside
};

void tkr__frustum_init(struct frustum *frustum, const struct matrix *view_proj);

// OUTSIDE, or a bit for each plane that may cut the box.
int tkr__frustum_classify(const struct frustum *frustum, const tkr_box *box);

// A bit for each of the first `count` boxes that is outside none of `planes`.
uint64_t tkr__frustum_select(const struct frustum *frustum, int planes,
                             const struct span_boxes *boxes, size_t count);

static inline bool tkr__frustums_equal(const struct frustum *a, const struct frustum *b) {
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

#endif
