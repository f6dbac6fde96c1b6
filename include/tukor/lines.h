/** @file
 * Debug lines, which let you see a normal, a box or a path without making an object for it.
 *
 *     tkr_lines_add(position, glms_vec3_add(position, velocity), (vec3s){{1, 1, 0}});
 *     ...
 *     tkr_draw(scene, camera);
 *     tkr_lines_draw(camera, NULL);
 *
 * The points of a line are in world space. You may add lines anywhere in your code, including
 * update callbacks. They last until the frame ends.
 */
#ifndef TUKOR_LINES_H
#define TUKOR_LINES_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** How lines look. */
typedef struct tkr_line_style {
    float width; ///< In the units of the window's size, so it suits any monitor. Default: 2.
    bool on_top; ///< If true, the lines are drawn in front of everything else.
} tkr_line_style;

/**
 * Adds a line to the lines of this frame.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if a number is not finite; TKR_CODE_LIMIT past 4,000,000 lines in a
 * frame.
 */
TKR_API void tkr_lines_add_(tkr_site site, vec3s from, vec3s to, vec3s color);
#define tkr_lines_add(...) tkr_lines_add_(TKR_HERE, __VA_ARGS__)

/**
 * Adds the twelve edges of a box. The corners are in the object's space. If the object handle is
 * empty, they are in world space.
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
 * Adds an object's x, y and z axes in red, green and blue. If the object handle is empty, it adds
 * the axes of the world. `length` is in the object's own units.
 *
 * Errors: as tkr_lines_add.
 */
TKR_API void tkr_lines_add_axes_(tkr_site site, tkr_object object, float length);
#define tkr_lines_add_axes(...) tkr_lines_add_axes_(TKR_HERE, __VA_ARGS__)

/**
 * Adds a grid in the plane y = 0. The grid extends `cells` squares from the origin in each
 * direction.
 *
 * Errors: as tkr_lines_add; TKR_CODE_BAD_ARGUMENT unless `cells` is 1 to 10,000.
 */
TKR_API void tkr_lines_add_grid_(tkr_site site, int cells, float spacing, vec3s color);
#define tkr_lines_add_grid(...) tkr_lines_add_grid_(TKR_HERE, __VA_ARGS__)

/**
 * Draws all the lines that were added so far in this frame, in one draw call. Pass a camera, or any
 * other provider of `camera.viewProjMatrix`. You may call this again for another view. If the style
 * is NULL, the default style is used.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT if the width is negative or not finite.
 */
TKR_API void tkr_lines_draw_(tkr_site site, tkr_id camera, const tkr_line_style *style);
#define tkr_lines_draw(camera, ...) tkr_lines_draw_(TKR_HERE, (camera).provider_id, __VA_ARGS__)

/**
 * Removes the lines that were added so far in this frame, so that you can draw the next ones in
 * another style.
 *
 * Errors: none.
 */
TKR_API void tkr_lines_clear_(tkr_site site);
#define tkr_lines_clear() tkr_lines_clear_(TKR_HERE)

TKR_END_DECLS

#endif
