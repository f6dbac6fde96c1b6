/** @file
 * Finding out where a draw's values come from.
 */
#ifndef TUKOR_TRACE_H
#define TUKOR_TRACE_H

#include <tukor/detail/provider_list.h>
#include <tukor/reflect.h>

#include <stdio.h>

TKR_BEGIN_DECLS

/**
 * Says which provider supplies one uniform of one mesh. For an array, it describes the first
 * element.
 */
typedef struct tkr_supply {
    tkr_mesh mesh;            ///< The mesh being drawn.
    tkr_program program;      ///< The program that the mesh is drawn with.
    tkr_uniform_info uniform; ///< `is_computed` says that the provider computed the value.
    tkr_provider supplier;    ///< The provider of the value. It is empty if the default is used.
} tkr_supply;

/** A function that is told which provider supplies one uniform. It may call only getters. */
typedef void (*tkr_supply_callback)(const tkr_supply *supply, void *user_data);

/**
 * A function that is called before each draw. It may call only getters. `extra` is valid until the
 * function returns.
 */
typedef void (*tkr_draw_observer)(tkr_provider drawable, const tkr_provider *extra, size_t count,
                                  void *user_data);

/**
 * Walks the tree as tkr_draw_with would, but draws nothing. It calls `callback` for every active
 * uniform of every mesh. If several objects of a scene have the same structure, only one of them is
 * reported.
 *
 * Errors: as tkr_draw_with; TKR_CODE_BAD_ARGUMENT for a NULL callback.
 */
TKR_API void tkr_trace_(tkr_site site, tkr_id drawable, const tkr_provider *extra, size_t count,
                        tkr_supply_callback callback, void *user_data);
#define tkr_trace(drawable, ...) tkr_trace_(TKR_HERE, (drawable).provider_id, __VA_ARGS__)

/**
 * Prints the tree below any provider. For each mesh, it prints every uniform with the value that
 * tkr_draw_with would commit, and the provider that supplies the value.
 *
 * Errors: as tkr_draw_with; TKR_CODE_BAD_ARGUMENT for a NULL stream.
 */
TKR_API void tkr_dump_with_(tkr_site site, FILE *stream, tkr_id provider, const tkr_provider *extra,
                            size_t count);
#define tkr_dump_with(stream, provider, ...) \
    tkr_dump_with_(TKR_HERE, stream, (provider).provider_id, __VA_ARGS__)

/**
 * Like tkr_dump_with, but prints to stdout and takes the arguments of tkr_draw:
 * `tkr_dump(scene, camera)`.
 *
 * Errors: as tkr_dump_with.
 */
#define tkr_dump(...) TKR_WITH_PROVIDERS_(tkr_dump_list_, __VA_ARGS__)

/**
 * Sets a function that is called for every draw, and replaces any earlier one. Pass NULL to remove
 * it. The inspector uses this call while it is visible.
 *
 * Errors: none.
 * Lifetime: `user_data` is in use until it is replaced, or until tkr_close.
 */
TKR_API void tkr_set_draw_observer_(tkr_site site, tkr_draw_observer observer, void *user_data);
#define tkr_set_draw_observer(...) tkr_set_draw_observer_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
