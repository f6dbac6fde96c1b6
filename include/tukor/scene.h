/** @file
 * Scenes: sets of objects that are culled, sorted and drawn together. A scene supplies
 * `scene.time`, in seconds, and gathers members from every program.
 */
#ifndef TUKOR_SCENE_H
#define TUKOR_SCENE_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Makes an empty scene.
 *
 * Errors: none.
 */
TKR_API tkr_scene tkr_scene_new_(tkr_site site);
#define tkr_scene_new() tkr_scene_new_(TKR_HERE)

/**
 * Returns how many objects the scene has, and writes the first `capacity` of them, in no particular
 * order, to `objects`. With a capacity of 0, `objects` may be NULL.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the array is NULL and the capacity is not 0.
 */
TKR_API size_t tkr_scene_get_objects_(tkr_site site, tkr_scene scene, tkr_object *objects,
                                      size_t capacity);
#define tkr_scene_get_objects(...) tkr_scene_get_objects_(TKR_HERE, __VA_ARGS__)

/**
 * Calls the update callbacks of the scene's objects, in the order in which the objects got their
 * callbacks. Then it runs the scene's systems. A callback may make any call. Objects that it
 * destroys are skipped, and objects that it creates are first updated by the next tkr_scene_update.
 *
 * Errors: TKR_CODE_WRONG_STATE from inside an update or a system.
 */
TKR_API void tkr_scene_update_(tkr_site site, tkr_scene scene);
#define tkr_scene_update(...) tkr_scene_update_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
