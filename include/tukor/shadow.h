/** @file
 * Shadows of a directional light, such as the sun.
 *
 *     tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.light = sun});
 *     while (tkr_frame()) {
 *         tkr_shadow_update(shadow, scene, camera);
 *         tkr_draw(scene, camera, shadow);
 *     }
 *
 * The stock shaders with lighting show these shadows. In a shader of your own, write
 * `#include <tukor/shadow.glsl>` and call `shadowLight(position, normal)`. Each mesh casts its
 * shadow with its own material, so the shadow bends and has holes just like the mesh. A material
 * that writes no depth casts no shadow.
 *
 * The shadow is stored in several depth maps, called cascades. They cover nested boxes around the
 * camera, so shadows are detailed near the camera and coarse far away. The reach of a cascade is
 * half the width of its box. Under an orthographic camera, the boxes are around what it sees.
 */
#ifndef TUKOR_SHADOW_H
#define TUKOR_SHADOW_H

#include <tukor/detail/provider_list.h>
#include <tukor/light.h>
#include <tukor/query.h>

TKR_BEGIN_DECLS

/** The most cascades that a shadow can have. */
#define TKR_MAX_CASCADES 6

/**
 * A set of shadow maps. It is the provider of `shadows[0]`. Pass it to a draw, or add it to a
 * scene.
 */
typedef struct tkr_shadow {
    tkr_id id;          ///< For tkr_ok and tkr_destroy.
    tkr_id provider_id; ///< For the calls that take any provider.
} tkr_shadow;

/** Describes the shadow maps to make. A field that is zero gets its default. */
typedef struct tkr_shadow_desc {
    tkr_light light; ///< A directional light. Each update reads its direction.
    vec3s direction; ///< The way the light travels, if there is no `light`. Default: down.
    int resolution;  ///< The side of each cascade in texels, at least 64. Default: 2,048.
    int cascades;    ///< Default: 3.
    float reach;     ///< How far from the camera shadows go. Default: 100.
    /// The reach of the smallest cascade. By default, each cascade has a third of the reach of the
    /// next one.
    float first_reach;
    /// How many of the largest cascades are kept from one update to the next. Such a cascade is
    /// redrawn when the camera has moved an eighth of its reach, so use them for things that do not
    /// move.
    int cached;
    int lowest_layer;  ///< The lowest layer whose objects cast shadows.
    int highest_layer; ///< The highest such layer. By default, only layer 0 casts shadows.
} tkr_shadow_desc;

/** Information about a shadow. */
typedef struct tkr_shadow_info {
    vec3s direction;                 ///< The way the light travels, of length 1.
    int resolution;                  ///< Texels along the side of each cascade.
    int cascades;                    ///< How many there are.
    float reaches[TKR_MAX_CASCADES]; ///< Half the width of each, finest first.
    int redrawn;                     ///< How many of them the latest update drew.
    tkr_texture map;                 ///< An array texture of depths, with a layer for each cascade.
} tkr_shadow_info;

/**
 * Makes shadow maps. They give no shadows until the first update. If `desc` is NULL, the defaults
 * are used.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_LIMIT for a resolution that is too large for the driver.
 * Lifetime: a destroyed shadow leaves every parent at once, and no longer costs anything.
 */
TKR_API tkr_shadow tkr_shadow_new_(tkr_site site, const tkr_shadow_desc *desc);
#define tkr_shadow_new(...) tkr_shadow_new_(TKR_HERE, __VA_ARGS__)

/**
 * Draws the casters (the meshes that cast shadows) into the maps. `providers` holds the same
 * arguments that tkr_draw takes: the drawable, and then the camera and any other providers that the
 * materials read. If one of them is a tkr_override, every mesh casts its shadow with that material.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no tkr_camera among the providers, or there are more
 * than 32; those of tkr_draw_with.
 */
TKR_API void tkr_shadow_update_with_(tkr_site site, tkr_shadow shadow,
                                     const tkr_provider *providers, size_t count);
#define tkr_shadow_update_with(...) tkr_shadow_update_with_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_shadow_update_with, but the providers are separate arguments:
 * `tkr_shadow_update(shadow, scene, camera, fog)`.
 *
 * Errors: as tkr_shadow_update_with.
 */
#define tkr_shadow_update(...) TKR_WITH_PROVIDERS_(tkr_shadow_update_list_, __VA_ARGS__)

/**
 * Sets the direction in which light travels, and stops taking the direction from a tkr_light.
 * Whenever the direction has changed, the next update redraws every cascade.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is zero or not finite.
 */
TKR_API bool tkr_shadow_set_direction_(tkr_site site, tkr_shadow shadow, vec3s direction);
#define tkr_shadow_set_direction(...) tkr_shadow_set_direction_(TKR_HERE, __VA_ARGS__)

/**
 * Changes `first_reach` and `reach`, which tkr_shadow_desc describes. Each reach is rounded up to a
 * step, and the steps are 19% apart. So you may change the reaches with the camera's height in
 * every frame, and the shadows do not shimmer.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if one is negative or not finite, or if `first_reach` is greater
 * than `reach`.
 */
TKR_API bool tkr_shadow_set_reach_(tkr_site site, tkr_shadow shadow, float first_reach,
                                   float reach);
#define tkr_shadow_set_reach(...) tkr_shadow_set_reach_(TKR_HERE, __VA_ARGS__)

/**
 * Tells the shadow that casters have changed. The next updates redraw the cached cascades, one
 * cascade in each update.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_shadow_invalidate_(tkr_site site, tkr_shadow shadow);
#define tkr_shadow_invalidate(...) tkr_shadow_invalidate_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_shadow_invalidate, for casters that have changed only inside a box. For example, pass an
 * object's bounds before and after it moves. Only that part of each cached cascade is redrawn. An
 * empty box changes nothing.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the box holds NaN.
 */
TKR_API void tkr_shadow_invalidate_box_(tkr_site site, tkr_shadow shadow, tkr_box box);
#define tkr_shadow_invalidate_box(...) tkr_shadow_invalidate_box_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a shadow.
 *
 * Errors: only a bad handle. The result is then all zero.
 * Lifetime: the texture's handle becomes stale when the shadow is destroyed.
 */
TKR_API tkr_shadow_info tkr_shadow_get_info_(tkr_site site, tkr_shadow shadow);
#define tkr_shadow_get_info(...) tkr_shadow_get_info_(TKR_HERE, __VA_ARGS__)

/**
 * Writes a planar shadow matrix into a cglm `mat4`. The matrix moves each point of the world along
 * the light's rays until it lies on a plane. The plane goes through `point`, and `normal` may have
 * any length. The light may be of any kind. This needs no tkr_shadow: draw the objects again in a
 * dark material, whose shader applies the matrix after the model matrix and keeps its w.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL, a number that is not finite or a normal of zero. A light
 * that lies in the plane or shines along it casts no shadow there, which is no error. In all these
 * cases the matrix is zero, so nothing is drawn with it.
 */
TKR_API void tkr_read_planar_shadow_matrix_(tkr_site site, tkr_light light, vec3s point,
                                            vec3s normal, float matrix[4][4]);
#define tkr_read_planar_shadow_matrix(...) tkr_read_planar_shadow_matrix_(TKR_HERE, __VA_ARGS__)

/**
 * Returns what tkr_read_planar_shadow_matrix writes. Pass it to tkr_set, whichever side your shader
 * multiplies from.
 *
 * Errors: as tkr_read_planar_shadow_matrix.
 */
static inline mat4s tkr_get_planar_shadow_matrix_(tkr_site site, tkr_light light, vec3s point,
                                                  vec3s normal) {
    mat4s matrix;
    tkr_read_planar_shadow_matrix_(site, light, point, normal, matrix.raw);
    return matrix;
}
#define tkr_get_planar_shadow_matrix(...) tkr_get_planar_shadow_matrix_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
