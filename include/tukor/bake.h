/** @file
 * Baking: running a fragment shader once, and keeping its picture as a texture.
 *
 *     tkr_program program = tkr_program_load("tukor/fullscreen.vert", "marble.frag");
 *     tkr_material marble = tkr_material_new(program);
 *     tkr_set(floor, "colorTexture", tkr_texture_bake(marble, NULL));
 *
 * When you sample the texture at `texCoord`, you get what the shader wrote at that `texCoord`. For
 * cube maps and arrays, <tukor/bake.glsl> has `bakeDirection(texCoord)` and `bake.layer`.
 */
#ifndef TUKOR_BAKE_H
#define TUKOR_BAKE_H

#include <tukor/texture.h>

TKR_BEGIN_DECLS

/** Describes a texture to bake. A field that is zero gets its default. */
typedef struct tkr_bake_desc {
    int width;                   ///< In pixels. Default: 256.
    int height;                  ///< In pixels. Default: the width.
    tkr_texture_kind kind;       ///< 2D, cube or array.
    int layers;                  ///< The number of layers, if it is an array.
    tkr_format format;           ///< Default: TKR_FORMAT_RGBA8.
    tkr_texture_options options; ///< Default: repeat and mipmaps, as for a loaded texture.
} tkr_bake_desc;

/**
 * Draws a material over every pixel of a new texture. If `desc` is NULL, the defaults are used. If
 * the shader reads structs other than `material`, add their providers to the material.
 *
 * Errors: those of tkr_target_new and tkr_draw.
 */
TKR_API tkr_texture tkr_texture_bake_(tkr_site site, tkr_material material,
                                      const tkr_bake_desc *desc);
#define tkr_texture_bake(...) tkr_texture_bake_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
