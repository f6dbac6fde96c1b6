// Textures from memory, and what a texture tells about itself.
#include "gpu/texture/texture.h"

#include "base/message.h"
#include "gpu/texture/options.h"
#include "gpu/texture/storage.h"

static const struct format *choose_format(const tkr_texture_desc *desc) {
    const bool is_rgba8 = desc->format == TKR_FORMAT_DEFAULT || desc->format == TKR_FORMAT_RGBA8;
    const tkr_format rgba8 = desc->options.srgb ? TKR_FORMAT_SRGBA8 : TKR_FORMAT_RGBA8;
    const struct format *format = tkr__format_of(is_rgba8 ? rgba8 : desc->format);
    const bool is_valid =
        REQUIRE(format, "the format is no pixel format; use one such as TKR_FORMAT_RGBA8") &&
        REQUIRE(!desc->options.srgb || format->id == TKR_FORMAT_SRGBA8,
                "%s cannot be sRGB; use TKR_FORMAT_RGBA8", format->name) &&
        REQUIRE(format->family != FAMILY_DEPTH || desc->kind != TKR_TEXTURE_3D,
                "a 3D texture cannot hold depth; use TKR_TEXTURE_ARRAY");
    return is_valid ? format : NULL;
}

static void fill(struct texture *texture, const tkr_texture_desc *desc) {
    struct extent extent = {desc->width, desc->height, desc->layers};
    const struct format *format = choose_format(desc);
    if (!format || !tkr__extent_settle(&extent, desc->kind, "the texture") ||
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
    tkr_texture_region settled;
    return texture && !texture->resource.failed && REQUIRE(pixels, "the pixels are NULL") &&
           tkr__region_settle(&settled, region, texture) &&
           tkr__texture_write(texture, &settled, pixels);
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
