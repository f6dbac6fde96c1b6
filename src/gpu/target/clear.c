// Clearing the screen, a target or a viewport.
#include "base/message.h"
#include "gpu/target/pass.h"
#include "gpu/texture/gl_state.h"

#include <math.h>

static double round_within(float number, double least, double most) {
    return fmin(fmax(roundf(number), least), most);
}

static void clear_color(GLint index, enum family family, const float color[4]) {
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

static void clear_viewport(const float *color) {
    const struct destination destination = tkr__destination_bind();
    tkr__clear_bound(destination.target, destination.viewport, color);
}

void tkr_clear_(tkr_site site, vec4s color) {
    if (ENTER(site) && REQUIRE(glms_vec4_isvalid(color), "the colour holds NaN or infinity"))
        clear_viewport(color.raw);
}

void tkr_clear_depth_(tkr_site site) {
    if (ENTER(site))
        clear_viewport(NULL);
}
