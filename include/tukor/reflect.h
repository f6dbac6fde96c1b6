/** @file
 * Reflection: what programs declare, what providers gathered, and how the tree is put together.
 *
 * Each list is read by counting up from 0 until the call gives false:
 * `for (size_t i = 0; tkr_uniform_at(material, i, &info); i++)`. Names last until tkr_close.
 */
#ifndef TUKOR_REFLECT_H
#define TUKOR_REFLECT_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/** What a type's components are, or what a sampler returns. */
typedef enum tkr_scalar {
    TKR_SCALAR_FLOAT, ///< float
    TKR_SCALAR_INT,   ///< int
    TKR_SCALAR_UINT,  ///< uint
    TKR_SCALAR_BOOL,  ///< bool
} tkr_scalar;

/** A GLSL type. */
typedef struct tkr_type {
    const char *name;  ///< As GLSL spells it: "vec3", "sampler2D".
    tkr_scalar scalar; ///< Of each component.
    int columns;       ///< 1 unless it is a matrix.
    int rows;          ///< The width of a vector; 1 for a scalar or a sampler.
    bool is_sampler;   ///< Its value is a texture.
} tkr_type;

/** An active uniform. Read its value with the getters of <tukor/uniform.h>. */
typedef struct tkr_uniform_info {
    const char *struct_name; ///< Whose it is: "material", "lights[2]", or a block's name.
    const char *name;        ///< The member, as tkr_set takes it.
    const char *shader_name; ///< The whole name in the shader, before any alias.
    tkr_type type;           ///< Of one element.
    size_t length;           ///< Elements that the driver kept; 1 if it is no array.
    bool is_array;           ///< True even for an array of one.
    bool is_in_block;        ///< It is a member of a uniform block.
    bool is_computed; ///< The provider computes it unless it is set; false in a program's list.
} tkr_uniform_info;

/** A vertex attribute or a fragment output. */
typedef struct tkr_variable_info {
    const char *name; ///< For an attribute, after any alias.
    tkr_type type;    ///< Of one element.
    size_t length;    ///< 1 if it is no array.
    int location;     ///< As OpenGL gives it.
} tkr_variable_info;

/** What a provider is. Its `id` makes the typed handle: `(tkr_object){provider.id}`. */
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
 * Describes one of all the active uniforms of a program, whoever supplies it. A program that failed
 * has none.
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
 * Errors: none beyond a bad handle.
 * Lifetime: the text is static.
 */
TKR_API const char *tkr_program_get_instancing_obstacle_(tkr_site site, tkr_program program);
#define tkr_program_get_instancing_obstacle(...) \
    tkr_program_get_instancing_obstacle_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether the vertex shader is plain enough for objects outside the view to be skipped.
 *
 * Errors: none beyond a bad handle.
 */
TKR_API bool tkr_program_is_cullable_(tkr_site site, tkr_program program);
#define tkr_program_is_cullable(...) tkr_program_is_cullable_(TKR_HERE, __VA_ARGS__)

/**
 * Describes one of the uniforms that any provider has gathered.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_uniform_at_(tkr_site site, tkr_id provider, size_t index, tkr_uniform_info *info);
#define tkr_uniform_at(provider, ...) tkr_uniform_at_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Gives one of the struct names that any provider answers to.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_struct_name_at_(tkr_site site, tkr_id provider, size_t index, const char **name);
#define tkr_struct_name_at(provider, ...) \
    tkr_struct_name_at_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Gives one of any provider's children. The handle is stale if the child was destroyed and lives
 * on only in its users. For a scene's objects, see tkr_scene_get_objects.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL.
 */
TKR_API bool tkr_child_at_(tkr_site site, tkr_id provider, size_t index, tkr_provider *child);
#define tkr_child_at(provider, ...) tkr_child_at_(TKR_HERE, (provider).provider_id, __VA_ARGS__)

/**
 * Tells what any provider is.
 *
 * Errors: none.
 */
TKR_API tkr_provider_kind tkr_get_kind_(tkr_id provider);
#define tkr_get_kind(...) tkr_get_kind_((__VA_ARGS__).provider_id)

/**
 * Steps to the next live provider of a kind, in no stated order. Start with an empty handle; false
 * means that there are no more.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL or an unknown kind.
 */
TKR_API bool tkr_next_provider_(tkr_site site, tkr_provider_kind kind, tkr_provider *provider);
#define tkr_next_provider(...) tkr_next_provider_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
