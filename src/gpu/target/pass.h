// The stack of targets and viewports that are begun.
#ifndef TUKOR_GPU_TARGET_PASS_H
#define TUKOR_GPU_TARGET_PASS_H

#include "gpu/target/framebuffer.h"

struct destination {
    struct target *target; // NULL for whatever framebuffer is bound
    int layer;
    GLint viewport[4]; // as glViewport takes it
    bool is_void;      // a begin failed, and what is drawn until its end is dropped
};

// Binds what is begun, if anything is, and says where draws go.
struct destination tkr__destination_bind(void);

// The innermost destination that is begun, or all zero. Changes no GL state.
struct destination tkr__destination_peek(void);

// An application that never calls tkr_frame has no other way to tell us of its screen.
void tkr__notice_attached_screen(void);

#endif
