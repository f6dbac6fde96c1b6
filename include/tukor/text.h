/** @file
 * Text on the screen, for scores, help and labels: `tkr_text_draw(16, 16, NULL, "Hello")`.
 *
 * The built-in font has the same width for all characters, and is sharp at any size. It has ASCII,
 * the letters and quotation marks of most European languages that use the Latin alphabet, and a few
 * signs. For other alphabets or another look, load a font with tkr_font_load. A character that is
 * missing, or a byte that is not UTF-8, shows as a box and gives the note TKR_CODE_MISSING_GLYPH.
 *
 * "\n" starts a new line, and "\t" moves to the next multiple of four spaces. Sizes and positions
 * are in the same units as the window's size in tkr_config, so text looks the same size on any
 * monitor.
 */
#ifndef TUKOR_TEXT_H
#define TUKOR_TEXT_H

#include <tukor/font.h>
#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/**
 * An anchor: a point of the viewport. The matching point of the text is put there. For example, the
 * text's top right corner is put at the viewport's top right corner.
 */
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
    vec4s color;   ///< The colour, with alpha. All zero means white.
    vec4s outline; ///< The colour of a border around the letters. Default: no border.
    /// The size of an em, as on a web page. In the built-in font, a character is 0.55 times this
    /// wide, and a line 1.25 times this high. Default: 18.
    float size;
    tkr_anchor anchor; ///< Where the text is put. It also aligns the lines left, centred or right.
    bool bold;         ///< Makes the strokes thicker. The text keeps its size.
    tkr_font font;     ///< Default: the built-in font.
    /// Lines that are wider than this break between words. Default: they break only at "\n".
    float wrap_width;
} tkr_text_style;

/**
 * Draws UTF-8 text on top of everything that has been drawn so far, in one draw call. With
 * tkr_config.no_raw_gl, texts that follow each other share that draw call.
 * `x` and `y` move the text away from its anchor. From an edge, they move it inwards. From the
 * middle, they move it right and down. If the style is NULL, the default style is used. A "%" in
 * the text has no special meaning.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT for NULL text, an unknown anchor, a negative size, a number that is
 * not finite, or a loaded font that would be larger than TKR_MAX_GLYPH_SIZE.
 */
TKR_API void tkr_text_draw_(tkr_site site, float x, float y, const tkr_text_style *style,
                            const char *text);
#define tkr_text_draw(...) tkr_text_draw_(TKR_HERE, __VA_ARGS__)

/**
 * Like tkr_text_draw, but formats the text as printf does:
 * `tkr_text_printf(16, 16, NULL, "Score %d", score)`.
 *
 * Errors: as tkr_text_draw.
 */
TKR_API void tkr_text_printf_(tkr_site site, float x, float y, const tkr_text_style *style,
                              const char *format, ...) TKR_PRINTF_(5, 6);
#define tkr_text_printf(...) tkr_text_printf_(TKR_HERE, __VA_ARGS__)

/**
 * Draws text so that its anchor is at the place where the camera sees `position`. Nothing is drawn
 * if `position` is behind the camera.
 *
 * Errors: as tkr_text_draw.
 */
TKR_API void tkr_text_draw_label_(tkr_site site, tkr_camera camera, vec3s position,
                                  const tkr_text_style *style, const char *text);
#define tkr_text_draw_label(...) tkr_text_draw_label_(TKR_HERE, __VA_ARGS__)

/**
 * Returns the width and the height that the text takes, after wrapping.
 *
 * Errors: as tkr_text_draw. The result is then all zero.
 */
TKR_API vec2s tkr_text_measure_(tkr_site site, const tkr_text_style *style, const char *text);
#define tkr_text_measure(...) tkr_text_measure_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
