// Saving and restoring the GL state that the application may have set.
#include "gpu/device/gl_state.h"

// ES headers lack these; they are used on the desktop alone.
#ifndef GL_FRAMEBUFFER_SRGB
#define GL_FRAMEBUFFER_SRGB 0x8DB9
#define GL_UNPACK_SWAP_BYTES 0x0CF0
#define GL_PACK_SWAP_BYTES 0x0D00
#endif

bool tkr__gl_switch_srgb(bool on) {
    return tkr__device.is_es || tkr__gl_switch(GL_FRAMEBUFFER_SRGB, on);
}

// Asking stalls the driver and uses up the application's own errors, so small storage is trusted.
bool tkr__gl_ran_out(uint64_t bytes) {
    enum {
        TRUSTED_SIZE = 64 << 20,
        ERROR_KINDS = 8
    };
    bool ran_out = false;
    for (int i = 0; i < ERROR_KINDS && bytes > TRUSTED_SIZE; i++)
        ran_out |= glGetError() == GL_OUT_OF_MEMORY;
    return ran_out;
}

// The alignment comes first, and last the setting that ES lacks.
static const struct {
    GLenum target;
    GLenum binding;
    size_t count;
    GLenum settings[STORE_SETTING_LIMIT];
} stores[] = {
    [TO_GL] = {GL_PIXEL_UNPACK_BUFFER,
               GL_PIXEL_UNPACK_BUFFER_BINDING,
               7,
               {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES,
                GL_UNPACK_SWAP_BYTES}},
    [FROM_GL] = {GL_PIXEL_PACK_BUFFER,
                 GL_PIXEL_PACK_BUFFER_BINDING,
                 5,
                 {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
                  GL_PACK_SWAP_BYTES}},
};

static size_t setting_count(enum direction direction) {
    return stores[direction].count - (tkr__device.is_es ? 1 : 0);
}

struct pixel_store tkr__pixel_store_begin(enum direction direction) {
    struct pixel_store saved = {.direction = direction};
    for (size_t i = 0; i < setting_count(direction); i++) {
        saved.settings[i] = tkr__gl_recall_integer(stores[direction].settings[i]);
        glPixelStorei(stores[direction].settings[i], i == 0 ? 1 : 0);
    }
    saved.buffer = (GLuint)tkr__gl_recall_integer(stores[direction].binding);
    glBindBuffer(stores[direction].target, 0);
    return saved;
}

void tkr__pixel_store_end(const struct pixel_store *saved) {
    for (size_t i = 0; i < setting_count(saved->direction); i++)
        glPixelStorei(stores[saved->direction].settings[i], saved->settings[i]);
    glBindBuffer(stores[saved->direction].target, saved->buffer);
}

struct framebuffers tkr__framebuffers_save(void) {
    return (struct framebuffers){(GLuint)tkr__gl_recall_integer(GL_DRAW_FRAMEBUFFER_BINDING),
                                 (GLuint)tkr__gl_recall_integer(GL_READ_FRAMEBUFFER_BINDING)};
}

void tkr__framebuffers_restore(struct framebuffers saved) {
    tkr__gl_bind_framebuffer(GL_DRAW_FRAMEBUFFER, saved.draw);
    tkr__gl_bind_framebuffer(GL_READ_FRAMEBUFFER, saved.read);
}

// An open pass may have masks of its own, which the cache does not follow.
static void read_mask(GLenum name, GLint *values, size_t count) {
    if (tkr__gl_cache.is_drawing)
        glGetIntegerv(name, values);
    else
        tkr__gl_recall(name, values, count);
}

struct write_masks tkr__writes_begin(const GLint *area) {
    struct write_masks saved = {0};
    read_mask(GL_STENCIL_WRITEMASK, &saved.stencil, 1);
    read_mask(GL_COLOR_WRITEMASK, saved.color, 4);
    read_mask(GL_DEPTH_WRITEMASK, &saved.depth, 1);
    tkr__gl_recall(GL_SCISSOR_BOX, saved.scissor_box, 4);
    saved.had_scissor = tkr__gl_switch(GL_SCISSOR_TEST, area != NULL);
    saved.had_discard = tkr__gl_switch(GL_RASTERIZER_DISCARD, false);

    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMaskSeparate(GL_FRONT, ~0U); // a clear obeys the front mask alone
    if (area)
        glScissor(area[0], area[1], area[2], area[3]);
    return saved;
}

void tkr__writes_end(const struct write_masks *saved) {
    const GLint *box = saved->scissor_box;
    const GLint *color = saved->color;
    glColorMask(color[0] != 0, color[1] != 0, color[2] != 0, color[3] != 0);
    glDepthMask(saved->depth != 0);
    tkr__gl_cache_disturb();
    glStencilMaskSeparate(GL_FRONT, (GLuint)saved->stencil);
    glScissor(box[0], box[1], box[2], box[3]);
    tkr__gl_switch(GL_SCISSOR_TEST, saved->had_scissor);
    tkr__gl_switch(GL_RASTERIZER_DISCARD, saved->had_discard);
}
