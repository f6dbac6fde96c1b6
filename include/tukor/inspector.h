/** @file
 * The inspector: panels over the running program, in which you can see and edit providers and their
 * uniforms.
 *
 *     tkr_open(NULL);
 *     tkr_inspector_enable();
 *
 * The inspector is a separate library, `tukor-inspect`, and <tukor/tukor.h> does not include this
 * header. While the inspector is visible, it replaces any draw observer, and input on its panels
 * does not reach the program. Every call in this header enables the inspector, except the two
 * getters.
 */
#ifndef TUKOR_INSPECTOR_H
#define TUKOR_INSPECTOR_H

#include <tukor/handle.h>

TKR_BEGIN_DECLS

/**
 * Turns the inspector on until tkr_close. F1 then shows and hides it. It starts visible only in a
 * window that Tukor has opened, and only if TUKOR_SCREENSHOT is not set. So it never appears in a
 * picture that is taken for grading or testing.
 *
 * Errors: none.
 */
TKR_API void tkr_inspector_enable_(tkr_site site);
#define tkr_inspector_enable() tkr_inspector_enable_(TKR_HERE)

/**
 * Shows or hides the panels, with or without a window.
 *
 * Errors: none.
 */
TKR_API void tkr_inspector_set_visible_(tkr_site site, bool visible);
#define tkr_inspector_set_visible(...) tkr_inspector_set_visible_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether the panels are showing.
 *
 * Errors: none. It returns false unless the inspector is enabled.
 */
TKR_API bool tkr_inspector_is_visible(void);

/**
 * Selects any provider, as a click would. An empty or stale handle selects nothing.
 *
 * Errors: none.
 */
TKR_API void tkr_inspector_select_(tkr_site site, tkr_id provider);
#define tkr_inspector_select(...) tkr_inspector_select_(TKR_HERE, (__VA_ARGS__).provider_id)

/**
 * Returns the provider that is selected, or an empty handle.
 *
 * Errors: none.
 */
TKR_API tkr_provider tkr_inspector_get_selection(void);

/**
 * Draws this frame's panels now, instead of in the next tkr_frame. You need this only if your
 * program swaps the buffers of its own window. Call it just before the swap, and pass the input on
 * with the `tkr_inject_` calls.
 *
 * Errors: none.
 */
TKR_API void tkr_inspector_draw_(tkr_site site);
#define tkr_inspector_draw() tkr_inspector_draw_(TKR_HERE)

TKR_END_DECLS

#endif
