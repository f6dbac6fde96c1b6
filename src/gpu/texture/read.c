#include "gpu/texture/read.h"

#include "base/message.h"
#include "gpu/texture/gl_state.h"
#include "gpu/texture/storage.h"

#include <math.h>

void tkr__read_area(const GLint area[4], enum family family, void *pixels) {
    static const struct {
        GLenum layout;
        GLenum type;
    } forms[] = {
        [FAMILY_BYTE] = {GL_RGBA, GL_UNSIGNED_BYTE},
        [FAMILY_HALF] = {GL_RGBA, GL_FLOAT},
        [FAMILY_FLOAT] = {GL_RGBA, GL_FLOAT},
        [FAMILY_INT] = {GL_RGBA_INTEGER, GL_INT},
        [FAMILY_UINT] = {GL_RGBA_INTEGER, GL_UNSIGNED_INT},
        [FAMILY_DEPTH] = {GL_DEPTH_COMPONENT, GL_FLOAT},
    };
    const struct pixel_store store = tkr__pixel_store_begin(FROM_GL);
    const bool had_srgb = tkr__gl_switch_srgb(false);
    glReadPixels(area[0], area[1], area[2], area[3], forms[family].layout, forms[family].type,
                 pixels);
    tkr__gl_switch_srgb(had_srgb);
    tkr__pixel_store_end(&store);
}

// These two work from the end, so that nothing is overwritten before it is read.
void tkr__widen_bytes(float *numbers, size_t count) {
    const uint8_t *bytes = (const uint8_t *)numbers;
    for (size_t i = count; i-- > 0;)
        numbers[i] = (float)bytes[i] / UINT8_MAX;
}

static void widen_depths(float *rgba, size_t count) {
    for (size_t i = count; i-- > 0;) {
        rgba[4 * i] = rgba[i];
        rgba[4 * i + 1] = 0;
        rgba[4 * i + 2] = 0;
        rgba[4 * i + 3] = 1;
    }
}

uint8_t tkr__narrow_to_byte(float number) {
    return (uint8_t)lroundf(fminf(fmaxf(number, 0), 1) * UINT8_MAX);
}

static bool can_read(const struct texture *texture, bool as_integers) {
    const struct format *format = texture->format;
    if (!REQUIRE(tkr__format_is_integer(format) == as_integers, "the texture is %s; use %s",
                 format->name, as_integers ? "tkr_texture_read_floats" : "tkr_texture_read_ints"))
        return false;
    if (texture->is_drawn_into) {
        tkr__error(TKR_CODE_WRONG_STATE,
                   "%s: the texture is being drawn into; read it after tkr_target_end",
                   tkr__call_name());
        return false;
    }
    if (!tkr__format_can_draw(format) || (format->family == FAMILY_DEPTH && tkr__device.is_es)) {
        tkr__error(
            TKR_CODE_UNSUPPORTED,
            "%s: this driver cannot read %s back; draw it into a colour target and read that",
            tkr__call_name(), format->name);
        return false;
    }
    return true;
}

// Each pixel of `rgba` is four floats or four integers, which are of one size.
static void read_layers(const struct texture *texture, const tkr_texture_region *region,
                        void *rgba) {
    const enum family family = texture->format->family;
    const GLint area[] = {region->x, region->y, region->width, region->height};
    const size_t count = (size_t)region->width * (size_t)region->height;
    const struct framebuffers bound = tkr__framebuffers_save();
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (family == FAMILY_DEPTH) {
        glDrawBuffers(1, (const GLenum[]){GL_NONE});
        glReadBuffer(GL_NONE);
    }

    for (int i = 0; i < region->layers; i++) {
        float *layer = (float *)rgba + (size_t)i * count * 4;
        tkr__texture_attach(texture, 0, region->layer + i);
        tkr__read_area(area, family, layer);
        if (family == FAMILY_BYTE)
            tkr__widen_bytes(layer, count * 4);
        if (family == FAMILY_DEPTH)
            widen_depths(layer, count);
    }
    tkr__framebuffers_restore(bound);
    glDeleteFramebuffers(1, &framebuffer);
}

static bool read_texture(tkr_texture handle, const tkr_texture_region *region, void *rgba,
                         bool as_integers) {
    const struct texture *texture = tkr__texture_resolve(handle);
    tkr_texture_region settled;
    if (!texture || texture->resource.failed || !REQUIRE(rgba, "the array to fill is NULL") ||
        !tkr__region_settle(&settled, region, texture) || !can_read(texture, as_integers))
        return false;
    read_layers(texture, &settled, rgba);
    return true;
}

bool tkr_texture_read_floats_(tkr_site site, tkr_texture texture, const tkr_texture_region *region,
                              float *rgba) {
    return ENTER(site) && read_texture(texture, region, rgba, false);
}

bool tkr_texture_read_ints_(tkr_site site, tkr_texture texture, const tkr_texture_region *region,
                            int32_t *rgba) {
    return ENTER(site) && read_texture(texture, region, rgba, true);
}
