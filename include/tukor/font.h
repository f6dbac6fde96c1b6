/** @file
 * TrueType and OpenType fonts. Load one, and put it in a tkr_text_style:
 *
 *     tkr_font serif = tkr_font_load("DejaVuSerif.ttf");
 *     tkr_text_draw(16, 16, &(tkr_text_style){.font = serif, .size = 32}, "Hello");
 *
 * The other calls here are for programs that lay out or draw letters themselves. Their lengths are
 * in ems: multiply them by the size of the text. y grows downwards, and is 0 on the baseline.
 */
#ifndef TUKOR_FONT_H
#define TUKOR_FONT_H

#include <tukor/handle.h>
#include <tukor/math.h>

TKR_BEGIN_DECLS

/** A loaded font file. One font serves every size. */
TKR_HANDLE_(tkr_font);

/**
 * Loads a .ttf or .otf file, or the first font of a .ttc file. A variable .ttf font has its default
 * weight.
 *
 * Errors: TKR_CODE_MISSING_FILE, TKR_CODE_FILE_ACCESS, TKR_CODE_BAD_FONT, TKR_CODE_LIMIT,
 * TKR_CODE_BAD_ARGUMENT. After an error, tkr_ok returns false for the font, and text that uses it
 * is drawn in the built-in font.
 */
TKR_API tkr_font tkr_font_load_(tkr_site site, const char *path);
#define tkr_font_load(...) tkr_font_load_(TKR_HERE, __VA_ARGS__)

/**
 * Makes a font from the `size` bytes of a font file that is in memory. The bytes are copied.
 * Messages use `name` as the name of the file. `name` may be NULL.
 *
 * Errors: TKR_CODE_BAD_FONT, TKR_CODE_LIMIT, TKR_CODE_BAD_ARGUMENT.
 */
TKR_API tkr_font tkr_font_decode_(tkr_site site, const char *name, const void *bytes, size_t size);
#define tkr_font_decode(...) tkr_font_decode_(TKR_HERE, __VA_ARGS__)

/** Information about a font. */
typedef struct tkr_font_info {
    const char *name; ///< The path of its file, or the name that tkr_font_decode was given.
    float ascent;     ///< How far letters reach above the baseline.
    float descent;    ///< How far letters reach below the baseline.
    float line_gap;   ///< The room between two lines.
} tkr_font_info;

/**
 * Describes a font.
 *
 * Errors: only a bad handle. The result is then all zero.
 * Lifetime: the name lasts until the font is destroyed.
 */
TKR_API tkr_font_info tkr_font_get_info_(tkr_site site, tkr_font font);
#define tkr_font_get_info(...) tkr_font_get_info_(TKR_HERE, __VA_ARGS__)

/** A glyph: the shape that a font has for a character. */
typedef struct tkr_glyph {
    bool exists;   ///< False if the font lacks the character. The rest is then zero.
    float advance; ///< How far to the right the next glyph starts.
    vec2s min;     ///< The top left corner of a box around the shape.
    vec2s max;     ///< The bottom right corner. For a space, both corners are zero.
} tkr_glyph;

/**
 * Returns the glyph for a Unicode character, such as `U'ő'`.
 *
 * Errors: TKR_CODE_BAD_FONT if this glyph is damaged. It then counts as missing.
 */
TKR_API tkr_glyph tkr_font_get_glyph_(tkr_site site, tkr_font font, uint32_t character);
#define tkr_font_get_glyph(...) tkr_font_get_glyph_(TKR_HERE, __VA_ARGS__)

/**
 * Returns what to add to the advance of `left` when `right` follows it. For a pair such as "AV",
 * the result is negative.
 *
 * Errors: only a bad handle. The result is then 0.
 */
TKR_API float tkr_font_get_kerning_(tkr_site site, tkr_font font, uint32_t left, uint32_t right);
#define tkr_font_get_kerning(...) tkr_font_get_kerning_(TKR_HERE, __VA_ARGS__)

/** The largest size, in pixels, at which a glyph can be drawn. */
#define TKR_MAX_GLYPH_SIZE 65536

/** A small picture, and the place of a glyph in it. All lengths are in pixels. */
typedef struct tkr_glyph_raster {
    int width;        ///< From 1 to 4,096.
    int height;       ///< From 1 to 4,096.
    float size;       ///< The size of the text: above 0, and at most TKR_MAX_GLYPH_SIZE.
    vec2s origin;     ///< Where the glyph starts on the baseline. It may be outside the picture.
    float thickening; ///< How far the shape grows on every side, for bold text or a border.
} tkr_glyph_raster;

/**
 * Draws a glyph into `coverage`, which has one byte for each pixel, with the top row first. 255
 * means that the glyph covers the whole pixel. For a missing character, it draws the font's own
 * sign for that.
 *
 * Errors: TKR_CODE_BAD_ARGUMENT; TKR_CODE_BAD_FONT if this glyph is damaged.
 */
TKR_API bool tkr_font_rasterize_(tkr_site site, tkr_font font, uint32_t character,
                                 const tkr_glyph_raster *raster, uint8_t *coverage);
#define tkr_font_rasterize(...) tkr_font_rasterize_(TKR_HERE, __VA_ARGS__)

TKR_END_DECLS

#endif
