// Raw GL may have left any state. Each pair here sets what one kind of work needs, and afterwards
// puts back what the application had.
#ifndef TUKOR_GPU_DEVICE_GL_STATE_H
#define TUKOR_GPU_DEVICE_GL_STATE_H

#include "gpu/device/gl_cache.h"

// tkr__gl_switch for sRGB encoding of what is drawn. ES has no such switch, and always encodes.
bool tkr__gl_switch_srgb(bool on);

// Whether the driver ran out of memory while making storage of this size.
bool tkr__gl_ran_out(uint64_t bytes);

// ---- Pixels that lie packed in main memory

enum direction {
    TO_GL,
    FROM_GL
};

enum {
    STORE_SETTING_LIMIT = 7
};

struct pixel_store {
    enum direction direction;
    GLint settings[STORE_SETTING_LIMIT];
    GLuint buffer;
};

struct pixel_store tkr__pixel_store_begin(enum direction direction);
void tkr__pixel_store_end(const struct pixel_store *saved);

// ---- Framebuffer bindings

struct framebuffers {
    GLuint draw;
    GLuint read;
};

struct framebuffers tkr__framebuffers_save(void);
void tkr__framebuffers_restore(struct framebuffers saved);

// ---- Clears and blits that reach every pixel of an area

struct write_masks {
    GLint color[4];
    GLint depth;
    GLint stencil;
    GLint scissor_box[4];
    bool had_scissor;
    bool had_discard;
};

// `area` is x, y, width and height as glScissor takes them, or NULL for the whole framebuffer.
struct write_masks tkr__writes_begin(const GLint *area);
void tkr__writes_end(const struct write_masks *saved);

#endif
