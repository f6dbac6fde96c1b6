// Putting textures on units for a draw.
#include "base/message.h"
#include "gpu/texture/fallback.h"
#include "gpu/texture/options.h"
#include "gpu/texture/storage.h"

// No unit from this one up has a sampler object of ours.
static unsigned comparing_units;

// ES always filters across the edges of a cube's faces; the desktop must be asked to.
static void join_cube_faces(void) {
#ifdef GL_TEXTURE_CUBE_MAP_SEAMLESS
    if (!tkr__device.is_es)
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
#endif
}

static void bind_own(struct texture *texture, const struct glsl_type *sampler, unsigned unit) {
    glBindTexture(tkr__texture_gl_target(texture), texture->name);
    glBindSampler(unit, sampler->is_shadow ? tkr__texture_comparer(texture) : 0);
    if (sampler->is_shadow && unit >= comparing_units)
        comparing_units = unit + 1;
    if (texture->kind == TKR_TEXTURE_CUBE)
        join_cube_faces();
    tkr__texture_refresh_mipmaps(texture);
}

bool tkr__texture_bind(struct texture *texture, const struct glsl_type *sampler, unsigned unit) {
    const bool has_failed = texture && texture->resource.failed;
    const bool fits = texture && !has_failed && tkr__texture_fits(texture, sampler);
    const bool is_loop = fits && texture->is_drawn_into;
    glActiveTexture(GL_TEXTURE0 + unit);
    if (fits && !is_loop) {
        bind_own(texture, sampler, unit);
        return true;
    }
    glBindSampler(unit, 0);
    tkr__fallback_bind(sampler, has_failed);
    if (is_loop)
        tkr__error(TKR_CODE_FEEDBACK_LOOP,
                   "%s: a %s reads a texture of the target that is being drawn into, so that draw "
                   "is left out; draw it after tkr_target_end, or take turns between two targets",
                   tkr__call_name(), sampler->name);
    return !is_loop;
}

void tkr__texture_end_draws(void) {
    while (comparing_units > 0)
        glBindSampler(--comparing_units, 0);
}

uint32_t tkr_texture_get_gl_name_(tkr_site site, tkr_texture handle) {
    struct texture *texture = ENTER_QUERY(site) ? tkr__texture_resolve(handle) : NULL;
    if (!texture)
        return 0;
    GLuint name = texture->name;
    const GLuint previous = tkr__texture_edit_begin(texture);
    if (texture->resource.failed)
        name = tkr__fallback_bind(texture->sampler, true);
    else
        tkr__texture_refresh_mipmaps(texture);
    tkr__texture_edit_end(texture, previous);
    return name;
}
