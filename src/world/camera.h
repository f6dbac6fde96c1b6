// A camera: a provider that computes its matrices from a lens and a place.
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
    tkr_lens lens;                   // the projection
    vec3s position;                  // relative to the parent
    float rotation[4];               // likewise; a quaternion
    tkr_id parent;                   // an object; may be 0 or stale
    tkr_toggle reordering;           // whether opaque objects may be drawn in any order
    int lowest_layer, highest_layer; // of the objects that it draws
    tkr_id detail_source; // the camera that chooses its levels of detail; may be 0 or stale
    stamp changed_at;     // when its lens, place or parent was last set
    struct {
        struct matrix matrix;
        stamp computed_at;
    } matrices[CAMERA_MATRIX_COUNT]; // each is computed when it is first wanted
};

// The viewport that cameras follow.
struct view {
    int width, height; // of the viewport
    stamp changed_at;  // when its size, or the parent of any camera or light, last changed
};

extern struct view tkr__view;

static inline void tkr__view_mark_changed(void) {
    tkr__view.changed_at = tkr__shared_values_changed_at = tkr__now();
}

// Before a camera is read: brings the viewport's size up to date.
void tkr__view_follow_viewport(void);

// Before anything computed is read: brings world matrices and the viewport's size up to date.
void tkr__view_refresh(void);

// NULL, with a message, for a bad handle.
static inline struct camera *tkr__camera_resolve(tkr_camera handle) {
    return (struct camera *)tkr__resolve(handle.id, KIND_CAMERA);
}

const struct matrix *tkr__camera_matrix(struct camera *camera, tkr_camera_matrix which);
vec3s tkr__camera_world_position(const struct camera *camera);

#endif
