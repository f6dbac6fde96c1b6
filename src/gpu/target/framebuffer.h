// A render target's textures, and the GL framebuffers that draw into them.
#ifndef TUKOR_GPU_TARGET_FRAMEBUFFER_H
#define TUKOR_GPU_TARGET_FRAMEBUFFER_H

#include "gpu/texture/storage.h"

#include <tukor/target.h>

enum {
    ATTACHMENT_LIMIT = TKR_MAX_TARGET_COLORS + 1
};

// Each layer has samples of its own, so that a pass can go on from what an earlier one drew.
struct layer {
    GLuint drawn;    // where draws go
    GLuint resolved; // has the textures; it is `drawn` itself unless there are several samples
    GLuint renderbuffers[ATTACHMENT_LIMIT]; // the samples, if there are several
};

struct target {
    struct resource resource;
    struct texture_size extent; // of every attachment
    float scale;                // of the screen's size, or 0 if it does not follow that
    int samples;                // 1 without multisampling
    float clear_color[4];       // what a begin fills it with
    int color_count;
    int attachment_count;                           // the colours, and then any depth
    const struct format *formats[ATTACHMENT_LIMIT]; // of each attachment
    struct texture *textures[ATTACHMENT_LIMIT];     // it has a reference to each
    struct layer *layers;                           // `extent.layers` of them
    int open_passes; // begins without their ends; it is not resized meanwhile
};

// NULL for a bad handle, with a message, and for a target that has lost its storage.
struct target *tkr__target_resolve(tkr_target handle);

// Reports a layer that the target lacks.
bool tkr__target_has_layer(const struct target *target, int layer);

// Resizes a target that follows the screen, unless it is being drawn into.
void tkr__target_follow_screen(struct target *target);
void tkr__targets_follow_screen(void); // all of them

// Gives every attachment cleared storage of this size, under the same GL names as before.
bool tkr__target_allocate(struct target *target, struct texture_size extent);
void tkr__target_free_framebuffers(struct target *target);

// A target that stands for one mipmap level of one layer of `whole`. It has one reference, the
// caller's. NULL after a message.
struct target *tkr__target_of_level(struct target *whole, int layer, int level);

// Makes the framebuffer of such a target, with a cleared depth buffer of its own.
bool tkr__target_build_level(struct target *target, int layer, int level);

// Brings the textures up to date with what was drawn into a layer. Keeps the bindings.
void tkr__target_publish_layer(struct target *target, int layer);

// Clears an area of the bound framebuffer, or with NULL all of it. `target` is NULL for one that is
// not ours, and `color` is NULL to clear only depth and stencil.
void tkr__clear_bound(const struct target *target, const GLint *area, const float *color);

// ---- The stack of targets and viewports that are begun

struct destination {
    struct target *target; // NULL for whatever framebuffer is bound
    int layer;
    GLint viewport[4]; // as glViewport takes it
    bool is_void;      // a begin failed, and what is drawn until its end is dropped
    tkr_id extra;      // a provider for every draw, or 0
};

// Binds what is begun, if anything is, and says where draws go.
struct destination tkr__destination_bind(void);

// The innermost destination that is begun, or all zero. Changes no GL state.
struct destination tkr__destination_peek(void);

// An application that never calls tkr_frame has no other way to tell us of its screen.
void tkr__notice_attached_screen(void);

#endif
