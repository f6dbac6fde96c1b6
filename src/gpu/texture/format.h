// One table describes every pixel format.
#ifndef TUKOR_GPU_TEXTURE_FORMAT_H
#define TUKOR_GPU_TEXTURE_FORMAT_H

#include "gpu/device/device.h"

#include <math.h>
#include <tukor/texture.h>

enum format_family {
    FAMILY_BYTE, // read as 0 to 1
    FAMILY_HALF,
    FAMILY_FLOAT,
    FAMILY_INT,
    FAMILY_UINT,
    FAMILY_DEPTH,
};

struct format {
    tkr_format id;
    const char *name; // for messages
    enum format_family family;
    GLenum internal; // how GL stores it
    GLenum layout;   // the channels and the type that GL takes pixels in
    GLenum type;
    unsigned size; // of a pixel in the caller's memory
};

// NULL for TKR_FORMAT_DEFAULT, TKR_FORMAT_NONE and numbers that are no format.
const struct format *tkr__format_of(tkr_format id);

// What this driver can do with it.
bool tkr__format_can_draw(const struct format *format);
bool tkr__format_can_filter(const struct format *format);
bool tkr__format_can_mipmap(const struct format *format);

// The framebuffer attachment point for it. `index` numbers the colours.
GLenum tkr__format_attachment(const struct format *format, int index);

static inline bool tkr__format_is_integer(const struct format *format) {
    return format->family == FAMILY_INT || format->family == FAMILY_UINT;
}

static inline bool tkr__format_is_float(const struct format *format) {
    return format->family == FAMILY_HALF || format->family == FAMILY_FLOAT;
}

// The nearest byte to a number that is cut off at 0 and 1.
static inline uint8_t tkr__narrow_to_byte(float number) {
    return (uint8_t)lroundf(fminf(fmaxf(number, 0), 1) * UINT8_MAX);
}

#endif
