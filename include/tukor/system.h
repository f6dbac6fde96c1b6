/** @file
 * Systems: functions that run over all the objects of a scene that have certain components.
 *
 *     static void fly(const tkr_chunk *chunk) {
 *         const body *bodies = tkr_chunk_column(chunk, body);
 *         tkr_transform *transforms = tkr_chunk_transforms(chunk);
 *         for (size_t i = 0; i < chunk->count; i++)
 *             transforms[i].position.y += bodies[i].velocity.y * chunk->time_step;
 *     }
 *
 *     tkr_system_new(scene, &(tkr_system_desc){.run = fly, .with = {TKR_TYPE(body)}});
 *
 * Inside a system, some changes happen only when the system ends: adding and removing components,
 * and destroying objects, scenes and systems. A new object exists at once, but it has no components
 * until the system ends.
 */
#ifndef TUKOR_SYSTEM_H
#define TUKOR_SYSTEM_H

#include <tukor/component.h>
#include <tukor/transform.h>

TKR_BEGIN_DECLS

/** A function, and the objects of one scene that it runs over. */
TKR_HANDLE_(tkr_system);

/** The most types in each list of a tkr_system_desc. */
#define TKR_MAX_SYSTEM_TYPES 8

/**
 * A chunk: one group of the objects that a system runs over. It has a column (an array) for each
 * component type. It is valid until the system's function returns.
 */
typedef struct tkr_chunk {
    size_t count;              ///< How many objects it has; never 0.
    const tkr_object *objects; ///< The objects, in the same order as in the columns.
    size_t first;              ///< How many objects were in the earlier chunks of this run.
    float time_step;           ///< Seconds since the last frame.
    void *user_data;           ///< The pointer from tkr_system_desc.
} tkr_chunk;

/** Does a system's work on one chunk. */
typedef void (*tkr_system_callback)(const tkr_chunk *chunk);

/**
 * Describes a system to make. The lists hold TKR_TYPE values, in any order.
 *
 * If Tukor was built with OpenMP, the chunks of a parallel system are divided among several
 * threads. If the function writes only to its own chunk, the results are the same as with one
 * thread. A parallel system may call only these Tukor functions: the `tkr_chunk_` calls,
 * tkr_component_add, tkr_component_remove, tkr_component_get, tkr_component_has, tkr_destroy for
 * objects, tkr_ok, tkr_report, and functions that cannot fail, such as tkr_rotation_from_euler.
 * Every build refuses other calls with TKR_CODE_WRONG_STATE.
 */
typedef struct tkr_system_desc {
    tkr_system_callback run;                            ///< Called for each chunk.
    tkr_component_type *with[TKR_MAX_SYSTEM_TYPES];     ///< An object must have all of these.
    tkr_component_type *without[TKR_MAX_SYSTEM_TYPES];  ///< An object must have none of these.
    tkr_component_type *optional[TKR_MAX_SYSTEM_TYPES]; ///< Columns that a chunk may lack.
    /// Systems with a lower number run first. Systems with the same number run in the order in
    /// which they were made.
    int order;
    bool parallel;   ///< Chunks may run at the same time.
    void *user_data; ///< Passed to the function in each chunk.
} tkr_system_desc;

/**
 * Makes a system that tkr_scene_update runs, after the objects' own update callbacks. It is
 * destroyed with its scene.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no function, no type in `with`, or a type that is in
 * `without` and also in another list.
 */
TKR_API tkr_system tkr_system_new_(tkr_site site, tkr_scene scene, const tkr_system_desc *desc);
#define tkr_system_new(...) tkr_system_new_(TKR_HERE, __VA_ARGS__)

/**
 * Sets whether tkr_scene_update runs the system. A new system is enabled.
 *
 * Errors: only a bad handle.
 */
TKR_API void tkr_system_set_enabled_(tkr_site site, tkr_system system, bool enabled);
#define tkr_system_set_enabled(...) tkr_system_set_enabled_(TKR_HERE, __VA_ARGS__)

/**
 * Runs one system now, enabled or not, with a time step of your choice.
 *
 * Errors: TKR_CODE_WRONG_STATE inside a system.
 */
TKR_API void tkr_system_run_(tkr_site site, tkr_system system, float time_step);
#define tkr_system_run(...) tkr_system_run_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the chunk's `count` components of one type, as an array of that type to read and write.
 * For an optional type that its objects lack, it returns NULL.
 *
 * Errors: TKR_CODE_BAD_COMPONENT if the system does not list the type in `with` or `optional`. The
 * array then holds zeros.
 * Lifetime: the array is valid for as long as the chunk is.
 */
TKR_API void *tkr_chunk_column_(tkr_site site, const tkr_chunk *chunk, tkr_component_type *type);
#define tkr_chunk_column(chunk, type) \
    TKR_POINTER_TO_(type, tkr_chunk_column_(TKR_HERE, chunk, TKR_TYPE(type)))

/**
 * Returns the transforms of the chunk's objects, to read and write. Your changes take effect when
 * the system's function returns.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT, when the function returns, for a transform that is not finite or
 * whose quaternion is zero. That object is then unchanged.
 * Lifetime: the array is valid for as long as the chunk is.
 */
TKR_API tkr_transform *tkr_chunk_transforms_(tkr_site site, const tkr_chunk *chunk);
#define tkr_chunk_transforms(chunk) tkr_chunk_transforms_(TKR_HERE, chunk)

TKR_END_DECLS

#endif
