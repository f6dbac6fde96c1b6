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
    GLuint renderbuffers[ATTACHMENT_LIMIT];
};

struct target {
    struct resource resource;
    struct extent extent;
    float scale; // of the screen's size, or 0 if it does not follow that
    int samples;
    float clear_color[4];
    int color_count;
    int attachment_count; // the colours, and then any depth
    const struct format *formats[ATTACHMENT_LIMIT];
    struct texture *textures[ATTACHMENT_LIMIT];
    struct layer *layers;
    int open_passes;
};

// NULL for a bad handle, with a message, and for a target that has lost its storage.
struct target *tkr__target_resolve(tkr_target handle);

// Reports a layer that the target lacks.
bool tkr__target_has_layer(const struct target *target, int layer);

// Resizes a target that follows the screen, unless it is being drawn into.
void tkr__target_follow_screen(struct target *target);
void tkr__targets_follow_screen(void); // all of them

// Gives every attachment cleared storage of this size, under the same GL names as before.
bool tkr__target_allocate(struct target *target, struct extent extent);
void tkr__target_free_framebuffers(struct target *target);

// Brings the textures up to date with what was drawn into a layer. Keeps the bindings.
void tkr__target_publish_layer(struct target *target, int layer);

// Clears an area of the bound framebuffer, or with NULL all of it. `target` is NULL for one that is
// not ours, and `color` is NULL to clear only depth and stencil.
void tkr__clear_bound(const struct target *target, const GLint *area, const float *color);

#endif
