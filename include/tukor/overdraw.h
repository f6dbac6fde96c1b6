/** @file
 * The overdraw view, which shows how many surfaces cover each pixel. Surfaces that are hidden
 * behind others count too.
 *
 * A count of 0 is black, 1 is blue, 2 is green, 4 is yellow, 8 is red, and 16 or more is white.
 */
#ifndef TUKOR_OVERDRAW_H
#define TUKOR_OVERDRAW_H

#include <tukor/detail/provider_list.h>
#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Fills the viewport with the overdraw of what tkr_draw_with would draw. It counts front faces at
 * the places where `modelMatrix` and the camera put them. Particles and impostors are placed
 * correctly, but if any other vertex shader moves vertices, that movement is ignored.
 *
 * Errors: as tkr_draw_with; TKR_CODE_BAD_ARGUMENT for more than 31 extras.
 */
TKR_API void tkr_draw_overdraw_with_(tkr_site site, tkr_id drawable, const tkr_provider *extra,
                                     size_t count);
#define tkr_draw_overdraw_with(drawable, ...) \
    tkr_draw_overdraw_with_(TKR_HERE, (drawable).provider_id, __VA_ARGS__)

/**
 * Like tkr_draw_overdraw_with, but with the arguments of tkr_draw:
 * `tkr_draw_overdraw(scene, camera)`.
 *
 * Errors: as tkr_draw_overdraw_with.
 */
#define tkr_draw_overdraw(...) TKR_WITH_PROVIDERS_(tkr_draw_overdraw_list_, __VA_ARGS__)

TKR_END_DECLS

#endif
