/** @file
 * Finding out where a draw's values come from.
 */
#ifndef TUKOR_TRACE_H
#define TUKOR_TRACE_H

#include <tukor/detail/provider_list.h>
#include <tukor/reflect.h>

#include <stdio.h>

TKR_BEGIN_DECLS

/** Where one uniform of one mesh gets its value. For an array, this is about its first element. */
typedef struct tkr_supply {
    tkr_mesh mesh;            ///< The mesh being drawn.
    tkr_program program;      ///< What it is drawn with.
    tkr_uniform_info uniform; ///< `is_computed` says that the supplier computed the value.
    tkr_provider supplier;    ///< Empty if the default applies.
} tkr_supply;

/** Receives one uniform's supply. It may call only getters. */
typedef void (*tkr_supply_callback)(const tkr_supply *supply, void *user_data);

/** Hears of a draw before it happens. It may call only getters. `extra` lasts until it returns. */
typedef void (*tkr_draw_observer)(tkr_provider drawable, const tkr_provider *extra, size_t count,
                                  void *user_data);

/**
 * Walks the tree as tkr_draw_with would, draws nothing, and calls `callback` for every active
 * uniform of every mesh. In a scene, one object stands for all that are put together alike.
 *
 * Errors: as tkr_draw_with; TKR_CODE_BAD_ARGUMENT for a NULL callback.
 */
TKR_API void tkr_trace_(tkr_site site, tkr_id drawable, const tkr_provider *extra, size_t count,
                        tkr_supply_callback callback, void *user_data);
#define tkr_trace(drawable, ...) tkr_trace_(TKR_HERE, (drawable).provider_id, __VA_ARGS__)

/**
 * Prints the tree below any provider, and for each mesh every uniform with its value and the
 * provider that supplies it, as tkr_draw_with would commit them.
 *
 * Errors: as tkr_draw_with; TKR_CODE_BAD_ARGUMENT for a NULL stream.
 */
TKR_API void tkr_dump_with_(tkr_site site, FILE *stream, tkr_id provider, const tkr_provider *extra,
                            size_t count);
#define tkr_dump_with(stream, provider, ...) \
    tkr_dump_with_(TKR_HERE, stream, (provider).provider_id, __VA_ARGS__)

/**
 * Like tkr_dump_with, to stdout, with the arguments of tkr_draw: `tkr_dump(scene, camera)`.
 *
 * Errors: as tkr_dump_with.
 */
#define tkr_dump(...) TKR_WITH_PROVIDERS_(tkr_dump_list_, __VA_ARGS__)

/**
 * Has `observer` called for every draw, in place of any earlier one. NULL means none. The
 * inspector uses this while it is on.
 *
 * Errors: none.
 * Lifetime: `user_data` is in use until it is replaced, or until tkr_close.
 */
TKR_API void tkr_set_draw_observer_(tkr_site site, tkr_draw_observer observer, void *user_data);
#define tkr_set_draw_observer(...) tkr_set_draw_observer_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
