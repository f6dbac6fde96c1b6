// Bringing the poses that a draw needs into the pose texture.
#ifndef TUKOR_ANIMATION_UPLOAD_H
#define TUKOR_ANIMATION_UPLOAD_H

#include <stdbool.h>
#include <stdint.h>

struct animator;

// Gives an animator room in the texture, unless it has that or needs none. False after a message.
bool tkr__upload_admit(struct animator *animator);
void tkr__upload_dismiss(struct animator *animator);

bool tkr__has_posed_objects(void);

// Notes that an object is about to be drawn. Any row will do, and so will NO_ROW.
void tkr__pose_request(uint32_t row);

// Computes and sends those of the noted poses that have changed. Call it within a pass, but not
// between committing values and drawing with them.
void tkr__poses_upload(void);

static inline void tkr__pose_upload_now(uint32_t row) {
    tkr__pose_request(row);
    tkr__poses_upload();
}

#endif
