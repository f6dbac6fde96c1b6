/** @file
 * Models: meshes, materials and a tree of nodes, all from one file. Load a model once, and then
 * spawn it (add a copy of it to a scene) as often as you like.
 *
 *     tkr_model tree = tkr_model_load("tree.obj");
 *     tkr_object oak = tkr_model_spawn(tree, scene);
 *
 * Every build loads glTF, GLB, OBJ with MTL, and the course's JSON meshes. FBX, COLLADA, PLY and
 * STL need a build with the assimp library. Every mesh has all six usual attributes. If the file
 * lacks them, Tukor computes the normals and tangents, sets the texture coordinates to zero, and
 * sets the colours to white.
 */
#ifndef TUKOR_MODEL_H
#define TUKOR_MODEL_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/**
 * Chooses the materials of a model's meshes. If all fields are zero, the file's materials are drawn
 * with the stock shaders.
 */
typedef struct tkr_model_options {
    const tkr_material
        /// One material for each mesh, in order, or one for all meshes. An empty handle keeps the
        /// file's material.
        *materials;
    size_t material_count; ///< How many `materials` there are.
    tkr_program program;   ///< Draws the file's materials instead of the stock shaders.
    bool srgb;             ///< Decodes colour and emissive maps to linear values for `program`.
} tkr_model_options;

/** The size of a model. The transforms of its nodes are taken into account. */
typedef struct tkr_model_info {
    size_t triangles; ///< The number of triangles in one spawned copy.
    vec3s min;        ///< The low corner of the box around it.
    vec3s max;        ///< Its high corner.
    size_t meshes;    ///< The number of meshes. A mesh that several nodes use counts once.
} tkr_model_info;

/**
 * Loads a model, and gives it materials that use the stock shaders and look like the file's
 * materials. Each call creates new meshes and materials. If the file is already loaded and has not
 * changed, it is not decoded again, and the models share their geometry.
 *
 * Errors: TKR_CODE_MISSING_FILE, TKR_CODE_FILE_ACCESS, TKR_CODE_BAD_TEXT, TKR_CODE_BAD_MODEL,
 * TKR_CODE_UNSUPPORTED, TKR_CODE_LIMIT, TKR_CODE_BAD_ARGUMENT. After an error, tkr_ok returns false
 * for the model, and it spawns as a magenta cube. A missing picture or material is only a warning,
 * and a damaged picture fails as in tkr_texture_load.
 */
TKR_API tkr_model tkr_model_load_(tkr_site site, const char *path);
#define tkr_model_load(...) tkr_model_load_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_model_load, but with your own materials or your own program. If `options` is NULL, the
 * defaults are used.
 *
 * The file's values are set on those members of the program's `material` that have these names:
 * `baseColor` (or `diffuseColor` or `solidColor`), `opacity`, `alphaCutoff`, `specularColor`,
 * `shininess`, `emissiveColor`, `metallic`, `roughness`, `normalStrength`, `colorTexture` (or
 * `diffuseTexture`), `opacityTexture`, `normalTexture`, `specularTexture`, `emissiveTexture`,
 * `occlusionTexture`, `metallicTexture` and `roughnessTexture`. The manual lists a few more that
 * only glTF has. For other names, give the program an alias first.
 *
 * Errors: as tkr_model_load; TKR_CODE_WRONG_TYPE if one of these members has an unsuitable type.
 * Warns of TKR_CODE_BAD_ARGUMENT if there are several materials, but not one for each mesh.
 * Lifetime: the options are copied.
 */
TKR_API tkr_model tkr_model_load_with_(tkr_site site, const char *path,
                                       const tkr_model_options *options);
#define tkr_model_load_with(...) tkr_model_load_with_(TKR_HERE, __VA_ARGS__)

/**
 * Makes an object for each of the model's nodes, and returns the root object. The file does not set
 * the root's transform, so you can place the root as you like. All copies share the model's meshes.
 * Each object gets the name of its node, so you can find it with tkr_object_find.
 *
 * The copy acts as one object. A draw of the root draws all of its parts, and a layer, a
 * pickability or a value that you set on the root applies to each part that has none of its own.
 *
 * Errors: as tkr_object_new.
 * Lifetime: destroying the root removes the whole copy. Destroying the model does not remove the
 * copy.
 */
TKR_API tkr_object tkr_model_spawn_(tkr_site site, tkr_model model, tkr_scene scene);
#define tkr_model_spawn(...) tkr_model_spawn_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a model.
 *
 * Errors: only a bad handle. The result is then all zero, as it is after a failed load.
 */
TKR_API tkr_model_info tkr_model_get_info_(tkr_site site, tkr_model model);
#define tkr_model_get_info(...) tkr_model_get_info_(TKR_HERE, __VA_ARGS__)

/**
 * Returns one of the model's meshes, without the transform of any node. `index` counts from 0, in
 * the order of the file. A change to the mesh or to its material shows in every copy of this model.
 * If the load failed, every index gives the magenta cube.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such mesh.
 * Lifetime: the handles of a model's meshes, and of the materials, textures and geometry that it
 * made, become stale when the model is destroyed. The things themselves stay in use for as long as
 * something holds them.
 */
TKR_API tkr_mesh tkr_model_get_mesh_(tkr_site site, tkr_model model, size_t index);
#define tkr_model_get_mesh(...) tkr_model_get_mesh_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the name that the file gives a mesh, or "".
 *
 * Errors: as tkr_model_get_mesh. The result is then "".
 * Lifetime: the result is valid until the model is destroyed.
 */
TKR_API const char *tkr_model_get_mesh_name_(tkr_site site, tkr_model model, size_t index);
#define tkr_model_get_mesh_name(...) tkr_model_get_mesh_name_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the name that the file gives the material of the mesh numbered `index`, or "".
 *
 * Errors: as tkr_model_get_mesh. The result is then "".
 * Lifetime: the result is valid until the model is destroyed.
 */
TKR_API const char *tkr_model_get_material_name_(tkr_site site, tkr_model model, size_t index);
#define tkr_model_get_material_name(...) tkr_model_get_material_name_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the number of cameras in the model's file. Only glTF has them.
 *
 * Errors: only a bad handle. The result is then 0, as it is after a failed load.
 */
TKR_API size_t tkr_model_get_camera_count_(tkr_site site, tkr_model model);
#define tkr_model_get_camera_count(...) tkr_model_get_camera_count_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_model_get_camera_count, but for the lights in the file.
 *
 * Errors: only a bad handle.
 */
TKR_API size_t tkr_model_get_light_count_(tkr_site site, tkr_model model);
#define tkr_model_get_light_count(...) tkr_model_get_light_count_(TKR_HERE, __VA_ARGS__)

/**
 * Makes one of the file's cameras, which tkr_model_spawn leaves out. `root` is a spawned copy of
 * the model, and the camera is attached to that copy. The camera takes its aspect ratio from the
 * viewport.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such camera, or if the file's lens is not valid.
 */
TKR_API tkr_camera tkr_model_spawn_camera_(tkr_site site, tkr_model model, tkr_object root,
                                           size_t index);
#define tkr_model_spawn_camera(...) tkr_model_spawn_camera_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_model_spawn_camera, but makes one of the file's lights, in the scene of `root`. The
 * light's power is multiplied by `strength`. With a strength of 1, a light of pi lux shows the full
 * colour of a surface. Blender counts 683 lux for a watt, so pass `1 / 683.0f` for its files.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such light; otherwise as tkr_light_new.
 * Lifetime: as tkr_light_new.
 */
TKR_API tkr_light tkr_model_spawn_light_(tkr_site site, tkr_model model, tkr_object root,
                                         size_t index, float strength);
#define tkr_model_spawn_light(...) tkr_model_spawn_light_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
