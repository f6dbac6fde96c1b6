/** @file
 * Reflection: calls that tell you what programs declare, what providers have gathered, and how the
 * provider tree is built.
 *
 * To read a list, count up from 0 until the call returns false:
 * `for (size_t i = 0; tkr_uniform_at(material, i, &info); i++)`. The names that you get are valid
 * until tkr_close. A uniform or an attribute is "active" if the driver has not removed it as
 * unused.
 */
#ifndef TUKOR_REFLECT_H
#define TUKOR_REFLECT_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * The type of the numbers in a GLSL type. For a sampler, it is the type of the numbers that the
 * sampler returns.
 */
typedef enum tkr_scalar {
    TKR_SCALAR_FLOAT, ///< float
    TKR_SCALAR_INT,   ///< int
    TKR_SCALAR_UINT,  ///< uint
    TKR_SCALAR_BOOL,  ///< bool
} tkr_scalar;

/** A GLSL type. */
typedef struct tkr_type {
    const char *name;  ///< As GLSL spells it: "vec3", "sampler2D".
    tkr_scalar scalar; ///< The type of each number.
    int columns;       ///< 1 unless it is a matrix.
    int rows;          ///< The size of a vector; 1 for a scalar or a sampler.
    bool is_sampler;   ///< Its value is a texture. That is so for an image too.
    bool is_image;     ///< A shader loads and stores the pixels of that texture.
    bool is_buffer;    ///< Its value is a buffer: it is a storage block or a capture.
} tkr_type;

/** An active uniform. Read its value with the getters of <tukor/uniform.h>. */
typedef struct tkr_uniform_info {
    const char *struct_name; ///< Its struct: "material", "lights[2]", or a block's name.
    const char *name;        ///< The member, as tkr_set takes it.
    const char *shader_name; ///< The whole name in the shader, before any alias.
    tkr_type type;           ///< The type of one element.
    size_t length;           ///< Elements that the driver kept; 1 if it is not an array.
    bool is_array;           ///< True even for an array of one.
    bool is_in_block;        ///< It is a member of a uniform block.
    bool is_computed; ///< The provider computes it unless it is set; false in a program's list.
} tkr_uniform_info;

/** A vertex attribute or a fragment output. */
typedef struct tkr_variable_info {
    const char *name; ///< For an attribute, after any alias.
    tkr_type type;    ///< The type of one element.
    size_t length;    ///< 1 if it is not an array.
    int location;     ///< As OpenGL gives it.
} tkr_variable_info;

/**
 * The kind of a provider. When you know the kind, you can make a typed handle from the `id`:
 * `(tkr_object){provider.id}`.
 */
typedef enum tkr_provider_kind {
    TKR_PROVIDER_NONE,     ///< An empty or stale handle.
    TKR_PROVIDER_FREE,     ///< Made by tkr_provider_new.
    TKR_PROVIDER_PROGRAM,  ///< A tkr_program.
    TKR_PROVIDER_MATERIAL, ///< A tkr_material.
    TKR_PROVIDER_MESH,     ///< A tkr_mesh.
    TKR_PROVIDER_OBJECT,   ///< A tkr_object.
    TKR_PROVIDER_SCENE,    ///< A tkr_scene.
    TKR_PROVIDER_CAMERA,   ///< A tkr_camera.
    TKR_PROVIDER_LIGHT,    ///< A tkr_light.
} tkr_provider_kind;

/**
 * Describes one of a program's active uniforms. The list has the uniforms of all structs. For a
 * program that failed to load, the list is empty.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_program_uniform_at_(tkr_site site, tkr_program program, size_t index,
                                     tkr_uniform_info *info);
#define tkr_program_uniform_at(...) tkr_program_uniform_at_(TKR_HERE, __VA_ARGS__)

/**
 * Describes an active vertex attribute.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_program_attribute_at_(tkr_site site, tkr_program program, size_t index,
                                       tkr_variable_info *info);
#define tkr_program_attribute_at(...) tkr_program_attribute_at_(TKR_HERE, __VA_ARGS__)

/**
 * Describes a fragment output.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_program_output_at_(tkr_site site, tkr_program program, size_t index,
                                    tkr_variable_info *info);
#define tkr_program_output_at(...) tkr_program_output_at_(TKR_HERE, __VA_ARGS__)

/**
 * Returns why objects drawn with this program cannot be instanced, or NULL if they can.
 *
 * Errors: only a bad handle.
 * Lifetime: the text is static.
 */
TKR_API const char *tkr_program_get_instancing_obstacle_(tkr_site site, tkr_program program);
#define tkr_program_get_instancing_obstacle(...) \
    tkr_program_get_instancing_obstacle_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether objects that are drawn with this program can be culled (skipped when they are
 * outside the view). This is true if the vertex shader computes the position in the usual way.
 *
 * Errors: only a bad handle.
 */
TKR_API bool tkr_program_is_cullable_(tkr_site site, tkr_program program);
#define tkr_program_is_cullable(...) tkr_program_is_cullable_(TKR_HERE, __VA_ARGS__)

/**
 * Returns why objects drawn with this program cannot be culled, or NULL if they can.
 *
 * Errors: only a bad handle.
 * Lifetime: the text is static.
 */
TKR_API const char *tkr_program_get_culling_obstacle_(tkr_site site, tkr_program program);
#define tkr_program_get_culling_obstacle(...) \
    tkr_program_get_culling_obstacle_(TKR_HERE, __VA_ARGS__)

/**
 * Describes one of the uniforms that any provider has gathered.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_uniform_at_(tkr_site site, tkr_id provider, size_t index, tkr_uniform_info *info);
#define tkr_uniform_at(provider, ...) tkr_uniform_at_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Reads one of the struct names of any provider.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_struct_name_at_(tkr_site site, tkr_id provider, size_t index, const char **name);
#define tkr_struct_name_at(provider, ...) \
    tkr_struct_name_at_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Reads one of the children of any provider. The handle is stale if the child was destroyed but is
 * still in use. To list a scene's objects, use tkr_scene_get_objects.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_child_at_(tkr_site site, tkr_id provider, size_t index, tkr_provider *child);
#define tkr_child_at(provider, ...) tkr_child_at_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Returns the kind of any provider.
 *
 * Errors: none.
 */
TKR_API tkr_provider_kind tkr_get_kind_(tkr_id provider);
#define tkr_get_kind(...) tkr_get_kind_((__VA_ARGS__).provider_id)

/**
 * Moves to the next provider of a kind, in no particular order. Destroyed providers are skipped.
 * Start with an empty handle. The call returns false when there are no more providers.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL or an unknown kind.
 */
TKR_API bool tkr_next_provider_(tkr_site site, tkr_provider_kind kind, tkr_provider *provider);
#define tkr_next_provider(...) tkr_next_provider_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
