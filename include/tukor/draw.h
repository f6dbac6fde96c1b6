/** @file
 * Drawing. A draw walks down from one provider and commits, for each mesh, what the chain holds.
 *
 * For each member the first of these that has a value wins: later extras, earlier extras, the
 * chain from outermost to innermost, the default.
 */
#ifndef TUKOR_DRAW_H
#define TUKOR_DRAW_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Draws a scene, an object, a mesh or a provider of your own, with `count` extra providers that
 * supply values and are not drawn themselves. An object is drawn with its scene's values.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a drawable that cannot have a mesh, TKR_CODE_BAD_COMPONENT
 * for a mesh with no program, TKR_CODE_TYPE_CONFLICT, TKR_CODE_FEEDBACK_LOOP. Warns of
 * TKR_CODE_NO_PROVIDER, TKR_CODE_MISSING_ATTRIBUTE and names that are still unknown. A bad handle
 * among the extras is reported and left out.
 */
TKR_API void tkr_draw_with_(tkr_site site, tkr_id drawable, const tkr_provider *extra,
                            size_t count);
#define tkr_draw_with(drawable, ...) tkr_draw_with_(TKR_HERE, (drawable).provider_id, __VA_ARGS__)

/**
 * Draws the first provider, with up to 31 more as extras: `tkr_draw(scene, camera, fog)`.
 *
 * Errors: as tkr_draw_with.
 */
#define tkr_draw(...) TKR_WITH_PROVIDERS_(tkr_draw_list_, __VA_ARGS__)

/**
 * Makes scenes that are drawn under this camera skip the objects whose layer is not from `lowest`
 * to `highest`. A mesh that was added to the scene itself is in layer 0. At first a camera sees
 * INT_MIN to INT_MAX.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `lowest` is the greater.
 */
TKR_API bool tkr_camera_set_layers_(tkr_site site, tkr_camera camera, int lowest, int highest);
#define tkr_camera_set_layers(...) tkr_camera_set_layers_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#include <tukor/detail/provider_list.h>

#endif
