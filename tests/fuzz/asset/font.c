// The font reader, and stb_truetype behind it: every table, and the first glyphs.
#include "harness.h"

#include "asset/font.h"

enum {
    RASTER_SIZE = 16,
    MOST_GLYPHS = 16,
};

static bool use_glyph(const struct font_file *font, unsigned glyph) {
    const tkr_glyph_raster raster = {RASTER_SIZE, RASTER_SIZE, 24, {{-3, 10}}, (float)(glyph % 2)};
    uint8_t coverage[RASTER_SIZE * RASTER_SIZE];
    vec2s low;
    vec2s high;
    CHECK(tkr__font_advance(font, glyph) >= 0);
    for (unsigned right = 0; right < MOST_GLYPHS; right++)
        CHECK(isfinite(tkr__font_kerning(font, glyph, right)));
    if (!tkr__font_bounds(font, glyph, &low, &high))
        return false;
    CHECK(low.x <= high.x && low.y <= high.y);
    return tkr__font_rasterize(font, glyph, &raster, coverage);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_run();
    struct font_file font;
    bool is_fine = tkr__font_file_read(&font, "input", data, size);
    for (const uint_least32_t *character = U" AVő色😀"; is_fine && *character; character++)
        CHECK(tkr__font_find_glyph(&font, *character) < font.glyph_count);
    for (unsigned glyph = 0; is_fine && glyph < font.glyph_count && glyph < MOST_GLYPHS; glyph++)
        is_fine = use_glyph(&font, glyph);
    tkr__font_file_free(&font);
    end_run(is_fine);
    return 0;
}
