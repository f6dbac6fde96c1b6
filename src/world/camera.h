#ifndef TUKOR_WORLD_CAMERA_H
#define TUKOR_WORLD_CAMERA_H

#include "math/matrix.h"
#include "uniform/provider.h"

#include <tukor/app.h>
#include <tukor/camera.h>

enum {
    CAMERA_MATRIX_COUNT = TKR_CAMERA_RAY_DIR + 1
};

struct camera {
    struct provider provider;
    tkr_lens lens;
    vec3s position;
    float rotation[4];
    tkr_id parent;
    tkr_toggle reordering;
    struct {
        struct matrix matrix;
        uint64_t view_serial; // when it was computed
    } matrices[CAMERA_MATRIX_COUNT];
};

// What cameras look through at present.
struct view {
    int width, height;
    uint64_t serial;
};
extern struct view tkr__view;

// Before anything computed is read: brings world matrices and the viewport's size up to date.
void tkr__view_refresh(void);

// NULL, with a message, for a bad handle.
static inline struct camera *tkr__camera_resolve(tkr_camera handle) {
    return (struct camera *)tkr__resolve(handle.id, KIND_CAMERA);
}

const struct matrix *tkr__camera_matrix(struct camera *camera, tkr_camera_matrix which);
vec3s tkr__camera_world_position(const struct camera *camera);

static inline bool tkr__camera_allows_reordering(const struct camera *camera) {
    return camera->reordering == TKR_TOGGLE_DEFAULT ? !camera->lens.orthographic
                                                    : camera->reordering == TKR_TOGGLE_ON;
}

#endif
