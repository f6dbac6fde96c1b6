// A texture, as the rest of the library sees it.
#ifndef TUKOR_GPU_TEXTURE_H
#define TUKOR_GPU_TEXTURE_H

#include "base/resource.h"
#include "gpu/watch.h"
#include "uniform/type.h"

#include <tukor/texture.h>

enum {
    CUBE_FACES = 6
};

struct format;
struct picture;

struct texture_file {
    char *path;              // where it was found, or else as it was asked for
    struct picture *picture; // its decoded pixels, kept for the next load of it; may be NULL
};

struct texture {
    struct resource resource; // while it is `failed` there is no GL texture, and the size is zero
    uint32_t name;            // GL's
    uint32_t comparer; // the sampler object through which shadow samplers read it, once one has
    tkr_texture_kind kind;
    int width, height, layers;             // a cube has six layers
    const struct format *format;           // never NULL
    const struct glsl_type *sampler;       // see tkr__texture_sampler
    tkr_texture_options wanted;            // as the caller gave them
    tkr_texture_options options;           // those in force
    bool mipmaps_are_stale;                // they are made again at the next bind
    bool has_drawn_mipmaps;                // a level was drawn into, so they are never made again
    bool is_target;                        // it belongs, or belonged, to a render target
    bool is_drawn_into;                    // right now, so no shader may read it
    bool is_updated;                       // by the program, since it was made or loaded
    int file_count;                        // 0, 1 or CUBE_FACES
    struct texture_file files[CUBE_FACES]; // what it was loaded from
    struct watch watch;                    // over those files
};

// NULL, with a message, for a bad handle.
static inline struct texture *tkr__texture_resolve(tkr_texture handle) {
    struct resource *resource = tkr__resolve(handle.id, KIND_TEXTURE);
    return (struct texture *)resource;
}

// The sampler type that reads it. For depth that is the shadow type; the plain one reads it too.
static inline const struct glsl_type *tkr__texture_sampler(const struct texture *texture) {
    return texture->sampler;
}

// Whether `sampler` can read it. A failed texture fits all, since it has had its one message.
static inline bool tkr__texture_fits(const struct texture *texture,
                                     const struct glsl_type *sampler) {
    return texture->resource.failed || tkr__sampler_reads(sampler, texture->sampler);
}

// Makes `unit` active, and binds the texture there for `sampler` to read. NULL, or a texture that
// does not fit, binds a white fallback of the sampler's own kind, and a failed texture a magenta
// one. False, with a message, if the texture is being drawn into: skip the draw.
bool tkr__texture_bind(struct texture *texture, const struct glsl_type *sampler, unsigned unit);

// The same with fewer GL calls, if the unit is active already and has no sampler object.
bool tkr__texture_rebind(struct texture *texture, const struct glsl_type *sampler, unsigned unit);

// Takes the sampler objects of shadow samplers off their units, where they would surprise raw GL.
// For the end of each public call that draws; it costs nothing if there were none.
void tkr__texture_end_draws(void);

// Reads its files again, in place. That cures a failed load; a failure keeps the old picture.
bool tkr__texture_reload(struct texture *texture);

#endif
