// The camera of a draw, as far as the choice and the order of a scene's objects depend on it.
#ifndef TUKOR_RENDER_VIEWER_H
#define TUKOR_RENDER_VIEWER_H

#include "math/matrix.h"
#include "uniform/plan.h"

// What was asked of the draws under one camera.
struct viewing {
    tkr_id camera;
    tkr_id detail_source; // may be 0 or stale
    int lowest_layer, highest_layer;
};

struct viewer {
    tkr_id id; // 0 if the draw has no camera
    struct supplier supplier;
    struct viewing viewing;
    bool allows_reordering;
    float away[3]; // the direction in which depth grows
};

struct viewer tkr__find_viewer(struct chain chain);

static inline bool tkr__viewer_sees_layer(const struct viewer *viewer, int layer) {
    return layer >= viewer->viewing.lowest_layer && layer <= viewer->viewing.highest_layer;
}

// False unless that member of the supplier is a whole matrix that was set.
bool tkr__read_by_hand(const struct supplier *supplier, const char *member, struct matrix *matrix);

#endif
