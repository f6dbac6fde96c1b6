/** @file
 * Drawing. A draw starts at one provider, called the drawable, and walks down the tree. For each
 * mesh, it commits (sends to the program) the values that the providers supply, and draws the mesh.
 * Extras are more providers, such as a camera, that you pass to the draw.
 *
 * For each member, the draw uses the first value that it finds in this order: the extras from last
 * to first, then the providers from the drawable down to the program, and then the default.
 */
#ifndef TUKOR_DRAW_H
#define TUKOR_DRAW_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Draws a scene, an object, a mesh or a provider of your own. The `count` extras supply values, and
 * are not drawn themselves. If you draw a single object, its scene supplies values too.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a drawable that cannot have a mesh, TKR_CODE_BAD_COMPONENT for
 * a mesh with no program, TKR_CODE_TYPE_CONFLICT, TKR_CODE_FEEDBACK_LOOP. It warns with
 * TKR_CODE_NO_PROVIDER or TKR_CODE_MISSING_ATTRIBUTE, and about values whose names are still
 * unknown. A bad handle among the extras is reported and left out.
 */
TKR_API void tkr_draw_with_(tkr_site site, tkr_id drawable, const tkr_provider *extra,
                            size_t count);
#define tkr_draw_with(drawable, ...) tkr_draw_with_(TKR_HERE, (drawable).provider_id, __VA_ARGS__)

/**
 * Draws the first provider. Up to 31 more providers may follow as extras:
 * `tkr_draw(scene, camera, fog)`.
 *
 * Errors: as tkr_draw_with.
 */
#define tkr_draw(...) TKR_WITH_PROVIDERS_(tkr_draw_list_, __VA_ARGS__)

/**
 * Limits the camera to the layers from `lowest` to `highest`. When a scene is drawn with this
 * camera, objects in other layers are skipped. A mesh that was added directly to the scene is in
 * layer 0. By default, a camera sees all layers, from INT_MIN to INT_MAX.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if `lowest` is greater than `highest`.
 */
TKR_API bool tkr_camera_set_layers_(tkr_site site, tkr_camera camera, int lowest, int highest);
#define tkr_camera_set_layers(...) tkr_camera_set_layers_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#include <tukor/detail/provider_list.h>

#endif
