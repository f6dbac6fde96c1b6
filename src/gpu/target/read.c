// Reading pixels back from GL: from a texture, the target that is begun, or the screen.
#include "asset/image.h"
#include "base/message.h"
#include "gpu/device/gl_state.h"
#include "gpu/device/screen.h"
#include "gpu/target/framebuffer.h"

// Reads the bound framebuffer's read buffer, bottom row first, in the one form that every driver
// offers for its family: four bytes, floats or integers a pixel; or one float of depth. `area` is
// x, y, width and height as glReadPixels takes them.
static void read_area(const GLint area[4], enum format_family family, void *pixels) {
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
static void widen_bytes(float *numbers, size_t count) {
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

// ---- A texture

static bool can_read(const struct texture *texture, bool as_integers) {
    const struct format *format = texture->format;
    if (!REQUIRE(tkr__format_is_integer(format) == as_integers, "the texture is %s; use %s",
                 format->name, as_integers ? "tkr_texture_read_floats" : "tkr_texture_read_ints"))
        return false;
    if (texture->is_drawn_into)
        return REJECT(TKR_CODE_WRONG_STATE,
                      "the texture is being drawn into; read it after tkr_target_end");
    if (!tkr__format_can_draw(format) || (format->family == FAMILY_DEPTH && tkr__device.is_es))
        return REJECT(TKR_CODE_UNSUPPORTED,
                      "this driver cannot read %s back; draw it into a colour target and read that",
                      format->name);
    return true;
}

// Each pixel of `rgba` is four floats or four integers, which are of one size.
static void read_layers(const struct texture *texture, const tkr_texture_region *region,
                        void *rgba) {
    const enum format_family family = texture->format->family;
    const GLint area[] = {region->x, region->y, region->width, region->height};
    const size_t count = (size_t)region->width * (size_t)region->height;
    const struct framebuffers bound = tkr__framebuffers_save();
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    tkr__gl_bind_framebuffer(GL_FRAMEBUFFER, framebuffer);
    if (family == FAMILY_DEPTH) {
        glDrawBuffers(1, (const GLenum[]){GL_NONE});
        glReadBuffer(GL_NONE);
    }

    for (int i = 0; i < region->layers; i++) {
        float *layer = (float *)rgba + (size_t)i * count * 4;
        tkr__texture_attach(texture, 0, region->layer + i, 0);
        read_area(area, family, layer);
        if (family == FAMILY_BYTE)
            widen_bytes(layer, count * 4);
        if (family == FAMILY_DEPTH)
            widen_depths(layer, count);
    }
    tkr__framebuffers_restore(bound);
    glDeleteFramebuffers(1, &framebuffer);
}

static bool read_texture(tkr_texture handle, const tkr_texture_region *region, void *rgba,
                         bool as_integers) {
    const struct texture *texture = tkr__texture_resolve(handle);
    tkr_texture_region checked;
    if (!texture || texture->resource.failed || !REQUIRE(rgba, "the array to fill is NULL") ||
        !tkr__region_check(&checked, region, texture) || !can_read(texture, as_integers))
        return false;
    read_layers(texture, &checked, rgba);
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

// ---- A framebuffer

// What a read is given: the caller's array of bytes or of floats.
struct read_request {
    GLint area[4]; // as glReadPixels takes it
    uint8_t *bytes;
    float *floats;
};

// ES reads a float buffer only as floats, and any other only as bytes.
static bool read_bound(const struct read_request *request, bool holds_floats) {
    const size_t row = (size_t)request->area[2] * 4;
    const size_t height = (size_t)request->area[3];
    if (request->floats) {
        read_area(request->area, holds_floats ? FAMILY_FLOAT : FAMILY_BYTE, request->floats);
        if (!holds_floats)
            widen_bytes(request->floats, row * height);
        tkr__flip_rows(request->floats, row * sizeof(float), height);
        return true;
    }
    if (holds_floats) {
        float *floats = tkr__allocate(row * height, sizeof *floats);
        if (!floats)
            return false;
        read_area(request->area, FAMILY_FLOAT, floats);
        for (size_t i = 0; i < row * height; i++)
            request->bytes[i] = tkr__narrow_to_byte(floats[i]);
        tkr__free(floats);
    } else {
        read_area(request->area, FAMILY_BYTE, request->bytes);
    }
    tkr__flip_rows(request->bytes, row, height);
    return true;
}

static bool read_target(const struct read_request *request, struct target *target, int layer) {
    if (target->color_count == 0 || tkr__format_is_integer(target->formats[0]))
        return REJECT(TKR_CODE_WRONG_STATE,
                      "the target that is begun holds %s; end it, and read its texture with "
                      "tkr_texture_read_%s",
                      target->formats[0]->name, target->color_count ? "ints" : "floats");
    tkr__target_publish_layer(target, layer);
    tkr__gl_bind_framebuffer(GL_READ_FRAMEBUFFER, target->layers[layer].resolved);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    const enum format_family family = target->formats[0]->family;
    return read_bound(request, family == FAMILY_HALF || family == FAMILY_FLOAT);
}

// ---- The screen, which may be a framebuffer of the application's

static GLint ask_attachment(GLenum attachment, GLenum question) {
    GLint answer = 0;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, question, &answer);
    return answer;
}

// ES resolves samples only into the very same format. It has none but in renderbuffers.
static GLenum format_of(GLenum attachment, bool holds_floats) {
    if (ask_attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_RENDERBUFFER)
        return holds_floats ? GL_RGBA32F : GL_RGBA8;
    GLint format = 0;
    glBindRenderbuffer(GL_RENDERBUFFER,
                       (GLuint)ask_attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_INTERNAL_FORMAT, &format);
    return (GLenum)format;
}

static bool read_through_copy(const struct read_request *request, GLenum attachment,
                              bool holds_floats) {
    const GLint *area = request->area;
    const GLint right = area[0] + area[2];
    const GLint top = area[1] + area[3];
    const GLuint previous = (GLuint)tkr__gl_integer(GL_RENDERBUFFER_BINDING);
    const GLenum format = format_of(attachment, holds_floats);
    GLuint renderbuffer = 0;
    GLuint framebuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, right, top);
    glBindRenderbuffer(GL_RENDERBUFFER, previous);
    glGenFramebuffers(1, &framebuffer);
    tkr__gl_bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              renderbuffer);

    const struct write_masks masks = tkr__writes_begin(NULL);
    glBlitFramebuffer(area[0], area[1], right, top, area[0], area[1], right, top,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    tkr__writes_end(&masks);
    tkr__gl_bind_framebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    const bool was_read = read_bound(request, holds_floats);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &renderbuffer);
    return was_read;
}

static bool read_screen(const struct read_request *request) {
    const GLuint framebuffer = tkr__screen_resolve();
    tkr__gl_bind_framebuffer(GL_FRAMEBUFFER, framebuffer);
    const GLenum was_selected = (GLenum)tkr__gl_integer(GL_READ_BUFFER);
    const GLenum drawn = (GLenum)tkr__gl_integer(GL_DRAW_BUFFER0);
    if (drawn == GL_NONE)
        return REJECT(TKR_CODE_WRONG_STATE,
                      "the screen has no colour buffer; bind a framebuffer that has one before "
                      "tkr_open or tkr_frame");

    glReadBuffer(drawn);
    const bool holds_floats =
        framebuffer && ask_attachment(drawn, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    // A window resolves its own samples when it is read.
    const bool was_read = framebuffer && tkr__gl_integer(GL_SAMPLE_BUFFERS)
                              ? read_through_copy(request, drawn, holds_floats)
                              : read_bound(request, holds_floats);
    tkr__gl_bind_framebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadBuffer(was_selected);
    return was_read;
}

// ---- Public calls

static bool read_rect(tkr_rect rect, struct read_request request) {
    tkr__notice_attached_screen();
    const struct destination from = tkr__destination_peek();
    const int width = from.target ? from.target->extent.width : tkr__screen.width;
    const int height = from.target ? from.target->extent.height : tkr__screen.height;
    const bool is_inside = rect.x >= 0 && rect.width >= 0 && rect.width <= width - rect.x &&
                           rect.y >= 0 && rect.height >= 0 && rect.height <= height - rect.y;
    if (from.is_void || !REQUIRE(request.bytes || request.floats, "the array to fill is NULL") ||
        !REQUIRE(is_inside, "%d by %d pixels at (%d, %d) stick out of the %s, which is %d by %d",
                 rect.width, rect.height, rect.x, rect.y, from.target ? "target" : "screen", width,
                 height))
        return false;
    if (rect.width == 0 || rect.height == 0)
        return true;

    request.area[0] = rect.x;
    request.area[1] = height - rect.y - rect.height;
    request.area[2] = rect.width;
    request.area[3] = rect.height;
    const struct framebuffers bound = tkr__framebuffers_save();
    const bool was_read =
        from.target ? read_target(&request, from.target, from.layer) : read_screen(&request);
    tkr__framebuffers_restore(bound);
    return was_read;
}

bool tkr_read_pixels_(tkr_site site, int x, int y, int width, int height, uint8_t *rgba) {
    return ENTER(site) &&
           read_rect((tkr_rect){x, y, width, height}, (struct read_request){.bytes = rgba});
}

bool tkr_read_floats_(tkr_site site, int x, int y, int width, int height, float *rgba) {
    return ENTER(site) &&
           read_rect((tkr_rect){x, y, width, height}, (struct read_request){.floats = rgba});
}
