/** @file
 * Scene files, which store a whole scene as JSON that people can write and edit. Paths in a file
 * are relative to that file. Every later release of Tukor will read the files that this release
 * writes.
 *
 *     tkr_scene level = tkr_scene_load("level.json");
 *     tkr_camera camera = tkr_scene_get_camera(level, 0);
 *     tkr_object coin = tkr_prefab_spawn("coin.json", level);
 *     tkr_scene_save(level, "saved.json");
 *
 * Describe your component types with tkr_component_describe before you load or save.
 */
#ifndef TUKOR_SCENE_FILE_H
#define TUKOR_SCENE_FILE_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Makes a scene from a file. If the file has a key or a component that this program does not know,
 * the scene keeps it, and tkr_scene_save writes it again.
 *
 * Errors: TKR_CODE_MISSING_FILE, TKR_CODE_FILE_ACCESS, TKR_CODE_BAD_TEXT, TKR_CODE_LIMIT,
 * TKR_CODE_CYCLE for a prefab that contains itself, and TKR_CODE_BAD_SCENE_FILE with the line of
 * the mistake; TKR_CODE_BAD_MATERIAL_FILE; TKR_CODE_WRONG_STATE inside a system. After these,
 * nothing was made, and tkr_ok returns false for the result. A shader, an image or a model that
 * fails to load is only reported and shown in magenta, and the rest of the scene loads.
 * Lifetime: the scene owns everything that was made for it: its objects, lights and cameras, and
 * its meshes, materials, programs, textures, geometry and models. Destroying the scene destroys
 * them all.
 */
TKR_API tkr_scene tkr_scene_load_(tkr_site site, const char *path);
#define tkr_scene_load(...) tkr_scene_load_(TKR_HERE, __VA_ARGS__)

/**
 * Adds a copy of a scene file to a scene, and returns a new object that is the parent of all of the
 * copy's objects, lights and cameras. A file that is used in this way is called a prefab. The
 * copies in one scene share their meshes and materials, and the file is read again only if it has
 * changed. A reference to an object leads to that object in the same copy.
 *
 * Errors: as tkr_scene_load. After an error, the scene is as it was.
 * Lifetime: destroying the root destroys the copy, with its lights and cameras. What the copies
 * share lasts until the scene and every copy are destroyed.
 */
TKR_API tkr_object tkr_prefab_spawn_(tkr_site site, const char *path, tkr_scene scene);
#define tkr_prefab_spawn(...) tkr_prefab_spawn_(TKR_HERE, __VA_ARGS__)

/**
 * Writes a scene to a file. If writing fails, the file is unchanged. Models, prefabs, shaders and
 * images are saved as paths, together with the changes that you made to each spawned copy.
 *
 * Errors: TKR_CODE_FILE_ACCESS; TKR_CODE_BAD_ARGUMENT for NULL; TKR_CODE_BAD_TEXT for a name or a
 * text that is not UTF-8; TKR_CODE_LIMIT; TKR_CODE_WRONG_STATE inside a system. For each thing that
 * a file cannot hold, such as an update callback, a component that was not described or a texture
 * that came from no file, the call warns with TKR_CODE_UNSUPPORTED and saves the rest.
 */
TKR_API bool tkr_scene_save_(tkr_site site, tkr_scene scene, const char *path);
#define tkr_scene_save(...) tkr_scene_save_(TKR_HERE, __VA_ARGS__)

/**
 * Returns where tkr_scene_load found the scene's file, or NULL if the scene was not loaded from a
 * file.
 *
 * Errors: only a bad handle.
 * Lifetime: the text lasts until tkr_close.
 */
TKR_API const char *tkr_scene_get_path_(tkr_site site, tkr_scene scene);
#define tkr_scene_get_path(...) tkr_scene_get_path_(TKR_HERE, __VA_ARGS__)

/**
 * Puts a camera on the scene's list of cameras, so that it is saved with the scene. This does not
 * change how anything is drawn. A camera that is attached to one of the scene's objects is saved
 * even without this call.
 *
 * Errors: only a bad handle.
 * Lifetime: the camera is still yours. It leaves the list when you destroy it.
 */
TKR_API bool tkr_scene_add_camera_(tkr_site site, tkr_scene scene, tkr_camera camera);
#define tkr_scene_add_camera(...) tkr_scene_add_camera_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the camera numbered `index`, from 0, on the scene's list, or an empty handle if the list
 * is shorter. A loaded scene lists the cameras of its file first, and then those of its prefabs.
 *
 * Errors: only a bad handle.
 */
TKR_API tkr_camera tkr_scene_get_camera_(tkr_site site, tkr_scene scene, size_t index);
#define tkr_scene_get_camera(...) tkr_scene_get_camera_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
