// Measuring letters and lines, and wrapping them.
#include "effects/text/layout.h"

enum {
    TAB_SPACES = 4
};

// Text must fit in the very width that tkr_text_measure gave for it, in spite of rounding.
static const float wrap_tolerance = 1.0001F;

struct text_layout tkr__layout_of(tkr_site site, const tkr_text_style *style) {
    struct text_layout layout = {site, {0}, BUILT_IN_ADVANCE, 1.25F, 0.93F, 1, 0};
    const tkr_font_info info = style->font.id ? tkr_font_get_info(style->font) : (tkr_font_info){0};
    if (info.name) {
        const float space = tkr_font_get_glyph(style->font, ' ').advance;
        layout.font = style->font;
        layout.step = 1;
        layout.line_height = info.ascent + info.descent + info.line_gap;
        layout.baseline = info.ascent + info.line_gap / 2;
        layout.space = space > 0 ? space : 0.25F;
    }
    layout.wrap_width = style->wrap_width / style->size / layout.step * wrap_tolerance;
    return layout;
}

struct placed_letter tkr__read_any_letter(const struct text_layout *layout,
                                          struct line_reader *reader, uint32_t character) {
    const tkr_site site = layout->site;
    struct placed_letter letter = {.character = character, .x = reader->x, .is_blank = true};
    if (is_invisible(character))
        return letter;
    if (character == '\t') {
        const float tab = (float)TAB_SPACES * layout->space;
        reader->x = (floorf(reader->x / tab + 1e-4F) + 1) * tab;
        reader->previous = 0;
        return letter;
    }
    if (layout->font.id)
        letter.glyph = tkr_font_get_glyph(layout->font, character);
    if (letter.glyph.exists && reader->previous)
        letter.x += tkr_font_get_kerning(layout->font, reader->previous, character);
    letter.is_blank = is_space(character);
    const float stand_in = letter.is_blank ? layout->space : BUILT_IN_ADVANCE / layout->step;
    reader->x = letter.x + (letter.glyph.exists ? letter.glyph.advance : stand_in);
    reader->previous = letter.glyph.exists ? character : 0;
    return letter;
}

// A line breaks before the word that does not fit, and the spaces there are left out. A word that
// is too long for a line of its own breaks between two letters.
struct text_line tkr__find_line(const struct text_layout *layout, const char *start) {
    struct line_reader reader = {.next = start};
    struct text_line so_far = {.end = start}; // up to the last letter that is no space
    struct text_line last_break = {0};
    uint32_t previous = 0;
    while (*reader.next != '\0' && *reader.next != '\n') {
        so_far.next = reader.next;
        const struct placed_letter letter = read_letter(layout, &reader);
        if (layout->wrap_width > 0 && !letter.is_blank) {
            if (so_far.end > start && tkr__may_break_between(previous, letter.character))
                last_break = so_far;
            if (so_far.end > start && reader.x > layout->wrap_width && reader.x > so_far.width)
                return last_break.next ? last_break : so_far;
            so_far = (struct text_line){.end = reader.next, .width = reader.x};
        }
        previous = letter.character;
    }
    const bool has_loose_spaces = layout->wrap_width > 0 && reader.x > layout->wrap_width;
    return (struct text_line){reader.next, *reader.next ? reader.next + 1 : NULL,
                              has_loose_spaces ? so_far.width : reader.x};
}

vec2s tkr__text_extent(const struct text_layout *layout, const char *text) {
    vec2s extent = GLMS_VEC2_ZERO_INIT;
    while (text) {
        const struct text_line line = tkr__find_line(layout, text);
        extent.x = fmaxf(extent.x, line.width);
        extent.y++;
        text = line.next;
    }
    return (vec2s){{extent.x * layout->step, extent.y * layout->line_height}};
}
