// A texture of distances from the pen's path, with a cell for each glyph that has been needed.
#ifndef TUKOR_EFFECTS_TEXT_ATLAS_H
#define TUKOR_EFFECTS_TEXT_ATLAS_H

#include "font.h"

#include <tukor/math.h>
#include <tukor/texture.h>

// Lengths are in rows of the font's board.
enum {
    ROWS_PER_SIZE = 19, // in one tkr_text_style.size
    CELL_WIDTH = 16,    // a glyph is in the middle of it
    CELL_HEIGHT = 30,
    CELL_BASELINE = 22, // from the top
    DISTANCE_RANGE = 4, // at which texels, white on the path, have faded to black
    ATLAS_COLUMNS = 16,
    ATLAS_ROWS = GLYPH_LIMIT / ATLAS_COLUMNS,
};

struct atlas {
    tkr_texture texture;
    bool has[GLYPH_LIMIT];
};

struct atlas tkr_atlas_new_(tkr_site site);

// Returns the column and the row of a character's cell, which is filled when first asked for.
vec2s tkr_atlas_cell_(tkr_site site, struct atlas *atlas, uint32_t character);

#endif
