/** @file
 * Text on the screen, for scores, help and labels: `tkr_text_draw(16, 16, NULL, "Hello")`.
 *
 * The built-in font has one width for all characters, and is sharp at any size. It has ASCII, the
 * common accented letters of Western Europe and Hungary, and a few signs; any other character, and
 * any byte that is not UTF-8, shows as a box. "\n" starts a line, and "\t" goes on to a multiple of
 * four columns. Sizes and places are in the units of tkr_config, so text is as large on any
 * monitor.
 */
#ifndef TUKOR_TEXT_H
#define TUKOR_TEXT_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** A point of the viewport, at which the same point of the text is put. */
typedef enum tkr_anchor {
    TKR_ANCHOR_TOP_LEFT,     ///< The top left corner.
    TKR_ANCHOR_TOP,          ///< The middle of the top edge.
    TKR_ANCHOR_TOP_RIGHT,    ///< The top right corner.
    TKR_ANCHOR_LEFT,         ///< The middle of the left edge.
    TKR_ANCHOR_CENTER,       ///< The middle.
    TKR_ANCHOR_RIGHT,        ///< The middle of the right edge.
    TKR_ANCHOR_BOTTOM_LEFT,  ///< The bottom left corner.
    TKR_ANCHOR_BOTTOM,       ///< The middle of the bottom edge.
    TKR_ANCHOR_BOTTOM_RIGHT, ///< The bottom right corner.
} tkr_anchor;

/** How text looks. */
typedef struct tkr_text_style {
    vec4s color;       ///< With alpha. All zero means white.
    vec4s outline;     ///< The colour of a rim that sets it off from any background. Default: none.
    float size;        ///< A character is 0.55 of it wide, and a line 1.25 high. Default: 18.
    tkr_anchor anchor; ///< It also aligns the lines: left, centred or right.
    bool bold;         ///< Thicker strokes, in the same space.
} tkr_text_style;

/**
 * Draws UTF-8 text at once, over all that is there, in one draw call. `x` and `y` move it from its
 * anchor: inwards from an edge, and otherwise right and down. NULL means the default style. The
 * text is shown as it is; a "%" means nothing.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL text, an unknown anchor, a negative size, or a number that
 * is not finite.
 */
TKR_API void tkr_text_draw_(tkr_site site, float x, float y, const tkr_text_style *style,
                            const char *text);
#define tkr_text_draw(...) tkr_text_draw_(TKR_HERE, __VA_ARGS__)

/**
 * The same, formatted as by printf: `tkr_text_printf(16, 16, NULL, "Score %d", score)`.
 *
 * Errors: as tkr_text_draw.
 */
TKR_API void tkr_text_printf_(tkr_site site, float x, float y, const tkr_text_style *style,
                              const char *format, ...) TKR_PRINTF_(5, 6);
#define tkr_text_printf(...) tkr_text_printf_(TKR_HERE, __VA_ARGS__)

/**
 * Draws text with its anchor point where the camera sees `position`, unless that is behind it.
 *
 * Errors: as tkr_text_draw.
 */
TKR_API void tkr_text_draw_label_(tkr_site site, tkr_camera camera, vec3s position,
                                  const tkr_text_style *style, const char *text);
#define tkr_text_draw_label(...) tkr_text_draw_label_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the width and the height that the text takes.
 *
 * Errors: as tkr_text_draw, and then zeros.
 */
TKR_API vec2s tkr_text_measure_(tkr_site site, const tkr_text_style *style, const char *text);
#define tkr_text_measure(...) tkr_text_measure_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
