/** @file
 * Objects: any number of meshes at one place in a scene. An object supplies `gameObject`, and
 * computes `modelMatrix`, `modelMatrixInverse` and its world `position`. To move one, see
 * <tukor/transform.h>.
 */
#ifndef TUKOR_OBJECT_H
#define TUKOR_OBJECT_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * A function that advances one object by `time_step` seconds. `user_data` is the pointer that was
 * set on the object.
 */
typedef void (*tkr_update_callback)(tkr_object object, float time_step, void *user_data);

/**
 * Makes an object at the origin. If the mesh handle is empty, the object draws nothing, which is
 * useful for a parent of other objects. Use tkr_add to give an object more meshes.
 *
 * Errors: TKR_CODE_LIMIT past 16 million objects; TKR_CODE_CYCLE if the scene is below the mesh.
 */
TKR_API tkr_object tkr_object_new_(tkr_site site, tkr_scene scene, tkr_mesh mesh);
#define tkr_object_new(...) tkr_object_new_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the object's scene, or an empty handle if it was removed from it.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_scene tkr_object_get_scene_(tkr_site site, tkr_object object);
#define tkr_object_get_scene(...) tkr_object_get_scene_(TKR_HERE, __VA_ARGS__)

/**
 * Shows or hides the object in draws of its scene. A hidden object hides its transform children
 * too. If you pass the object itself to tkr_draw, it is always shown.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_object_set_visible_(tkr_site site, tkr_object object, bool visible);
#define tkr_object_set_visible(...) tkr_object_set_visible_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the value that tkr_object_set_visible last set for this object. The default is true.
 *
 * Errors: only a bad handle.
 */
TKR_API bool tkr_object_is_visible_(tkr_site site, tkr_object object);
#define tkr_object_is_visible(...) tkr_object_is_visible_(TKR_HERE, __VA_ARGS__)

/**
 * Moves the object to a layer. A scene draws lower layers first, so a sky might use -1, and a score
 * on top of the scene might use 1. The default is 0.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_object_set_layer_(tkr_site site, tkr_object object, int layer);
#define tkr_object_set_layer(...) tkr_object_set_layer_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the object's layer.
 *
 * Errors: only a bad handle.
 */
TKR_API int tkr_object_get_layer_(tkr_site site, tkr_object object);
#define tkr_object_get_layer(...) tkr_object_get_layer_(TKR_HERE, __VA_ARGS__)

/**
 * Sets the function that tkr_scene_update calls for this object. Pass NULL to remove it.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_object_on_update_(tkr_site site, tkr_object object, tkr_update_callback callback);
#define tkr_object_on_update(...) tkr_object_on_update_(TKR_HERE, __VA_ARGS__)

/**
 * Attaches a pointer of your own.
 *
 * Errors: only a bad handle.
 * Lifetime: Tukor never reads or frees what it points to.
 */
TKR_API void tkr_object_set_user_data_(tkr_site site, tkr_object object, void *user_data);
#define tkr_object_set_user_data(...) tkr_object_set_user_data_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the pointer from tkr_object_set_user_data, or NULL.
 *
 * Errors: only a bad handle.
 */
TKR_API void *tkr_object_get_user_data_(tkr_site site, tkr_object object);
#define tkr_object_get_user_data(...) tkr_object_get_user_data_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
