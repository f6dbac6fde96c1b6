// Textures from memory, and their options: what was asked for, what the format allows, and what GL
// is told.
#include "gpu/texture/texture.h"

#include "base/message.h"
#include "gpu/texture/storage.h"

// ---- Options

static const GLint wrap_codes[] = {
    [TKR_WRAP_REPEAT] = GL_REPEAT,
    [TKR_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
    [TKR_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    [TKR_WRAP_BORDER] = GL_CLAMP_TO_BORDER,
};

bool tkr__options_are_known(const tkr_texture_options *options) {
    return REQUIRE((unsigned)options->wrap <= TKR_WRAP_BORDER &&
                       (unsigned)options->wrap_v <= TKR_WRAP_BORDER,
                   "the wrap is no tkr_wrap; use one such as TKR_WRAP_CLAMP") &&
           REQUIRE((unsigned)options->filter <= TKR_FILTER_NEAREST,
                   "the filter is no tkr_filter; use one such as TKR_FILTER_NEAREST") &&
           REQUIRE((unsigned)options->mipmaps <= TKR_MIPMAPS_OFF,
                   "mipmaps is no tkr_mipmaps; use TKR_MIPMAPS_ON or TKR_MIPMAPS_OFF") &&
           REQUIRE(options->alpha_cutoff >= 0 && options->alpha_cutoff <= 1,
                   "alpha_cutoff is %g; give a number from 0 to 1",
                   (double)options->alpha_cutoff) &&
           REQUIRE(options->alpha_cutoff == 0 || options->transparent,
                   "alpha_cutoff applies only to a transparent texture; set `transparent` too") &&
           REQUIRE(options->anisotropy >= 0,
                   "the anisotropy is %d; give a number such as 16, or 0 for none",
                   options->anisotropy) &&
           REQUIRE(isfinite(options->border[0] + options->border[1] + options->border[2] +
                            options->border[3]),
                   "the border colour holds NaN or infinity");
}

static bool has_border(const tkr_texture_options *options) {
    return options->wrap == TKR_WRAP_BORDER || options->wrap_v == TKR_WRAP_BORDER;
}

static void report_missing_extensions(const tkr_texture_options *options) {
    if (has_border(options) && !tkr__device.has_border_clamp)
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "%s: this driver has no border clamp (GL_EXT_texture_border_clamp), so the "
                     "edge pixels are extended; test the coordinates in the shader instead",
                     tkr__call_name());
    if (options->anisotropy > 1 && tkr__device.max_anisotropy == 0)
        tkr__note(TKR_CODE_UNSUPPORTED,
                  "%s: this driver has no anisotropic filter (GL_EXT_texture_filter_anisotropic), "
                  "so the texture does without",
                  tkr__call_name());
}

bool tkr__options_suit(const tkr_texture_options *options, const struct format *format) {
    const bool is_integer = tkr__format_is_integer(format);
    const bool wants_linear = options->filter == TKR_FILTER_LINEAR;
    const bool wants_mipmaps = options->mipmaps == TKR_MIPMAPS_ON;
    if (!REQUIRE(!wants_linear || !is_integer, "%s cannot be filtered; use a float format",
                 format->name) ||
        !REQUIRE(!wants_mipmaps || (!is_integer && format->family != FAMILY_DEPTH),
                 "%s cannot have mipmaps; use a float format", format->name))
        return false;
    if (!REQUIRE(!is_integer || !has_border(options), "%s cannot have a border; use a float format",
                 format->name))
        return false;
    report_missing_extensions(options);
    const bool lacks_linear = wants_linear && !tkr__format_can_filter(format);
    if (lacks_linear || (wants_mipmaps && !tkr__format_can_mipmap(format)))
        tkr__warning(TKR_CODE_UNSUPPORTED,
                     "%s: this driver has no %s for %s, so the texture does without; try a format "
                     "of fewer bits",
                     tkr__call_name(), lacks_linear ? "linear filter" : "mipmaps", format->name);
    return true;
}

static tkr_texture_options options_in_force(const struct texture *texture) {
    const struct format *format = texture->format;
    tkr_texture_options options = texture->wanted;
    const bool has_edges =
        texture->is_target || texture->kind == TKR_TEXTURE_CUBE || format->family == FAMILY_DEPTH;
    if (options.wrap == TKR_WRAP_DEFAULT)
        options.wrap = has_edges ? TKR_WRAP_CLAMP : TKR_WRAP_REPEAT;
    if (options.wrap_v == TKR_WRAP_DEFAULT)
        options.wrap_v = options.wrap;
    if (options.wrap == TKR_WRAP_BORDER && !tkr__device.has_border_clamp)
        options.wrap = TKR_WRAP_CLAMP;
    if (options.wrap_v == TKR_WRAP_BORDER && !tkr__device.has_border_clamp)
        options.wrap_v = TKR_WRAP_CLAMP;
    if (options.anisotropy > tkr__device.max_anisotropy)
        options.anisotropy = tkr__device.max_anisotropy;

    const bool is_linear = options.filter != TKR_FILTER_NEAREST && tkr__format_can_filter(format);
    const bool wants_mipmaps = options.mipmaps == TKR_MIPMAPS_DEFAULT
                                   ? is_linear && !texture->is_target
                                   : options.mipmaps == TKR_MIPMAPS_ON;
    options.filter = is_linear ? TKR_FILTER_LINEAR : TKR_FILTER_NEAREST;
    options.mipmaps =
        wants_mipmaps && tkr__format_can_mipmap(format) ? TKR_MIPMAPS_ON : TKR_MIPMAPS_OFF;
    if (!texture->resource.failed)
        options.srgb = format->id == TKR_FORMAT_SRGBA8;
    return options;
}

static void set_comparer_parameters(const struct texture *texture) {
    const GLuint comparer = texture->comparer;
    const GLint filter = texture->options.filter == TKR_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST;
    glSamplerParameteri(comparer, GL_TEXTURE_WRAP_S, wrap_codes[texture->options.wrap]);
    glSamplerParameteri(comparer, GL_TEXTURE_WRAP_T, wrap_codes[texture->options.wrap_v]);
    glSamplerParameteri(comparer, GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(comparer, GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(comparer, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(comparer, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    if (has_border(&texture->options))
        glSamplerParameterfv(comparer, GL_TEXTURE_BORDER_COLOR, texture->options.border);
}

GLuint tkr__texture_comparer(struct texture *texture) {
    if (!texture->comparer) {
        glGenSamplers(1, &texture->comparer);
        set_comparer_parameters(texture);
    }
    return texture->comparer;
}

static void set_parameters(const struct texture *texture) {
    const tkr_texture_options *options = &texture->options;
    // ES blends depth only while it compares.
    const bool is_linear =
        options->filter == TKR_FILTER_LINEAR && texture->format->family != FAMILY_DEPTH;
    const GLint filter = is_linear ? GL_LINEAR : GL_NEAREST;
    const GLint mipmap_filter = is_linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;

    const GLenum target = tkr__texture_gl_target(texture);
    const GLuint previous = tkr__texture_edit_begin(texture);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap_codes[options->wrap]);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap_codes[options->wrap_v]);
    glTexParameteri(target, GL_TEXTURE_WRAP_R, wrap_codes[options->wrap]);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                    options->mipmaps == TKR_MIPMAPS_ON ? mipmap_filter : filter);
    if (has_border(options))
        glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, options->border);
    if (tkr__device.max_anisotropy > 0)
        glTexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY, fmaxf((float)options->anisotropy, 1));
    tkr__texture_edit_end(texture, previous);
}

void tkr__texture_apply_options(struct texture *texture) {
    texture->options = options_in_force(texture);
    if (texture->name)
        set_parameters(texture);
    if (texture->comparer)
        set_comparer_parameters(texture);
}

void tkr__texture_refresh_mipmaps(struct texture *texture) {
    if (!texture->mipmaps_are_stale || texture->has_drawn_mipmaps ||
        texture->options.mipmaps != TKR_MIPMAPS_ON)
        return;
    glGenerateMipmap(tkr__texture_gl_target(texture));
    texture->mipmaps_are_stale = false;
}

// ---- Public calls

static const struct format *choose_format(const tkr_texture_desc *desc) {
    const bool is_rgba8 = desc->format == TKR_FORMAT_DEFAULT || desc->format == TKR_FORMAT_RGBA8;
    const tkr_format rgba8 = desc->options.srgb ? TKR_FORMAT_SRGBA8 : TKR_FORMAT_RGBA8;
    const struct format *format = tkr__format_of(is_rgba8 ? rgba8 : desc->format);
    const bool is_valid =
        REQUIRE(format, "the format is no pixel format; use one such as TKR_FORMAT_RGBA8") &&
        REQUIRE(!desc->options.flip,
                "only an image file can be flipped; give the rows in the order that you want") &&
        REQUIRE(!desc->options.srgb || format->id == TKR_FORMAT_SRGBA8,
                "%s cannot be sRGB; use TKR_FORMAT_RGBA8", format->name) &&
        REQUIRE(format->family != FAMILY_DEPTH || desc->kind != TKR_TEXTURE_3D,
                "a 3D texture cannot hold depth; use TKR_TEXTURE_ARRAY");
    return is_valid ? format : NULL;
}

static void fill(struct texture *texture, const tkr_texture_desc *desc) {
    struct texture_size extent = {desc->width, desc->height, desc->layers};
    const struct format *format = choose_format(desc);
    if (!format || !tkr__texture_size_check(&extent, desc->kind, "the texture") ||
        !tkr__options_are_known(&desc->options) || !tkr__options_suit(&desc->options, format))
        return;
    texture->wanted = desc->options;
    const tkr_texture_region all = {0, 0, 0, extent.width, extent.height, extent.layers};
    if (tkr__texture_allocate(texture, format, extent) &&
        !tkr__texture_write(texture, &all, desc->pixels))
        tkr__texture_discard(texture);
}

tkr_texture tkr_texture_new_(tkr_site site, const tkr_texture_desc *desc) {
    const tkr_texture_kind kind = desc ? desc->kind : TKR_TEXTURE_2D;
    struct texture *texture = ENTER(site) ? tkr__texture_create(kind) : NULL;
    if (texture && REQUIRE(desc, "the descriptor is NULL"))
        fill(texture, desc);
    return tkr__texture_publish(texture);
}

tkr_texture tkr_texture_from_pixels_(tkr_site site, int width, int height, const uint8_t *rgba) {
    struct texture *texture = ENTER(site) ? tkr__texture_create(TKR_TEXTURE_2D) : NULL;
    if (texture && REQUIRE(rgba, "the pixels are NULL; tkr_texture_new makes a blank texture"))
        fill(texture, &(tkr_texture_desc){.width = width, .height = height, .pixels = rgba});
    return tkr__texture_publish(texture);
}

bool tkr_texture_update_(tkr_site site, tkr_texture handle, const tkr_texture_region *region,
                         const void *pixels) {
    struct texture *texture = ENTER(site) ? tkr__texture_resolve(handle) : NULL;
    tkr_texture_region checked;
    if (!texture || texture->resource.failed || !REQUIRE(pixels, "the pixels are NULL") ||
        !tkr__region_check(&checked, region, texture))
        return false;
    texture->is_updated = true;
    return tkr__texture_write(texture, &checked, pixels);
}

// NULL, with a message, unless the texture can have the option that `change` holds.
static struct texture *resolve_for(tkr_texture handle, tkr_texture_options change) {
    struct texture *texture = tkr__texture_resolve(handle);
    const bool accepts =
        texture && tkr__options_are_known(&change) && tkr__options_suit(&change, texture->format);
    return accepts ? texture : NULL;
}

bool tkr_texture_set_wrap_(tkr_site site, tkr_texture handle, tkr_wrap wrap) {
    struct texture *texture =
        ENTER(site) ? resolve_for(handle, (tkr_texture_options){.wrap = wrap}) : NULL;
    if (!texture)
        return false;
    texture->wanted.wrap = texture->wanted.wrap_v = wrap;
    tkr__texture_apply_options(texture);
    return true;
}

bool tkr_texture_set_border_(tkr_site site, tkr_texture handle, vec4s color) {
    const tkr_texture_options change = {.wrap = TKR_WRAP_BORDER,
                                        .border = {color.x, color.y, color.z, color.w}};
    struct texture *texture = ENTER(site) ? resolve_for(handle, change) : NULL;
    if (!texture)
        return false;
    texture->wanted.wrap = texture->wanted.wrap_v = TKR_WRAP_BORDER;
    memcpy(texture->wanted.border, change.border, sizeof change.border);
    tkr__texture_apply_options(texture);
    return true;
}

bool tkr_texture_set_anisotropy_(tkr_site site, tkr_texture handle, int anisotropy) {
    struct texture *texture =
        ENTER(site) ? resolve_for(handle, (tkr_texture_options){.anisotropy = anisotropy}) : NULL;
    if (!texture)
        return false;
    texture->wanted.anisotropy = anisotropy;
    tkr__texture_apply_options(texture);
    return true;
}

bool tkr_texture_set_filter_(tkr_site site, tkr_texture handle, tkr_filter filter) {
    struct texture *texture =
        ENTER(site) ? resolve_for(handle, (tkr_texture_options){.filter = filter}) : NULL;
    if (!texture)
        return false;
    texture->wanted.filter = filter;
    tkr__texture_apply_options(texture);
    return true;
}

bool tkr_texture_set_mipmaps_(tkr_site site, tkr_texture handle, tkr_mipmaps mipmaps) {
    struct texture *texture =
        ENTER(site) ? resolve_for(handle, (tkr_texture_options){.mipmaps = mipmaps}) : NULL;
    if (!texture)
        return false;
    texture->wanted.mipmaps = mipmaps;
    tkr__texture_apply_options(texture);
    return true;
}

tkr_texture_info tkr_texture_get_info_(tkr_site site, tkr_texture handle) {
    const struct texture *texture = ENTER_QUERY(site) ? tkr__texture_resolve(handle) : NULL;
    if (!texture)
        return (tkr_texture_info){0};
    tkr_texture_info info = {
        .kind = texture->kind,
        .width = texture->width,
        .height = texture->height,
        .layers = texture->layers,
        .format = texture->format->id,
        .options = texture->options,
        .is_target = texture->is_target,
        .path_count = texture->file_count,
    };
    for (int i = 0; i < texture->file_count; i++)
        info.paths[i] = texture->files[i].path;
    return info;
}
