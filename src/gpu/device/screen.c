#include "gpu/device/screen.h"

#include "base/array.h"
#include "base/message.h"

struct screen tkr__screen;

struct offscreen {
    GLuint framebuffer;
    GLuint color;
    GLuint depth_stencil;
};

static struct offscreen drawn;
static struct offscreen resolved; // only when `drawn` is multisampled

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
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffer);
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
    if (width <= limit && height <= limit)
        return true;
    tkr__error(TKR_CODE_LIMIT,
               "%s: a screen of %d by %d is too large; this driver allows %d a side",
               tkr__call_name(), width, height, limit);
    return false;
}

bool tkr__screen_use_offscreen(int width, int height, int samples) {
    if (!tkr__screen_size_fits(width, height))
        return false;
    if (samples > tkr__device.max_samples)
        samples = tkr__device.max_samples;

    const tkr_size size = {width, height};
    const bool is_multisampled = samples > 1;
    struct offscreen new_drawn = {0};
    struct offscreen new_resolved = {0};
    const bool is_complete =
        create_offscreen(&new_drawn, size, is_multisampled ? samples : 0, true) &&
        (!is_multisampled || create_offscreen(&new_resolved, size, 0, false));
    if (is_complete) {
        tkr__screen_close();
        drawn = new_drawn;
        resolved = new_resolved;
        tkr__screen = (struct screen){drawn.framebuffer, width, height};
    } else {
        delete_offscreen(&new_drawn);
        delete_offscreen(&new_resolved);
        tkr__error(TKR_CODE_LIMIT,
                   "%s: the driver has no room for a screen of %d by %d; ask for a smaller one",
                   tkr__call_name(), width, height);
    }
    tkr__screen_bind();
    return is_complete;
}

static int at_least_one(int number) {
    return number > 1 ? number : 1;
}

void tkr__screen_use_bound(void) {
    GLint viewport[4] = {0};
    glGetIntegerv(GL_VIEWPORT, viewport);
    tkr__screen = (struct screen){
        .framebuffer = (GLuint)tkr__gl_integer(GL_DRAW_FRAMEBUFFER_BINDING),
        .width = at_least_one(viewport[0] + viewport[2]),
        .height = at_least_one(viewport[1] + viewport[3]),
        .is_attached = true,
    };
}

void tkr__screen_close(void) {
    delete_offscreen(&drawn);
    delete_offscreen(&resolved);
    tkr__screen = (struct screen){0};
}

void tkr__screen_bind(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, tkr__screen.framebuffer);
    glViewport(0, 0, tkr__screen.width, tkr__screen.height);
}

// Turns a capability off, and says whether `resume` must turn it on again.
static bool suspend(GLenum capability) {
    const bool was_enabled = glIsEnabled(capability);
    glDisable(capability);
    return was_enabled;
}

static void resume(GLenum capability, bool was_enabled) {
    if (was_enabled)
        glEnable(capability);
}

void tkr__screen_clear(const float color[4]) {
    GLboolean color_mask[4] = {0};
    GLboolean depth_mask = GL_TRUE;
    glGetBooleanv(GL_COLOR_WRITEMASK, color_mask);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &depth_mask);
    const GLuint stencil_mask = (GLuint)tkr__gl_integer(GL_STENCIL_WRITEMASK);
    const bool had_scissor = suspend(GL_SCISSOR_TEST);
    const bool had_discard = suspend(GL_RASTERIZER_DISCARD);
    const GLuint was_drawn = (GLuint)tkr__gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, tkr__screen.framebuffer);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMaskSeparate(GL_FRONT, ~0U); // a clear obeys the front mask alone
    glClearBufferfv(GL_COLOR, 0, color);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, was_drawn);
    glColorMask(color_mask[0], color_mask[1], color_mask[2], color_mask[3]);
    glDepthMask(depth_mask);
    glStencilMaskSeparate(GL_FRONT, stencil_mask);
    resume(GL_SCISSOR_TEST, had_scissor);
    resume(GL_RASTERIZER_DISCARD, had_discard);
}

GLuint tkr__screen_resolve(void) {
    if (!resolved.framebuffer)
        return tkr__screen.framebuffer;
    const GLuint was_read = (GLuint)tkr__gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    const GLuint was_drawn = (GLuint)tkr__gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    const bool had_scissor = suspend(GL_SCISSOR_TEST);
    const bool had_discard = suspend(GL_RASTERIZER_DISCARD);

    const int width = tkr__screen.width;
    const int height = tkr__screen.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved.framebuffer);
    const GLenum was_selected = (GLenum)tkr__gl_integer(GL_READ_BUFFER);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);

    glReadBuffer(was_selected);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, was_read);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, was_drawn);
    resume(GL_SCISSOR_TEST, had_scissor);
    resume(GL_RASTERIZER_DISCARD, had_discard);
    return resolved.framebuffer;
}

void tkr__screen_read(uint8_t *rgba) {
    static const GLenum settings[] = {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                      GL_PACK_SKIP_PIXELS};
    GLint saved[COUNT_OF(settings)];
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        saved[i] = tkr__gl_integer(settings[i]);
        glPixelStorei(settings[i], settings[i] == GL_PACK_ALIGNMENT ? 4 : 0);
    }
    const GLuint was_read = (GLuint)tkr__gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    const GLuint was_packed = (GLuint)tkr__gl_integer(GL_PIXEL_PACK_BUFFER_BINDING);

    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, tkr__screen_resolve());
    glReadPixels(0, 0, tkr__screen.width, tkr__screen.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);

    glBindFramebuffer(GL_READ_FRAMEBUFFER, was_read);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, was_packed);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        glPixelStorei(settings[i], saved[i]);
}
