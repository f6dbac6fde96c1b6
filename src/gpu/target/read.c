// Reading back the screen, or the target that is begun.
#include "gpu/texture/read.h"

#include "base/memory.h"
#include "base/message.h"
#include "gpu/device/screen.h"
#include "gpu/target/pass.h"
#include "gpu/texture/gl_state.h"

// What a read is given: the caller's array of bytes or of floats.
struct request {
    GLint area[4]; // as glReadPixels takes it
    uint8_t *bytes;
    float *floats;
};

static void flip_rows(void *pixels, size_t row_size, size_t height) {
    for (size_t row = 0; row < height / 2; row++) {
        uint8_t *upper = (uint8_t *)pixels + row * row_size;
        uint8_t *lower = (uint8_t *)pixels + (height - 1 - row) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            const uint8_t swapped = upper[i];
            upper[i] = lower[i];
            lower[i] = swapped;
        }
    }
}

// ES reads a float buffer only as floats, and any other only as bytes.
static bool read_bound(const struct request *request, bool holds_floats) {
    const size_t row = (size_t)request->area[2] * 4;
    const size_t height = (size_t)request->area[3];
    if (request->floats) {
        tkr__read_area(request->area, holds_floats ? FAMILY_FLOAT : FAMILY_BYTE, request->floats);
        if (!holds_floats)
            tkr__widen_bytes(request->floats, row * height);
        flip_rows(request->floats, row * sizeof(float), height);
        return true;
    }
    if (holds_floats) {
        float *floats = tkr__allocate(row * height, sizeof *floats);
        if (!floats)
            return false;
        tkr__read_area(request->area, FAMILY_FLOAT, floats);
        for (size_t i = 0; i < row * height; i++)
            request->bytes[i] = tkr__narrow_to_byte(floats[i]);
        tkr__free(floats);
    } else {
        tkr__read_area(request->area, FAMILY_BYTE, request->bytes);
    }
    flip_rows(request->bytes, row, height);
    return true;
}

static bool read_target(const struct request *request, struct target *target, int layer) {
    if (target->color_count == 0 || tkr__format_is_integer(target->formats[0])) {
        tkr__error(TKR_CODE_WRONG_STATE,
                   "%s: the target that is begun holds %s; end it, and read its texture with "
                   "tkr_texture_read_%s",
                   tkr__call_name(), target->formats[0]->name,
                   target->color_count ? "ints" : "floats");
        return false;
    }
    tkr__target_publish_layer(target, layer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->layers[layer].resolved);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    return read_bound(request, tkr__format_is_float(target->formats[0]));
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

static bool read_through_copy(const struct request *request, GLenum attachment, bool holds_floats) {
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
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              renderbuffer);

    const struct write_masks masks = tkr__writes_begin(NULL);
    glBlitFramebuffer(area[0], area[1], right, top, area[0], area[1], right, top,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    tkr__writes_end(&masks);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    const bool was_read = read_bound(request, holds_floats);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &renderbuffer);
    return was_read;
}

static bool read_screen(const struct request *request) {
    const GLuint framebuffer = tkr__screen_resolve();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const GLenum was_selected = (GLenum)tkr__gl_integer(GL_READ_BUFFER);
    const GLenum drawn = (GLenum)tkr__gl_integer(GL_DRAW_BUFFER0);
    if (drawn == GL_NONE) {
        tkr__error(TKR_CODE_WRONG_STATE,
                   "%s: the screen has no colour buffer; bind a framebuffer that has one before "
                   "tkr_open or tkr_frame",
                   tkr__call_name());
        return false;
    }

    glReadBuffer(drawn);
    const bool holds_floats =
        framebuffer && ask_attachment(drawn, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    // A window resolves its own samples when it is read.
    const bool was_read = framebuffer && tkr__gl_integer(GL_SAMPLE_BUFFERS)
                              ? read_through_copy(request, drawn, holds_floats)
                              : read_bound(request, holds_floats);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadBuffer(was_selected);
    return was_read;
}

// ---- Public calls

static bool read_rect(tkr_rect rect, struct request request) {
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
           read_rect((tkr_rect){x, y, width, height}, (struct request){.bytes = rgba});
}

bool tkr_read_floats_(tkr_site site, int x, int y, int width, int height, float *rgba) {
    return ENTER(site) &&
           read_rect((tkr_rect){x, y, width, height}, (struct request){.floats = rgba});
}
