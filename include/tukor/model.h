/** @file
 * Models: meshes, materials and a tree of nodes from one file. Load it once, and spawn it as often
 * as you like.
 *
 *     tkr_model tree = tkr_model_load("tree.obj");
 *     tkr_object oak = tkr_model_spawn(tree, scene);
 *
 * OBJ with MTL and the course's JSON meshes work in every build. glTF, GLB, FBX, COLLADA, PLY and
 * STL need one with assimp. Every mesh has all six usual attributes: normals and tangents are made
 * where the file has none, coordinates are then zero, and colours white.
 */
#ifndef TUKOR_MODEL_H
#define TUKOR_MODEL_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** What a model's meshes are drawn with. All zero means the file's materials on stock shaders. */
typedef struct tkr_model_options {
    const tkr_material
        *materials;        ///< In mesh order, or one for all. An empty one keeps the file's.
    size_t material_count; ///< How many `materials` there are.
    tkr_program program;   ///< Draws the file's materials in place of the stock shaders.
    bool srgb;             ///< Decodes colour and emissive maps to linear values for `program`.
} tkr_model_options;

/** What a model amounts to, after its nodes' transforms. */
typedef struct tkr_model_info {
    size_t triangles; ///< In one spawned copy.
    vec3s min;        ///< The low corner of the box around it.
    vec3s max;        ///< Its high corner.
    size_t meshes;    ///< For tkr_model_get_mesh. A mesh that several nodes use counts once.
} tkr_model_info;

/**
 * Loads a model, and gives it stock materials that look like the file's. Each call gives meshes and
 * materials of its own, but a file that is loaded already, and has not changed, is not decoded
 * again: the models share their geometry.
 *
 * Errors: TKR_CODE_MISSING_FILE, TKR_CODE_FILE_ACCESS, TKR_CODE_BAD_TEXT, TKR_CODE_BAD_MODEL,
 * TKR_CODE_UNSUPPORTED, TKR_CODE_LIMIT, TKR_CODE_BAD_ARGUMENT. The model is then not tkr_ok, and
 * spawns as a magenta cube. A missing picture or material is only a warning, and a damaged picture
 * fails as in tkr_texture_load.
 */
TKR_API tkr_model tkr_model_load_(tkr_site site, const char *path);
#define tkr_model_load(...) tkr_model_load_(TKR_HERE, __VA_ARGS__)

/**
 * The same with your own materials or your own program. NULL means the defaults.
 *
 * The file's values go to those members of the program's `material` that have these names:
 * `baseColor` (or `diffuseColor` or `solidColor`), `opacity`, `alphaCutoff`, `specularColor`,
 * `shininess`, `emissiveColor`, `metallic`, `roughness`, `normalStrength`, `colorTexture` (or
 * `diffuseTexture`), `opacityTexture`, `normalTexture`, `specularTexture`, `emissiveTexture`,
 * `occlusionTexture`, `metallicTexture` and `roughnessTexture`. For other names, give the program
 * an alias first.
 *
 * Errors: as tkr_model_load; TKR_CODE_WRONG_TYPE for such a member of an unfit type. Warns of
 * TKR_CODE_BAD_ARGUMENT if there are several materials, but not one for each mesh.
 * Lifetime: the options are copied.
 */
TKR_API tkr_model tkr_model_load_with_(tkr_site site, const char *path,
                                       const tkr_model_options *options);
#define tkr_model_load_with(...) tkr_model_load_with_(TKR_HERE, __VA_ARGS__)

/**
 * Makes an object for each of the model's nodes, and returns their root. The root has no transform
 * from the file, so place it as you please. All copies share the model's meshes. Objects take the
 * names of their nodes, for tkr_object_find.
 *
 * Errors: as tkr_object_new.
 * Lifetime: destroying the root removes the whole copy. Destroying the model leaves it.
 */
TKR_API tkr_object tkr_model_spawn_(tkr_site site, tkr_model model, tkr_scene scene);
#define tkr_model_spawn(...) tkr_model_spawn_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a model.
 *
 * Errors: a bad handle gives all zero, and so does a failed load.
 */
TKR_API tkr_model_info tkr_model_get_info_(tkr_site site, tkr_model model);
#define tkr_model_get_info(...) tkr_model_get_info_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the mesh numbered `index`, from 0 in the file's order, without any node's transform. A
 * change to it or to its material shows in every copy of this model. A failed load gives its
 * magenta cube for every index.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no such mesh.
 * Lifetime: the handles of a model's meshes, and of the materials, textures and geometry that it
 * made, go stale with the model. What they stand for lasts as long as something uses it.
 */
TKR_API tkr_mesh tkr_model_get_mesh_(tkr_site site, tkr_model model, size_t index);
#define tkr_model_get_mesh(...) tkr_model_get_mesh_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the name that the file gives a mesh, or "".
 *
 * Errors: as tkr_model_get_mesh, and then "".
 * Lifetime: until the model is destroyed.
 */
TKR_API const char *tkr_model_get_mesh_name_(tkr_site site, tkr_model model, size_t index);
#define tkr_model_get_mesh_name(...) tkr_model_get_mesh_name_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the name that the file gives the material of the mesh numbered `index`, or "".
 *
 * Errors: as tkr_model_get_mesh, and then "".
 * Lifetime: until the model is destroyed.
 */
TKR_API const char *tkr_model_get_material_name_(tkr_site site, tkr_model model, size_t index);
#define tkr_model_get_material_name(...) tkr_model_get_material_name_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
