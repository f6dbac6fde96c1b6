/** @file
 * Systems: functions that sweep all the objects of a scene that have certain components.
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
 * Inside a system, adding and removing components and destroying objects, scenes and systems wait
 * until it ends. A new object exists at once, but has no components before then.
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

/** Some of the objects that a system runs over. It lasts until the system's function returns. */
typedef struct tkr_chunk {
    size_t count;              ///< How many objects it has; never 0.
    const tkr_object *objects; ///< In the order of its columns.
    size_t first;              ///< How many objects this run has in earlier chunks.
    float time_step;           ///< Seconds since the last frame.
    void *user_data;           ///< The system's own.
} tkr_chunk;

/** Does a system's work on one chunk. */
typedef void (*tkr_system_callback)(const tkr_chunk *chunk);

/**
 * A system to make. The lists hold TKR_TYPE values, in any order.
 *
 * A parallel system has its chunks shared out among threads where Tukor was built with OpenMP. If
 * it writes only to its own chunk, the results are those of one thread. Of Tukor it may call only
 * the `tkr_chunk_` calls, tkr_component_add, tkr_component_remove, tkr_component_get,
 * tkr_component_has, tkr_destroy for objects, tkr_ok and tkr_report, and functions that cannot
 * fail, such as tkr_rotation_from_euler. Every build refuses other calls with TKR_CODE_WRONG_STATE.
 */
typedef struct tkr_system_desc {
    tkr_system_callback run;                            ///< Called for each chunk.
    tkr_component_type *with[TKR_MAX_SYSTEM_TYPES];     ///< An object needs all of these,
    tkr_component_type *without[TKR_MAX_SYSTEM_TYPES];  ///< and none of these.
    tkr_component_type *optional[TKR_MAX_SYSTEM_TYPES]; ///< Columns that a chunk may lack.
    int order;       ///< Lower runs first; equal ones run in the order in which they were made.
    bool parallel;   ///< Chunks may run at the same time.
    void *user_data; ///< For the chunks.
} tkr_system_desc;

/**
 * Makes a system that tkr_scene_update runs, after the objects' own update callbacks. It is
 * destroyed with its scene.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if there is no function, no type in `with`, or a type that is both
 * wanted and shunned.
 */
TKR_API tkr_system tkr_system_new_(tkr_site site, tkr_scene scene, const tkr_system_desc *desc);
#define tkr_system_new(...) tkr_system_new_(TKR_HERE, __VA_ARGS__)

/**
 * Says whether tkr_scene_update runs the system; true at first.
 *
 * Errors: none beyond a bad handle.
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
 * Lifetime: that of the chunk.
 */
TKR_API void *tkr_chunk_column_(tkr_site site, const tkr_chunk *chunk, tkr_component_type *type);
#define tkr_chunk_column(chunk, type) \
    TKR_POINTER_TO_(type, tkr_chunk_column_(TKR_HERE, chunk, TKR_TYPE(type)))

/**
 * Returns the transforms of the chunk's objects, to read and write. What is changed takes effect
 * when the system's function returns.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT, by then, for a transform that is not finite or has a rotation of
 * zero; that object stays as it was.
 * Lifetime: that of the chunk.
 */
TKR_API tkr_transform *tkr_chunk_transforms_(tkr_site site, const tkr_chunk *chunk);
#define tkr_chunk_transforms(chunk) tkr_chunk_transforms_(TKR_HERE, chunk)

TKR_END_DECLS

#endif
