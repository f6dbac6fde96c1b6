// Reading TrueType and OpenType fonts. Glyphs are known by their numbers; 0 is a missing one.
//
// stb_truetype trusts its input, so it only sees outlines that have been checked. The other tables
// are read here, by functions that cannot leave a table.
#ifndef TUKOR_ASSET_FONT_H
#define TUKOR_ASSET_FONT_H

#include "base/array.h"

#include <tukor/font.h>

// A table of a font file, or the rest of one from some place on. It is empty if there is none.
struct font_table {
    const uint8_t *bytes;
    size_t size;
};

// It points into the bytes of the file, and to the name, which must both outlive it.
struct font_file {
    const char *name;                // for messages
    const uint8_t *bytes;            // of the whole file
    struct font_table characters;    // the subtable of `cmap` that is for Unicode
    struct font_table hmtx;          // the advances
    struct font_table loca, glyf;    // TrueType outlines
    struct font_table cff;           // or PostScript outlines
    struct font_table kern;          // the sorted pairs of the old kerning table
    ARRAY(struct font_table) gpos;   // the subtables of the new one
    unsigned glyph_count;            // at least 1
    unsigned advance_count;          // at least 1; later glyphs have the last advance
    bool has_long_offsets;           // in `loca`
    float unit;                      // the font's unit of length, in ems
    float ascent, descent, line_gap; // in ems, and not negative
};

// False after a message, and then there is nothing to free.
bool tkr__font_file_read(struct font_file *font, const char *name, const void *bytes, size_t size);
void tkr__font_file_free(struct font_file *font);

unsigned tkr__font_find_glyph(const struct font_file *font, uint32_t character);

// Both are in ems.
float tkr__font_advance(const struct font_file *font, unsigned glyph);
float tkr__font_kerning(const struct font_file *font, unsigned left, unsigned right);

// A box around the outline, in ems with y downwards; all zero for a blank. False after a message.
bool tkr__font_bounds(const struct font_file *font, unsigned glyph, vec2s *low, vec2s *high);

// False after a message.
bool tkr__font_rasterize(const struct font_file *font, unsigned glyph,
                         const tkr_glyph_raster *raster, uint8_t *coverage);

#endif
