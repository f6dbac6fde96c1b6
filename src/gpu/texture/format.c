// The table of pixel formats, and what the driver can do with each.
#include "gpu/texture/format.h"

#include "base/array.h"

#define FORMAT(name, ...) \
    [TKR_FORMAT_##name] = {TKR_FORMAT_##name, "TKR_FORMAT_" #name, __VA_ARGS__}

static const struct format formats[] = {
    FORMAT(R8, FAMILY_BYTE, GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1),
    FORMAT(RG8, FAMILY_BYTE, GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2),
    FORMAT(RGB8, FAMILY_BYTE, GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 3),
    FORMAT(RGBA8, FAMILY_BYTE, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4),
    FORMAT(SRGBA8, FAMILY_BYTE, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4),
    FORMAT(R16F, FAMILY_HALF, GL_R16F, GL_RED, GL_FLOAT, 4),
    FORMAT(RG16F, FAMILY_HALF, GL_RG16F, GL_RG, GL_FLOAT, 8),
    FORMAT(RGBA16F, FAMILY_HALF, GL_RGBA16F, GL_RGBA, GL_FLOAT, 16),
    FORMAT(R32F, FAMILY_FLOAT, GL_R32F, GL_RED, GL_FLOAT, 4),
    FORMAT(RG32F, FAMILY_FLOAT, GL_RG32F, GL_RG, GL_FLOAT, 8),
    FORMAT(RGB32F, FAMILY_FLOAT, GL_RGB32F, GL_RGB, GL_FLOAT, 12),
    FORMAT(RGBA32F, FAMILY_FLOAT, GL_RGBA32F, GL_RGBA, GL_FLOAT, 16),
    FORMAT(R8UI, FAMILY_UINT, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1),
    FORMAT(RGBA8UI, FAMILY_UINT, GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 4),
    FORMAT(R16UI, FAMILY_UINT, GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, 2),
    FORMAT(R32UI, FAMILY_UINT, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4),
    FORMAT(RG32UI, FAMILY_UINT, GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8),
    FORMAT(RGBA32UI, FAMILY_UINT, GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16),
    FORMAT(R32I, FAMILY_INT, GL_R32I, GL_RED_INTEGER, GL_INT, 4),
    FORMAT(RG32I, FAMILY_INT, GL_RG32I, GL_RG_INTEGER, GL_INT, 8),
    FORMAT(RGBA32I, FAMILY_INT, GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, 16),
    FORMAT(DEPTH24, FAMILY_DEPTH, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4),
    FORMAT(DEPTH32F, FAMILY_DEPTH, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4),
    FORMAT(DEPTH24_STENCIL8, FAMILY_DEPTH, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL,
           GL_UNSIGNED_INT_24_8, 4),
};

const struct format *tkr__format_of(tkr_format id) {
    return (size_t)id < COUNT_OF(formats) && formats[id].name ? &formats[id] : NULL;
}

bool tkr__format_can_draw(const struct format *format) {
    if (format->family == FAMILY_HALF)
        return tkr__device.has_half_float_targets;
    if (format->family == FAMILY_FLOAT)
        return tkr__device.has_float_targets && format->layout != GL_RGB;
    return true;
}

bool tkr__format_can_filter(const struct format *format) {
    return format->family == FAMILY_FLOAT ? tkr__device.has_float_filtering
                                          : !tkr__format_is_integer(format);
}

// ES makes mipmaps only of what it could draw into.
bool tkr__format_can_mipmap(const struct format *format) {
    return format->family != FAMILY_DEPTH && tkr__format_can_filter(format) &&
           (!tkr__device.is_es || tkr__format_can_draw(format));
}

GLenum tkr__format_attachment(const struct format *format, int index) {
    if (format->family != FAMILY_DEPTH)
        return GL_COLOR_ATTACHMENT0 + (GLenum)index;
    return format->layout == GL_DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}
