/** @file
 * Handles: small typed values that stand for the things Tukor owns.
 *
 * You may copy handles freely. A handle that is all zero is empty. A handle that you have destroyed
 * is stale, and it stays stale even after tkr_close and another tkr_open. If you pass an empty or
 * stale handle (a "bad handle") to any call, the call reports TKR_CODE_EMPTY_HANDLE or
 * TKR_CODE_STALE_HANDLE and does nothing. A constructor that fails reports the reason. Other calls
 * ignore the handle that it returns, so one mistake gives only one message.
 */
#ifndef TUKOR_HANDLE_H
#define TUKOR_HANDLE_H

#include <tukor/api.h>

/** The number inside a handle. Two handles stand for the same thing if their `id`s are equal. */
typedef uint64_t tkr_id;

#ifdef __cplusplus
namespace tkr {
class uniform;
}
// <tukor/tukor.hpp> defines the operator.
#define TKR_SUBSCRIPT_                                                                   \
    template <class Uniform = tkr::uniform> Uniform operator[](const char *name) const { \
        return Uniform(provider_id, name);                                               \
    }
#else
#define TKR_SUBSCRIPT_
#endif

#define TKR_HANDLE_(name) \
    typedef struct name { \
        tkr_id id;        \
    } name

// Only providers have a `provider_id`, so passing anything else as one does not compile.
#define TKR_PROVIDER_HANDLE_(name) \
    typedef union name {           \
        tkr_id id;                 \
        tkr_id provider_id;        \
        TKR_SUBSCRIPT_             \
    } name

/**
 * A provider from tkr_provider_new, or any other provider after tkr_as_provider has converted it.
 */
TKR_PROVIDER_HANDLE_(tkr_provider);
/** Linked shaders. Supplies the struct `program`. */
TKR_PROVIDER_HANDLE_(tkr_program);
/** A program, values and pipeline state. Supplies `material` and uniforms outside any struct. */
TKR_PROVIDER_HANDLE_(tkr_material);
/** A material and a geometry. Supplies `mesh`. */
TKR_PROVIDER_HANDLE_(tkr_mesh);
/** A transform and any number of meshes. Supplies `gameObject`. */
TKR_PROVIDER_HANDLE_(tkr_object);
/** A set of objects. Supplies `scene`. */
TKR_PROVIDER_HANDLE_(tkr_scene);
/** A view and a projection. Supplies `camera`. */
TKR_PROVIDER_HANDLE_(tkr_camera);
/** A directional, point or spot light. Supplies one element of `lights`. */
TKR_PROVIDER_HANDLE_(tkr_light);
/** Vertices and the way to draw them. */
TKR_HANDLE_(tkr_geometry);
/** An image that shaders sample. */
TKR_HANDLE_(tkr_texture);
/** Memory on the graphics card that shaders read and write. */
TKR_HANDLE_(tkr_buffer);
/** Textures to draw into. */
TKR_HANDLE_(tkr_target);
/** A loaded model file. */
TKR_HANDLE_(tkr_model);
/** The name of a member, which tkr_uniform_named has already looked up. */
TKR_HANDLE_(tkr_uniform);

/**
 * Converts any provider to a tkr_provider, so that one array can hold providers of different types.
 *
 * Errors: none.
 */
#ifdef __cplusplus
#define tkr_as_provider(...) (tkr_provider{(__VA_ARGS__).provider_id})
#else
#define tkr_as_provider(...) ((tkr_provider){(__VA_ARGS__).provider_id})
#endif

TKR_BEGIN_DECLS

/**
 * Tells whether a handle of any type can be used. It returns false if the handle is empty or
 * destroyed, or if its file failed to load.
 *
 * Errors: none.
 */
TKR_API bool tkr_ok_(tkr_id handle);
#define tkr_ok(...) tkr_ok_((__VA_ARGS__).id)

/**
 * Destroys a handle of any type. This is optional, because tkr_close destroys everything that is
 * left. You may destroy things in any order.
 *
 * A destroyed object, light, emitter, shadow, environment or post-processing chain leaves every
 * parent at once, and no longer costs any time or memory. Destroying an object also destroys its
 * transform children, and destroying a scene destroys its objects.
 *
 * A destroyed program, material, mesh, geometry, texture, camera, or provider of your own stays in
 * use for as long as something holds it. Only its handle becomes stale at once.
 *
 * This call does nothing for an empty handle or a shared shape. Inside a system, an object, a scene
 * or a system is destroyed only when the running system ends.
 *
 * Errors: TKR_CODE_STALE_HANDLE if it was destroyed before.
 */
TKR_API void tkr_destroy_(tkr_site site, tkr_id handle);
#define tkr_destroy(...) tkr_destroy_(TKR_HERE, (__VA_ARGS__).id)

TKR_END_DECLS

#endif
