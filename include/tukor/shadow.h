/** @file
 * Shadows of a directional light, such as the sun.
 *
 *     tkr_shadow shadow = tkr_shadow_new(&(tkr_shadow_desc){.light = sun});
 *     while (tkr_frame()) {
 *         tkr_shadow_update(shadow, scene, camera);
 *         tkr_draw(scene, camera, shadow);
 *     }
 *
 * The stock lit shaders receive them. One of your own does with `#include <tukor/shadow.glsl>` and
 * `shadowLight(position, normal)`.
 * Meshes cast with their own materials, so a shadow bends and has holes as its mesh does, and what
 * writes no depth casts none.
 *
 * The maps are cascades: nested boxes around the camera, fine near it and coarse far away.
 */
#ifndef TUKOR_SHADOW_H
#define TUKOR_SHADOW_H

#include <tukor/detail/provider_list.h>
#include <tukor/light.h>
#include <tukor/query.h>

TKR_BEGIN_DECLS

/** The most cascades that a shadow can have. */
#define TKR_MAX_CASCADES 6

/** Shadow maps. It is a provider of `shadows[0]`: pass it to a draw, or add it to a scene. */
typedef struct tkr_shadow {
    tkr_id id;          ///< For tkr_ok and tkr_destroy.
    tkr_id provider_id; ///< For the calls that take any provider.
} tkr_shadow;

/** Shadow maps to make. Zero means the default in every field. */
typedef struct tkr_shadow_desc {
    tkr_light light;   ///< A directional light, whose direction each update takes.
    vec3s direction;   ///< With no `light`, that in which light travels. Default: straight down.
    int resolution;    ///< Texels along the side of each cascade, from 64. Default: 2,048.
    int cascades;      ///< Default: 3.
    float reach;       ///< How far from the camera shadows go. Default: 100.
    float first_reach; ///< That of the finest cascade. Default: each has a third of the next one's.
    /// How many of the coarsest cascades are kept from one update to the next. One is redrawn once
    /// the camera has moved an eighth of its reach, so they suit things that stand still.
    int cached;
    int lowest_layer;  ///< Objects cast if their layer is from this one
    int highest_layer; ///< up to this one. By default, only layer 0 casts.
} tkr_shadow_desc;

/** What a shadow is. */
typedef struct tkr_shadow_info {
    vec3s direction;                 ///< In which the light travels, of length 1.
    int resolution;                  ///< Texels along the side of each cascade.
    int cascades;                    ///< How many there are.
    float reaches[TKR_MAX_CASCADES]; ///< Half the width of each, finest first.
    int redrawn;                     ///< How many of them the latest update drew.
    tkr_texture map;                 ///< An array of depths, with a layer for each.
} tkr_shadow_info;

/**
 * Makes shadow maps, which shadow nothing until the first update. NULL means the defaults. Once it
 * is destroyed, a scene that it was added to has no shadows.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_LIMIT for a resolution beyond the driver.
 */
TKR_API tkr_shadow tkr_shadow_new_(tkr_site site, const tkr_shadow_desc *desc);
#define tkr_shadow_new(...) tkr_shadow_new_(TKR_HERE, __VA_ARGS__)

/**
 * Draws the casters into the maps. `providers` is what tkr_draw takes: the drawable, and then the
 * camera and all else that the materials read. With a tkr_override among them, every mesh casts
 * with that material.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no tkr_camera among them, or there are more than 32;
 * those of tkr_draw_with.
 */
TKR_API void tkr_shadow_update_with_(tkr_site site, tkr_shadow shadow,
                                     const tkr_provider *providers, size_t count);
#define tkr_shadow_update_with(...) tkr_shadow_update_with_(TKR_HERE, __VA_ARGS__)

/**
 * The same with the providers written out: `tkr_shadow_update(shadow, scene, camera, fog)`.
 *
 * Errors: as tkr_shadow_update_with.
 */
#define tkr_shadow_update(...) TKR_WITH_PROVIDERS_(tkr_shadow_update_list_, __VA_ARGS__)

/**
 * Sets the direction in which light travels, and stops following a tkr_light. Whenever the
 * direction has changed, the next update redraws every cascade.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if it is zero or not finite.
 */
TKR_API bool tkr_shadow_set_direction_(tkr_site site, tkr_shadow shadow, vec3s direction);
#define tkr_shadow_set_direction(...) tkr_shadow_set_direction_(TKR_HERE, __VA_ARGS__)

/**
 * Changes `first_reach` and `reach`, as tkr_shadow_desc describes them. Reaches are rounded up to
 * steps of 19%, so they may follow the camera's height in every frame with no shimmer.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if one is negative or not finite, or the first is the greater.
 */
TKR_API bool tkr_shadow_set_reach_(tkr_site site, tkr_shadow shadow, float first_reach,
                                   float reach);
#define tkr_shadow_set_reach(...) tkr_shadow_set_reach_(TKR_HERE, __VA_ARGS__)

/**
 * Says that casters have changed. The next updates redraw the cached cascades, one each.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API void tkr_shadow_invalidate_(tkr_site site, tkr_shadow shadow);
#define tkr_shadow_invalidate(...) tkr_shadow_invalidate_(TKR_HERE, __VA_ARGS__)

/**
 * The same for casters that have changed only within a box, such as an object's bounds before and
 * after a move. Just that part of each cached cascade is redrawn. An empty box changes nothing.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the box holds NaN.
 */
TKR_API void tkr_shadow_invalidate_box_(tkr_site site, tkr_shadow shadow, tkr_box box);
#define tkr_shadow_invalidate_box(...) tkr_shadow_invalidate_box_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a shadow.
 *
 * Errors: a bad handle gives all zero.
 * Lifetime: the texture goes stale with the shadow.
 */
TKR_API tkr_shadow_info tkr_shadow_get_info_(tkr_site site, tkr_shadow shadow);
#define tkr_shadow_get_info(...) tkr_shadow_get_info_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
