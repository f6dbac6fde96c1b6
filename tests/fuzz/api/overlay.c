// Calls on fonts, text, and areas of the screen.
#include "arguments.h"

#define FONT ((tkr_font){handle_from(FONTS)})
#define CHARACTER ((uint32_t)(FLAG ? 'A' + below(26) : (unsigned)integer_between(0, 0x160)))
#define ANCHOR ENUM(TKR_ANCHOR_BOTTOM_RIGHT)
#define AREA ((tkr_area){NUMBER, NUMBER, POSITIVE, POSITIVE, ANCHOR})
#define WORDS (FLAG ? TEXT : "AV Lo\xcc\x8b-A")
#define STYLE                                                             \
    DESC(tkr_text_style, RGBA, RGBA, number_between(0, 32), ANCHOR, FLAG, \
         OR_EMPTY(tkr_font, FONT), OR_ZERO(number_between(0, 32)))

static const char *font_path(void) {
    if (is_odd())
        return path_to_read(IMAGE_FILE);
    return FLAG ? TEST_CASES "fonts/blocks.ttf" : TEST_CASES "fonts/blocks.otf";
}

// An odd size is refused before anything is written.
static void rasterize(void) {
    tkr_font_rasterize(FONT, CHARACTER,
                       DESC(tkr_glyph_raster, is_odd() ? -1 : 8, is_odd() ? 5000 : 8, POSITIVE,
                            {{NUMBER, NUMBER}}, FRACTION),
                       OUT(uint8_t, 64));
}

CALL(2, keep(FONTS, tkr_font_load(font_path()).id));
CALL(1, keep(FONTS, tkr_font_decode(TEXT, OR_NULL("OTTO\0\0\0\0\0\0\0\0"), below(12)).id));
CALL(1, read_text(tkr_font_get_info(FONT).name), tkr_font_get_glyph(FONT, CHARACTER));
CALL(1, tkr_font_get_kerning(FONT, CHARACTER, CHARACTER), rasterize());

CALL(1, tkr_text_draw(NUMBER, NUMBER, STYLE, WORDS));
CALL(1, tkr_text_printf(NUMBER, NUMBER, STYLE, "%*u", (int)below(600), below(100)));
CALL(1, tkr_text_draw_label(CAMERA, POINT, STYLE, WORDS));
CALL(1, tkr_text_measure(STYLE, WORDS));

CALL(1, tkr_overlay_draw_rect(AREA, RGBA), tkr_overlay_draw_text(AREA, STYLE, WORDS));
CALL(1, tkr_overlay_draw_image(AREA, TEXTURE,
                               DESC(tkr_image_style, RGBA, {OR_ZERO(SIZE), 0, 0, OR_ZERO(SIZE)},
                                    FLAG)));
CALL(1, tkr_overlay_has_cursor(AREA), tkr_overlay_get_cursor(), tkr_overlay_get_size());
