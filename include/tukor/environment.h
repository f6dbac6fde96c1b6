/** @file
 * Environment lighting: a picture of the surroundings lights a scene from all sides, and shiny
 * surfaces mirror it.
 *
 *     tkr_add(scene, tkr_environment_load("meadow.hdr"));
 *
 * The stock PBR shader uses the environment instead of the scene's `ambientColor`. In a shader of
 * your own, write `#include <tukor/environment.glsl>`. To show the environment behind the scene,
 * draw tkr_geometry_fullscreen with "tukor/sky.vert" and "tukor/environment.frag".
 *
 * You can change two members with tkr_set. `intensity` multiplies the light, and starts as 1.
 * `rotation` turns the environment about the y axis, in radians.
 */
#ifndef TUKOR_ENVIRONMENT_H
#define TUKOR_ENVIRONMENT_H

#include <tukor/texture.h>

TKR_BEGIN_DECLS

/** An environment. It is the provider of `environments[0]`. Pass it to a draw, or add it to a
 * scene. */
typedef struct tkr_environment {
    tkr_id id;          ///< For tkr_ok and tkr_destroy.
    tkr_id provider_id; ///< For the calls that take any provider.
} tkr_environment;

/** Describes an environment to make. A field that is zero gets its default. */
typedef struct tkr_environment_desc {
    /// A cube map, or a 2D panorama in the equirectangular projection, whose middle is towards -z.
    /// Floats are amounts of light, and bytes are sRGB colours. Default: a grey photo studio.
    tkr_texture texture;
    /// The side of the cube map that mirrors show, in texels, at least 16. The default keeps the
    /// detail of `texture`, up to 1,024.
    int resolution;
} tkr_environment_desc;

/**
 * Makes an environment, and blurs it once for rough and for matt surfaces. Later changes to the
 * texture have no effect on it, and you may destroy the texture. If `desc` is NULL, the defaults
 * are used. If the driver cannot draw into TKR_FORMAT_RGBA16F, the light is limited to 1.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for another kind of texture, or one of integers or depths; those of
 * tkr_target_new.
 * Lifetime: a destroyed environment leaves every parent at once, and no longer costs anything.
 */
TKR_API tkr_environment tkr_environment_new_(tkr_site site, const tkr_environment_desc *desc);
#define tkr_environment_new(...) tkr_environment_new_(TKR_HERE, __VA_ARGS__)

/**
 * Makes an environment from a file with an equirectangular panorama, usually a Radiance HDR file.
 *
 * Errors: those of tkr_texture_load and of tkr_environment_new.
 */
TKR_API tkr_environment tkr_environment_load_(tkr_site site, const char *path);
#define tkr_environment_load(...) tkr_environment_load_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
