// Making, clearing and reading the screen.
#include "gpu/device/screen.h"

#include "base/message.h"
#include "gpu/device/gl_state.h"

#include <math.h>
#include <string.h>

struct screen tkr__screen;
float tkr__screen_background[4];

struct offscreen {
    GLuint framebuffer;
    GLuint color;
    GLuint depth_stencil;
};

static struct screen_buffers {
    struct offscreen drawn;
    struct offscreen resolved; // only when `drawn` is multisampled
} buffers;

static GLuint attach(GLenum attachment, GLenum format, tkr_size size, int samples) {
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, 0);
    return renderbuffer;
}

static bool create_offscreen(struct offscreen *offscreen, tkr_size size, int samples,
                             bool has_depth) {
    glGenFramebuffers(1, &offscreen->framebuffer);
    tkr__gl_bind_framebuffer(GL_FRAMEBUFFER, offscreen->framebuffer);
    offscreen->color = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples);
    if (has_depth)
        offscreen->depth_stencil =
            attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, size, samples);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void delete_offscreen(struct offscreen *offscreen) {
    if (!offscreen->framebuffer)
        return;
    glDeleteFramebuffers(1, &offscreen->framebuffer);
    glDeleteRenderbuffers(1, &offscreen->color);
    glDeleteRenderbuffers(1, &offscreen->depth_stencil);
    *offscreen = (struct offscreen){0};
}

bool tkr__screen_size_fits(int width, int height) {
    const int limit = tkr__device.max_renderbuffer_size;
    return (width <= limit && height <= limit) ||
           REJECT(TKR_CODE_LIMIT, "a screen of %d by %d is too large; this driver allows %d a side",
                  width, height, limit);
}

bool tkr__screen_use_offscreen(int width, int height, int samples) {
    if (!tkr__screen_size_fits(width, height))
        return false;
    if (samples > tkr__device.max_samples)
        samples = tkr__device.max_samples;

    const tkr_size size = {width, height};
    const bool is_multisampled = samples > 1;
    struct screen_buffers made = {0};
    const bool is_complete =
        create_offscreen(&made.drawn, size, is_multisampled ? samples : 0, true) &&
        (!is_multisampled || create_offscreen(&made.resolved, size, 0, false));
    if (is_complete) {
        tkr__screen_close();
        buffers = made;
        tkr__screen = (struct screen){made.drawn.framebuffer, width, height};
    } else {
        delete_offscreen(&made.drawn);
        delete_offscreen(&made.resolved);
        tkr__reject(TKR_CODE_LIMIT,
                    "the driver has no room for a screen of %d by %d; ask for a smaller one", width,
                    height);
    }
    tkr__screen_bind();
    return is_complete;
}

void tkr__screen_use_bound(void) {
    GLint viewport[4] = {0};
    tkr__gl_recall(GL_VIEWPORT, viewport, 4);
    tkr__screen = (struct screen){
        .framebuffer = (GLuint)tkr__gl_recall_integer(GL_DRAW_FRAMEBUFFER_BINDING),
        .width = (int)fmax(viewport[0] + viewport[2], 1),
        .height = (int)fmax(viewport[1] + viewport[3], 1),
        .is_attached = true,
    };
}

void tkr__screen_close(void) {
    delete_offscreen(&buffers.drawn);
    delete_offscreen(&buffers.resolved);
    tkr__screen = (struct screen){0};
}

void tkr__screen_bind(void) {
    tkr__gl_bind_framebuffer(GL_FRAMEBUFFER, tkr__screen.framebuffer);
    tkr__gl_set_viewport((const GLint[]){0, 0, tkr__screen.width, tkr__screen.height});
}

void tkr__screen_clear(const float color[4]) {
    memcpy(tkr__screen_background, color, sizeof tkr__screen_background);
    const struct framebuffers bound = tkr__framebuffers_save();
    const struct write_masks masks = tkr__writes_begin(NULL);
    tkr__gl_bind_framebuffer(GL_DRAW_FRAMEBUFFER, tkr__screen.framebuffer);
    glClearBufferfv(GL_COLOR, 0, color);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    tkr__writes_end(&masks);
    tkr__framebuffers_restore(bound);
}

GLuint tkr__screen_resolve(void) {
    if (!buffers.resolved.framebuffer)
        return tkr__screen.framebuffer;
    const int width = tkr__screen.width;
    const int height = tkr__screen.height;
    const struct framebuffers bound = tkr__framebuffers_save();
    const struct write_masks masks = tkr__writes_begin(NULL);
    tkr__gl_bind_framebuffer(GL_READ_FRAMEBUFFER, buffers.drawn.framebuffer);
    tkr__gl_bind_framebuffer(GL_DRAW_FRAMEBUFFER, buffers.resolved.framebuffer);
    const GLenum was_selected = (GLenum)tkr__gl_integer(GL_READ_BUFFER);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glReadBuffer(was_selected);
    tkr__writes_end(&masks);
    tkr__framebuffers_restore(bound);
    return buffers.resolved.framebuffer;
}

void tkr__screen_read(uint8_t *rgba) {
    tkr__finish_deferred_draw();
    const struct framebuffers bound = tkr__framebuffers_save();
    const struct pixel_store store = tkr__pixel_store_begin(FROM_GL);
    tkr__gl_bind_framebuffer(GL_READ_FRAMEBUFFER, tkr__screen_resolve());
    glReadPixels(0, 0, tkr__screen.width, tkr__screen.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    tkr__pixel_store_end(&store);
    tkr__framebuffers_restore(bound);
}
