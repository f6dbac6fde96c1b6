// The camera of a draw, as far as the choice and the order of a scene's objects depend on it.
#ifndef TUKOR_RENDER_VIEWER_H
#define TUKOR_RENDER_VIEWER_H

#include "uniform/plan.h"
#include "world/camera.h"

// Any provider that answers to `camera` and has a view matrix can be the viewer.
struct viewer {
    struct provider_ref ref; // its id is 0 if the draw has no camera
    struct camera *camera;   // NULL unless it is a tkr_camera
    float away[3];           // the direction in which depth grows
};

struct viewer tkr__find_viewer(struct chain chain);

static inline bool tkr__viewer_sees_layer(const struct viewer *viewer, int layer) {
    const struct camera *camera = viewer->camera;
    return !camera || (layer >= camera->lowest_layer && layer <= camera->highest_layer);
}

static inline bool tkr__viewer_allows_reordering(const struct viewer *viewer) {
    const struct camera *camera = viewer->camera;
    return camera &&
           (camera->reordering == TKR_TOGGLE_DEFAULT ? !camera->lens.orthographic
                                                     : camera->reordering == TKR_TOGGLE_ON);
}

// False unless that member of the provider is a whole matrix that was set.
bool tkr__read_by_hand(const struct provider_ref *ref, const char *member, struct matrix *matrix);

#endif
