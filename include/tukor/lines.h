/** @file
 * Debug lines: to see a normal, a box or a path without making an object for it.
 *
 *     tkr_lines_add(position, glms_vec3_add(position, velocity), (vec3s){{1, 1, 0}});
 *     ...
 *     tkr_draw(scene, camera);
 *     tkr_lines_draw(camera, NULL);
 *
 * Add lines in world space from anywhere, update callbacks too. They last until the frame ends.
 */
#ifndef TUKOR_LINES_H
#define TUKOR_LINES_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** How lines look. */
typedef struct tkr_line_style {
    float width; ///< In the units of tkr_config, so as wide on any monitor. Default: 2.
    bool on_top; ///< Nothing hides them.
} tkr_line_style;

/**
 * Adds a line to this frame's.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if a number is not finite; TKR_CODE_LIMIT past 4,000,000 lines in
 * a frame.
 */
TKR_API void tkr_lines_add_(tkr_site site, vec3s from, vec3s to, vec3s color);
#define tkr_lines_add(...) tkr_lines_add_(TKR_HERE, __VA_ARGS__)

/**
 * Adds the twelve edges of a box. The corners are in the object's space, or with an empty handle,
 * in the world's.
 *
 * Errors: as tkr_lines_add.
 */
TKR_API void tkr_lines_add_box_(tkr_site site, tkr_object object, vec3s min, vec3s max,
                                vec3s color);
#define tkr_lines_add_box(...) tkr_lines_add_box_(TKR_HERE, __VA_ARGS__)

/**
 * Adds a circle around an axis.
 *
 * Errors: as tkr_lines_add.
 */
TKR_API void tkr_lines_add_circle_(tkr_site site, vec3s center, vec3s axis, float radius,
                                   vec3s color);
#define tkr_lines_add_circle(...) tkr_lines_add_circle_(TKR_HERE, __VA_ARGS__)

/**
 * Adds an object's x, y and z axes in red, green and blue, or with an empty handle, the world's.
 * `length` is in the object's own units.
 *
 * Errors: as tkr_lines_add.
 */
TKR_API void tkr_lines_add_axes_(tkr_site site, tkr_object object, float length);
#define tkr_lines_add_axes(...) tkr_lines_add_axes_(TKR_HERE, __VA_ARGS__)

/**
 * Adds a grid in the plane y = 0 that reaches `cells` squares from the origin each way.
 *
 * Errors: as tkr_lines_add; TKR_CODE_BAD_ARGUMENT unless `cells` is 1 to 10,000.
 */
TKR_API void tkr_lines_add_grid_(tkr_site site, int cells, float spacing, vec3s color);
#define tkr_lines_add_grid(...) tkr_lines_add_grid_(TKR_HERE, __VA_ARGS__)

/**
 * Draws this frame's lines so far in one draw call, through a camera or any other provider of
 * `camera.viewProjMatrix`. It may be called again for another view. NULL means the default style.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the width is negative or not finite.
 */
TKR_API void tkr_lines_draw_(tkr_site site, tkr_id camera, const tkr_line_style *style);
#define tkr_lines_draw(camera, ...) tkr_lines_draw_(TKR_HERE, (camera).provider_id, __VA_ARGS__)

/**
 * Forgets this frame's lines so far, so that the next ones can be drawn in another style.
 *
 * Errors: none.
 */
TKR_API void tkr_lines_clear_(tkr_site site);
#define tkr_lines_clear() tkr_lines_clear_(TKR_HERE)

TKR_END_DECLS

#endif
