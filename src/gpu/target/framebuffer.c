// The GL framebuffers of a target: building them, clearing them and resolving their samples.
#include "gpu/target/framebuffer.h"

#include "base/assert.h"
#include "base/message.h"
#include "gpu/device/gl_state.h"

static double round_within(float number, double least, double most) {
    return fmin(fmax(roundf(number), least), most);
}

static void clear_color(GLint index, enum format_family family, const float color[4]) {
    GLint ints[4];
    GLuint uints[4];
    for (int i = 0; i < 4; i++) {
        ints[i] = (GLint)round_within(color[i], INT32_MIN, INT32_MAX);
        uints[i] = (GLuint)round_within(color[i], 0, UINT32_MAX);
    }
    if (family == FAMILY_INT)
        glClearBufferiv(GL_COLOR, index, ints);
    else if (family == FAMILY_UINT)
        glClearBufferuiv(GL_COLOR, index, uints);
    else
        glClearBufferfv(GL_COLOR, index, color);
}

void tkr__clear_bound(const struct target *target, const GLint *area, const float *color) {
    const struct write_masks masks = tkr__writes_begin(area);
    const int color_count = target ? target->color_count : 1;
    for (int i = 0; color && i < color_count; i++)
        clear_color(i, target ? target->formats[i]->family : FAMILY_BYTE, color);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    tkr__writes_end(&masks);
}

// Sends each fragment output to its attachment; or only output `only`, unless that is negative.
static void select_colors(const struct target *target, int only) {
    GLenum buffers[TKR_MAX_TARGET_COLORS] = {GL_NONE};
    for (int i = 0; i < target->color_count; i++)
        buffers[i] = only < 0 || only == i ? GL_COLOR_ATTACHMENT0 + (GLenum)i : GL_NONE;
    glDrawBuffers(target->color_count ? target->color_count : 1, buffers);
    glReadBuffer(target->color_count ? GL_COLOR_ATTACHMENT0 + (GLenum)(only < 0 ? 0 : only)
                                     : GL_NONE);
}

static void bind_new_or_old(GLuint *framebuffer) {
    if (!*framebuffer)
        glGenFramebuffers(1, framebuffer);
    tkr__gl_bind_framebuffer(GL_FRAMEBUFFER, *framebuffer);
}

static bool finish_framebuffer(const struct target *target) {
    select_colors(target, -1);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return REJECT(TKR_CODE_UNSUPPORTED,
                      "this driver cannot draw into a target of %d by %d with these formats and "
                      "samples; try a smaller or plainer one",
                      target->extent.width, target->extent.height);
    tkr__clear_bound(target, NULL, target->clear_color);
    return true;
}

static bool attach_samples(struct target *target, struct layer *layer) {
    const struct texture_size extent = target->extent;
    const GLuint previous = (GLuint)tkr__gl_integer(GL_RENDERBUFFER_BINDING);
    if (!layer->renderbuffers[0])
        glGenRenderbuffers(target->attachment_count, layer->renderbuffers);
    uint64_t pixel_size = 0;
    for (int i = 0; i < target->attachment_count; i++) {
        const struct format *format = target->formats[i];
        glBindRenderbuffer(GL_RENDERBUFFER, layer->renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->samples, format->internal,
                                         extent.width, extent.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, tkr__format_attachment(format, i),
                                  GL_RENDERBUFFER, layer->renderbuffers[i]);
        pixel_size += (uint64_t)target->samples * format->size;
    }
    glBindRenderbuffer(GL_RENDERBUFFER, previous);
    if (tkr__gl_ran_out(pixel_size * (uint64_t)extent.width * (uint64_t)extent.height))
        return REJECT(TKR_CODE_LIMIT, "there is no room for %d samples at %d by %d; ask for fewer",
                      target->samples, extent.width, extent.height);
    return true;
}

static bool build_layer(struct target *target, int index) {
    struct layer *layer = &target->layers[index];
    bind_new_or_old(&layer->resolved);
    for (int i = 0; i < target->attachment_count; i++)
        tkr__texture_attach(target->textures[i], i, index, 0);
    if (!finish_framebuffer(target))
        return false;
    if (target->samples == 1) {
        layer->drawn = layer->resolved;
        return true;
    }
    bind_new_or_old(&layer->drawn);
    if (!attach_samples(target, layer) || !finish_framebuffer(target))
        return false;
    // A driver may round the number up.
    const GLint samples = tkr__gl_integer(GL_SAMPLES);
    if (samples > target->samples)
        target->samples = samples;
    return true;
}

bool tkr__target_allocate(struct target *target, struct texture_size extent) {
    target->extent = extent;
    bool is_good = true;
    for (int i = 0; i < target->attachment_count && is_good; i++)
        is_good = tkr__texture_allocate(target->textures[i], target->formats[i], extent);

    const struct framebuffers bound = tkr__framebuffers_save();
    const bool had_srgb = tkr__gl_switch_srgb(true);
    for (int i = 0; i < extent.layers && is_good; i++)
        is_good = build_layer(target, i);
    tkr__gl_switch_srgb(had_srgb);
    tkr__framebuffers_restore(bound);
    target->resource.failed = !is_good;
    return is_good;
}

void tkr__target_free_framebuffers(struct target *target) {
    for (int i = 0; target->layers && i < target->extent.layers; i++) {
        const struct layer *layer = &target->layers[i];
        if (layer->drawn != layer->resolved)
            glDeleteFramebuffers(1, &layer->drawn);
        glDeleteFramebuffers(1, &layer->resolved);
        glDeleteRenderbuffers(target->attachment_count, layer->renderbuffers);
    }
    tkr__free(target->layers);
}

bool tkr__target_build_level(struct target *target, int index, int level) {
    struct layer *layer = &target->layers[index];
    const struct framebuffers bound = tkr__framebuffers_save();
    const GLuint previous = (GLuint)tkr__gl_integer(GL_RENDERBUFFER_BINDING);
    bind_new_or_old(&layer->resolved);
    layer->drawn = layer->resolved;
    for (int i = 0; i < target->color_count; i++)
        tkr__texture_attach(target->textures[i], i, index, level);
    select_colors(target, -1);

    glGenRenderbuffers(1, layer->renderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, layer->renderbuffers[0]);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, target->extent.width,
                          target->extent.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                              layer->renderbuffers[0]);
    glBindRenderbuffer(GL_RENDERBUFFER, previous);

    const bool is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (is_complete)
        tkr__clear_bound(target, NULL, NULL);
    tkr__framebuffers_restore(bound);
    return is_complete ||
           REJECT(TKR_CODE_UNSUPPORTED, "this driver cannot draw into mipmap level %d", level);
}

// A blit copies one colour at a time, from the read buffer to every draw buffer.
static void select_in_both(const struct target *target, const struct layer *layer, int only) {
    tkr__gl_bind_framebuffer(GL_FRAMEBUFFER, layer->drawn);
    select_colors(target, only);
    tkr__gl_bind_framebuffer(GL_FRAMEBUFFER, layer->resolved);
    select_colors(target, only);
    tkr__gl_bind_framebuffer(GL_READ_FRAMEBUFFER, layer->drawn);
}

static void resolve_samples(const struct target *target, const struct layer *layer) {
    const int width = target->extent.width;
    const int height = target->extent.height;
    const struct framebuffers bound = tkr__framebuffers_save();
    const struct write_masks masks = tkr__writes_begin(NULL);
    const bool had_srgb = tkr__gl_switch_srgb(true);
    for (int i = 0; i < target->color_count; i++) {
        select_in_both(target, layer, i);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    select_in_both(target, layer, -1);
    if (target->attachment_count > target->color_count)
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT,
                          GL_NEAREST);
    tkr__gl_switch_srgb(had_srgb);
    tkr__writes_end(&masks);
    tkr__framebuffers_restore(bound);
}

void tkr__target_publish_layer(struct target *target, int layer) {
    ASSERT(layer >= 0 && layer < target->extent.layers);
    if (target->samples > 1)
        resolve_samples(target, &target->layers[layer]);
    for (int i = 0; i < target->color_count; i++)
        target->textures[i]->mipmaps_are_stale = true;
}
