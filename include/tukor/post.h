/** @file
 * Post-processing: the picture goes through a chain of materials on its way to the screen.
 *
 *     tkr_post post = tkr_post_new(NULL);
 *     tkr_set(tkr_post_add_bloom(post), "intensity", 0.5f);
 *     tkr_post_add_tone_mapping(post);
 *     tkr_post_add_fxaa(post);
 *     while (tkr_frame()) {
 *         tkr_post_begin(post);
 *         tkr_draw(scene, camera);
 *         tkr_post_end(post);
 *     }
 *
 * Each material in the chain is called a pass. To write a pass of your own, make a material from
 * "tukor/fullscreen.vert" and a fragment shader. The shader includes <tukor/post.glsl> and reads
 * `texture(post.source, texCoord)`.
 */
#ifndef TUKOR_POST_H
#define TUKOR_POST_H

#include <tukor/handle.h>
#include <tukor/texture.h>

TKR_BEGIN_DECLS

/** The most passes that a chain can have. */
#define TKR_MAX_POST_PASSES 32

/**
 * A chain of passes. It is the provider of `post`. A provider that you add to it supplies its
 * values to every pass.
 */
typedef struct tkr_post {
    tkr_id id;          ///< For tkr_ok and tkr_destroy.
    tkr_id provider_id; ///< For the calls that take any provider.
} tkr_post;

/** Describes a chain to make. A field that is zero gets its default. */
typedef struct tkr_post_desc {
    /// The format of the picture between passes. The default is TKR_FORMAT_RGBA16F. If the driver
    /// cannot draw into that, the default is TKR_FORMAT_RGBA8, which limits light to 1.
    tkr_format format;
    float scale; ///< The picture's size relative to the viewport, up to 4. Default: 1.
    int samples; ///< A number above 1 smooths the edges of what is drawn into the picture.
} tkr_post_desc;

/**
 * Makes a chain with no passes, which only copies the picture. If `desc` is NULL, the defaults are
 * used.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; those of tkr_target_new.
 * Lifetime: a destroyed chain leaves every parent at once, and no longer costs anything.
 */
TKR_API tkr_post tkr_post_new_(tkr_site site, const tkr_post_desc *desc);
#define tkr_post_new(...) tkr_post_new_(TKR_HERE, __VA_ARGS__)

/**
 * Adds a pass to the end of the chain, and turns off the depth test of its material. To remove the
 * pass, destroy the material.
 *
 * Errors: TKR_CODE_LIMIT past TKR_MAX_POST_PASSES.
 */
TKR_API bool tkr_post_add_(tkr_site site, tkr_post post, tkr_material pass);
#define tkr_post_add(...) tkr_post_add_(TKR_HERE, __VA_ARGS__)

/**
 * Adds a pass that puts a glow around bright areas. Its material has two members. `threshold` is
 * the brightness above which light spreads. It starts as 1, or as 0.8 if the picture's format
 * cannot hold values above 1. `intensity` is the fraction of that light that is added, and starts
 * as 0.5.
 *
 * Errors: as tkr_post_add.
 * Lifetime: the material is destroyed with the chain.
 */
TKR_API tkr_material tkr_post_add_bloom_(tkr_site site, tkr_post post);
#define tkr_post_add_bloom(...) tkr_post_add_bloom_(TKR_HERE, __VA_ARGS__)

/**
 * Adds a pass that maps any brightness to a value below 1, as photographic film does, and encodes
 * the result as sRGB. Its material has the members `exposure`, which multiplies the light, and
 * `inputGamma`. Both start as 1. Set `inputGamma` to 2.2 if the scene's shaders write colours for
 * the screen instead of linear light. While it is 1, the stock PBR shader writes linear light into
 * the chain, so the picture is encoded only once.
 *
 * Errors: as tkr_post_add.
 * Lifetime: the material is destroyed with the chain.
 */
TKR_API tkr_material tkr_post_add_tone_mapping_(tkr_site site, tkr_post post);
#define tkr_post_add_tone_mapping(...) tkr_post_add_tone_mapping_(TKR_HERE, __VA_ARGS__)

/**
 * Adds a pass that smooths edges with fast approximate anti-aliasing (FXAA). Add it after tone
 * mapping. Its material has the member `threshold`, the lowest contrast that counts as an edge,
 * which starts as 0.125.
 *
 * Errors: as tkr_post_add.
 * Lifetime: the material is destroyed with the chain.
 */
TKR_API tkr_material tkr_post_add_fxaa_(tkr_site site, tkr_post post);
#define tkr_post_add_fxaa(...) tkr_post_add_fxaa_(TKR_HERE, __VA_ARGS__)

/**
 * Switches a pass off or on.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the material is not in the chain.
 */
TKR_API bool tkr_post_set_enabled_(tkr_site site, tkr_post post, tkr_material pass, bool enabled);
#define tkr_post_set_enabled(...) tkr_post_set_enabled_(TKR_HERE, __VA_ARGS__)

/**
 * Directs drawing into the chain's picture, until tkr_post_end. The picture takes the size of the
 * current viewport, and is cleared to the colour from tkr_set_clear_color.
 *
 * Errors: TKR_CODE_WRONG_STATE if the chain has already begun; those of tkr_target_resize.
 */
TKR_API bool tkr_post_begin_(tkr_site site, tkr_post post);
#define tkr_post_begin(...) tkr_post_begin_(TKR_HERE, __VA_ARGS__)

/**
 * Runs the passes. The last pass fills the viewport that was in use before tkr_post_begin, and does
 * not change the depth there.
 *
 * Errors: TKR_CODE_WRONG_STATE if tkr_post_begin was not called.
 */
TKR_API void tkr_post_end_(tkr_site site, tkr_post post);
#define tkr_post_end(...) tkr_post_end_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
