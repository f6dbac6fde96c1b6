// The built-in font: each character is the path of a round pen.
#ifndef TUKOR_EFFECTS_TEXT_FONT_H
#define TUKOR_EFFECTS_TEXT_FONT_H

#include <tukor/math.h>
#include <tukor/texture.h>

// Paths lie on a board with columns 0 to 8 and rows from `a`, the foot of a "p", upwards: `e` is
// the baseline, `n` the top of an "x" and `q` that of a capital. "0e 4q 8e" is a tent. "~8q" pulls
// the stroke into a curve towards that square, "|" lifts the pen, and a square alone is a dot.
struct glyph {
    size_t number; // below GLYPH_LIMIT
    const char *path;
    const char *accent; // a second path; empty for none
    int accent_lift;    // rows by which it is raised
};

enum {
    BOX_GLYPH = 95, // those before it are ASCII, from the space on
    GLYPH_LIMIT = 352,
};

// A character that the font lacks gives a box.
struct glyph tkr__font_glyph(uint32_t character);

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

// A texture of distances from the pen's path, with a cell for each glyph that has been needed.
struct atlas {
    tkr_texture texture;
    bool has[GLYPH_LIMIT]; // whether each glyph's cell is filled
};

// Makes the texture, unless it is made. False after a message.
bool tkr__atlas_make(tkr_site site, struct atlas *atlas);

// Returns the number of a character's glyph, whose cell is filled when first asked for. The cells
// are numbered row by row.
size_t tkr__atlas_find(tkr_site site, struct atlas *atlas, uint32_t character);

#endif
