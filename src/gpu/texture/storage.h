// A texture's format, GL object and options. Nothing here leaves a binding changed.
#ifndef TUKOR_GPU_TEXTURE_STORAGE_H
#define TUKOR_GPU_TEXTURE_STORAGE_H

#include "gpu/device/device.h"
#include "gpu/texture/texture.h"

#include <math.h>

// ---- Pixel formats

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

// The nearest byte to a number that is cut off at 0 and 1.
static inline uint8_t tkr__narrow_to_byte(float number) {
    return (uint8_t)lroundf(fminf(fmaxf(number, 0), 1) * UINT8_MAX);
}

// ---- Storage

struct texture_size {
    int width, height, layers;
};

// A texture that is `failed` until it gets storage. It has one reference and no handle.
struct texture *tkr__texture_create(tkr_texture_kind kind);

// Gives that reference to a new handle. NULL gives the handle of a failed constructor.
static inline tkr_texture tkr__texture_publish(struct texture *texture) {
    return (tkr_texture){tkr__publish(texture ? &texture->resource : NULL)};
}

// Checks a size that a caller gave, and fills in the layers of a 2D or cube texture. `what` names
// the thing in messages.
bool tkr__texture_size_check(struct texture_size *extent, tkr_texture_kind kind, const char *what);

// The same for a region, which it copies with its zero sizes filled in. NULL means all the texture.
bool tkr__region_check(tkr_texture_region *checked, const tkr_texture_region *region,
                       const struct texture *texture);

// Replaces the storage under the same GL name; its pixels are undefined. If the driver has no
// room, that is reported and the texture is `failed`.
bool tkr__texture_allocate(struct texture *texture, const struct format *format,
                           struct texture_size extent);

// Drops the storage, and makes the texture `failed`.
void tkr__texture_discard(struct texture *texture);

// False if memory ran out. NULL pixels write zeros.
bool tkr__texture_write(struct texture *texture, const tkr_texture_region *region,
                        const void *pixels);

// Attaches one layer to the framebuffer that is bound. `index` numbers the colours.
void tkr__texture_attach(const struct texture *texture, int index, int layer, int level);

// Binds the texture on the active unit. The first returns what the second must put back.
GLuint tkr__texture_edit_begin(const struct texture *texture);
void tkr__texture_edit_end(const struct texture *texture, GLuint previous);

GLenum tkr__texture_gl_target(const struct texture *texture);

// ---- Options: wrapping, filtering and mipmaps

// Reports a number that is none of its enumerators.
bool tkr__options_are_known(const tkr_texture_options *options);

// Reports what no driver can do with the format, and warns of what only this one cannot.
bool tkr__options_suit(const tkr_texture_options *options, const struct format *format);

// Works out `texture->options` from `texture->wanted`, and gives them to GL.
void tkr__texture_apply_options(struct texture *texture);

// Makes the mipmaps if they are due. The texture must be bound on the active unit.
void tkr__texture_refresh_mipmaps(struct texture *texture);

// The sampler object that compares against a depth texture. The texture itself never compares, so
// one draw can read it through a shadow sampler and a plain one.
GLuint tkr__texture_comparer(struct texture *texture);

#endif
