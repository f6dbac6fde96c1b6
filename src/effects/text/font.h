// The built-in font: each character is the path of a round pen.
#ifndef TUKOR_EFFECTS_TEXT_FONT_H
#define TUKOR_EFFECTS_TEXT_FONT_H

#include <stddef.h>
#include <stdint.h>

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
    GLYPH_LIMIT = 176
};

// A character that the font lacks gives a box.
struct glyph tkr_font_glyph_(uint32_t character);

// Reads one character and moves `*text` past it. A byte that starts none gives U+FFFD.
uint32_t tkr_font_next_character_(const char **text);

#endif
