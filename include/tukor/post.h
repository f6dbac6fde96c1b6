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
 * A pass of your own is a material of "tukor/fullscreen.vert" and a fragment shader that includes
 * <tukor/post.glsl> and reads `texture(post.source, texCoord)`.
 */
#ifndef TUKOR_POST_H
#define TUKOR_POST_H

#include <tukor/handle.h>
#include <tukor/texture.h>

TKR_BEGIN_DECLS

/** The most passes that a chain can have. */
#define TKR_MAX_POST_PASSES 32

/** A chain of passes. It is a provider of `post`: what is added to it supplies every pass. */
typedef struct tkr_post {
    tkr_id id;          ///< For tkr_ok and tkr_destroy.
    tkr_id provider_id; ///< For the calls that take any provider.
} tkr_post;

/** A chain to make. Zero means the default in every field. */
typedef struct tkr_post_desc {
    /// Of the picture between passes. Default: TKR_FORMAT_RGBA16F, or where the driver cannot draw
    /// into that, TKR_FORMAT_RGBA8, which cuts light off at 1.
    tkr_format format;
    float scale; ///< The picture's size as a share of the viewport's, up to 4. Default: 1.
    int samples; ///< Above 1 smooths the edges of what is drawn into it.
} tkr_post_desc;

/**
 * Makes a chain with no passes, which only copies. NULL means the defaults.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; those of tkr_target_new.
 */
TKR_API tkr_post tkr_post_new_(tkr_site site, const tkr_post_desc *desc);
#define tkr_post_new(...) tkr_post_new_(TKR_HERE, __VA_ARGS__)

/**
 * Appends a pass, and turns its material's depth test off. Destroying the material takes it out.
 *
 * Errors: TKR_CODE_LIMIT past TKR_MAX_POST_PASSES.
 */
TKR_API bool tkr_post_add_(tkr_site site, tkr_post post, tkr_material pass);
#define tkr_post_add(...) tkr_post_add_(TKR_HERE, __VA_ARGS__)

/**
 * Appends a glow around what is bright. Its material has `threshold`, the brightness above which
 * light spreads, and `intensity`, the share of that light that is added. They start as 1, or 0.8
 * if the picture cannot hold more than 1, and 0.5.
 *
 * Errors: as tkr_post_add.
 * Lifetime: the material goes with the chain.
 */
TKR_API tkr_material tkr_post_add_bloom_(tkr_site site, tkr_post post);
#define tkr_post_add_bloom(...) tkr_post_add_bloom_(TKR_HERE, __VA_ARGS__)

/**
 * Appends a filmic curve that brings any brightness below 1, and encodes the result as sRGB. Its
 * material has `exposure`, which multiplies the light, and `inputGamma`. Both start as 1; set the
 * gamma to 2.2 if the scene's shaders write colours for the screen rather than linear light.
 *
 * Errors: as tkr_post_add.
 * Lifetime: the material goes with the chain.
 */
TKR_API tkr_material tkr_post_add_tone_mapping_(tkr_site site, tkr_post post);
#define tkr_post_add_tone_mapping(...) tkr_post_add_tone_mapping_(TKR_HERE, __VA_ARGS__)

/**
 * Appends fast approximate anti-aliasing, which belongs after tone mapping. Its material has
 * `threshold`, the least contrast that counts as an edge, which starts as 0.125.
 *
 * Errors: as tkr_post_add.
 * Lifetime: the material goes with the chain.
 */
TKR_API tkr_material tkr_post_add_fxaa_(tkr_site site, tkr_post post);
#define tkr_post_add_fxaa(...) tkr_post_add_fxaa_(TKR_HERE, __VA_ARGS__)

/**
 * Skips a pass, or runs it again.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the material is not in the chain.
 */
TKR_API bool tkr_post_set_enabled_(tkr_site site, tkr_post post, tkr_material pass, bool enabled);
#define tkr_post_set_enabled(...) tkr_post_set_enabled_(TKR_HERE, __VA_ARGS__)

/**
 * Sends draws to the chain, until tkr_post_end. Its picture takes the size of the present viewport,
 * and is cleared to the colour of tkr_set_clear_color.
 *
 * Errors: TKR_CODE_WRONG_STATE if it is begun already; those of tkr_target_resize.
 */
TKR_API bool tkr_post_begin_(tkr_site site, tkr_post post);
#define tkr_post_begin(...) tkr_post_begin_(TKR_HERE, __VA_ARGS__)

/**
 * Runs the passes. The last one fills the viewport from before tkr_post_begin, and leaves its
 * depth alone.
 *
 * Errors: TKR_CODE_WRONG_STATE if it is not begun.
 */
TKR_API void tkr_post_end_(tkr_site site, tkr_post post);
#define tkr_post_end(...) tkr_post_end_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
