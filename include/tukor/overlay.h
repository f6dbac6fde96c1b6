/** @file
 * Rectangles, images and text in areas of the screen, for menus, buttons and health bars.
 *
 *     tkr_area button = {0, 40, 200, 48, TKR_ANCHOR_BOTTOM};
 *     tkr_overlay_draw_rect(button, (vec4s){{0.2f, 0.3f, 0.6f, 1}});
 *     tkr_overlay_draw_text(button, &(tkr_text_style){.anchor = TKR_ANCHOR_CENTER}, "Play");
 *     if (tkr_overlay_has_cursor(button) && tkr_button_pressed(TKR_BUTTON_LEFT))
 *         puts("clicked");
 *
 * Each call draws on top of everything that has been drawn so far. The units are those of the
 * calls in <tukor/text.h>, and of the window's size in tkr_config, so things look the same size on
 * any monitor. Positions are measured in the current viewport. With tkr_config.no_raw_gl, all of
 * these calls and all texts share one draw call, until a second texture is shown.
 */
#ifndef TUKOR_OVERLAY_H
#define TUKOR_OVERLAY_H

#include <tukor/target.h>
#include <tukor/text.h>

TKR_BEGIN_DECLS

/**
 * A rectangle of the viewport. It is placed as text is: its anchor point is put at the same point
 * of the viewport, and then `x` and `y` move it. Its edges are rounded to whole pixels.
 */
typedef struct tkr_area {
    float x;           ///< Inwards from the left or right edge, or right from the middle.
    float y;           ///< Inwards from the top or bottom edge, or down from the middle.
    float width;       ///< Not negative.
    float height;      ///< Not negative.
    tkr_anchor anchor; ///< Default: the top left corner.
} tkr_area;

/**
 * Fills an area with a colour. An alpha below 1 lets the picture show through.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for a negative size, an unknown anchor, or a number that is not
 * finite.
 */
TKR_API void tkr_overlay_draw_rect_(tkr_site site, tkr_area area, vec4s color);
#define tkr_overlay_draw_rect(...) tkr_overlay_draw_rect_(TKR_HERE, __VA_ARGS__)

/** How an image looks. */
typedef struct tkr_image_style {
    vec4s color; ///< The image is multiplied by this, with alpha. All zero means white.
    /// The part to show, in pixels of the texture from its top left corner. A width or height of
    /// zero reaches to the far side, so all zero is the whole texture.
    tkr_rect part;
    bool mirror; ///< Swaps left and right.
} tkr_image_style;

/**
 * Stretches a texture, or a part of it, over an area. It is upright, also if it comes from a render
 * target, and its alpha is its opacity. If the style is NULL, the default style is used.
 *
 * Errors: those of tkr_overlay_draw_rect; TKR_CODE_BAD_ARGUMENT if the part goes outside the
 * texture, or the texture is not 2D or holds integers.
 */
TKR_API void tkr_overlay_draw_image_(tkr_site site, tkr_area area, tkr_texture texture,
                                     const tkr_image_style *style);
#define tkr_overlay_draw_image(...) tkr_overlay_draw_image_(TKR_HERE, __VA_ARGS__)

/**
 * Draws text in an area. The style's anchor is then a point of the area. Lines wrap at the area's
 * width, unless the style has a `wrap_width`. Text that is too tall goes outside the area.
 *
 * Errors: those of tkr_overlay_draw_rect and of tkr_text_draw.
 */
TKR_API void tkr_overlay_draw_text_(tkr_site site, tkr_area area, const tkr_text_style *style,
                                    const char *text);
#define tkr_overlay_draw_text(...) tkr_overlay_draw_text_(TKR_HERE, __VA_ARGS__)

/**
 * Tells whether the cursor is on one of the pixels that tkr_overlay_draw_rect would fill.
 *
 * Errors: those of tkr_overlay_draw_rect. The result is then false.
 */
TKR_API bool tkr_overlay_has_cursor_(tkr_site site, tkr_area area);
#define tkr_overlay_has_cursor(...) tkr_overlay_has_cursor_(TKR_HERE, __VA_ARGS__)

/**
 * Returns where the cursor is, in the units of areas and text, from the viewport's top left corner.
 * tkr_get_cursor gives pixels instead, which are smaller on a high-density monitor.
 *
 * Errors: none.
 */
TKR_API vec2s tkr_overlay_get_cursor_(tkr_site site);
#define tkr_overlay_get_cursor() tkr_overlay_get_cursor_(TKR_HERE)

/**
 * Returns the width and the height of the viewport, in the units of areas and text.
 *
 * Errors: none.
 */
TKR_API vec2s tkr_overlay_get_size_(tkr_site site);
#define tkr_overlay_get_size() tkr_overlay_get_size_(TKR_HERE)

TKR_END_DECLS

#endif
