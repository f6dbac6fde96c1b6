// Where the characters of a text go: advances, kerning, tabs and line breaks. Nothing here depends
// on pixels, so a text wraps in the same way on every monitor.
#ifndef TUKOR_EFFECTS_TEXT_LAYOUT_H
#define TUKOR_EFFECTS_TEXT_LAYOUT_H

#include "effects/common.h"
#include "effects/text/unicode.h"

// The width of a character of the built-in font, as a share of the style's size.
#define BUILT_IN_ADVANCE 0.55f

// Distances along a line are in steps. In the built-in font a step is a column, so that no rounding
// adds up. In other fonts it is an em.
struct text_layout {
    tkr_site site;
    tkr_font font;     // empty for the built-in one
    float step;        // as a share of the style's size
    float line_height; // likewise
    float baseline;    // likewise, from the top of a line
    float space;       // the width of a space, in steps
    float wrap_width;  // in steps; 0 for no wrapping
};

// The style must be valid, and have its defaults filled in. A bad font gives the built-in one.
struct text_layout tkr__layout_of(tkr_site site, const tkr_text_style *style);

// Goes along one line.
struct line_reader {
    const char *next;
    float x;           // in steps
    uint32_t previous; // the character to kern with; 0 for none
};

struct placed_letter {
    uint32_t character;
    float x;         // where it starts, in steps
    bool is_blank;   // there is nothing to draw
    tkr_glyph glyph; // if that does not exist, the built-in font stands in
};

struct placed_letter tkr__read_any_letter(const struct text_layout *layout,
                                          struct line_reader *reader, uint32_t character);

// The reader must not be at the end of its line.
static inline struct placed_letter read_letter(const struct text_layout *layout,
                                               struct line_reader *reader) {
    const uint32_t character = tkr__next_character(&reader->next);
    if (layout->font.id || character < ' ' || character > '~')
        return tkr__read_any_letter(layout, reader, character);
    return (struct placed_letter){
        .character = character, .x = reader->x++, .is_blank = character == ' '};
}

struct text_line {
    const char *end;  // of the characters to draw
    const char *next; // the start of the next line; NULL after the last
    float width;      // in steps
};

struct text_line tkr__find_line(const struct text_layout *layout, const char *start);

// The width and the height of a whole text, as shares of the style's size.
vec2s tkr__text_extent(const struct text_layout *layout, const char *text);

#endif
