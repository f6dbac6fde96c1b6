// A texture's GL object and its pixels. Nothing here leaves a binding changed.
#ifndef TUKOR_GPU_TEXTURE_STORAGE_H
#define TUKOR_GPU_TEXTURE_STORAGE_H

#include "gpu/texture/format.h"
#include "gpu/texture/texture.h"

struct extent {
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
bool tkr__extent_settle(struct extent *extent, tkr_texture_kind kind, const char *what);

// The same for a region, whose zero sizes it fills in. NULL means all of the texture.
bool tkr__region_settle(tkr_texture_region *settled, const tkr_texture_region *region,
                        const struct texture *texture);

// Replaces the storage under the same GL name; its pixels are undefined. If the driver has no
// room, that is reported and the texture is `failed`.
bool tkr__texture_allocate(struct texture *texture, const struct format *format,
                           struct extent extent);

// Drops the storage, and makes the texture `failed`.
void tkr__texture_discard(struct texture *texture);

// False if memory ran out. NULL pixels write zeros.
bool tkr__texture_write(struct texture *texture, const tkr_texture_region *region,
                        const void *pixels);

// Attaches one layer to the framebuffer that is bound. `index` numbers the colours.
void tkr__texture_attach(const struct texture *texture, int index, int layer);

// Binds the texture on the active unit. The first returns what the second must put back.
GLuint tkr__texture_edit_begin(const struct texture *texture);
void tkr__texture_edit_end(const struct texture *texture, GLuint previous);

GLenum tkr__texture_gl_target(const struct texture *texture);

#endif
