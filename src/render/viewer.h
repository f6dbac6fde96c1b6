// The camera of a draw, as far as the order of a scene's objects depends on it.
#ifndef TUKOR_RENDER_VIEWER_H
#define TUKOR_RENDER_VIEWER_H

#include "uniform/plan.h"

struct viewer {
    tkr_id id; // 0 if the draw has no camera
    bool allows_reordering;
    float away[3]; // the direction in which depth grows
};

struct viewer tkr__find_viewer(struct chain chain);

#endif
