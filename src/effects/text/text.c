// The public calls on text, and turning its letters into quads.
#include "base/hash.h"
#include "base/io/encoding.h"
#include "base/message.h"
#include "effects/text/batch.h"
#include "effects/text/layout.h"

#include <stdarg.h>
#include <stdio.h>

// In rows of the built-in font's board.
static const float pen_radius = 0.85f;
static const float bold_pen_radius = 1.25f;
static const float rim_width = 1.3f;

enum {
    MOST_MISSING_GLYPH_NOTES = 10,
    // Up to this size in pixels, a glyph may start at a quarter of a pixel, for even spacing.
    LARGEST_FINE_SIZE = 48,
};

struct text_call {
    struct overlay_call base;
    tkr_text_style style; // with its defaults filled in
    const char *text;
    struct text_layout layout;
    float size;          // in pixels
    struct quad strokes; // all that the built-in font's characters have in common
    size_t failures;     // of allocations, before the drawing began
};

static struct text_call describe(tkr_site site, const char *name, const tkr_text_style *style,
                                 const char *text) {
    struct text_call call = {.base = {.site = site, .name = name}, .text = text};
    if (style)
        call.style = *style;
    if (call.style.size == 0)
        call.style.size = 18;
    if (glms_vec4_eq(call.style.color, 0))
        call.style.color = GLMS_VEC4_ONE;
    return call;
}

static bool is_valid(const struct text_call *call) {
    const struct overlay_call *base = &call->base;
    const tkr_text_style *style = &call->style;
    return require(base, call->text, "the text is NULL") &&
           require(base, (unsigned)style->anchor <= TKR_ANCHOR_BOTTOM_RIGHT,
                   "the anchor is no tkr_anchor") &&
           require(base, is_length(style->size), "the size must be finite and not negative") &&
           require(base, is_length(style->wrap_width),
                   "the wrap_width must be finite and not negative") &&
           require(base, glms_vec4_isvalid(style->color) && glms_vec4_isvalid(style->outline),
                   "a colour is not finite");
}

// ---- The built-in font

static void note_missing(const struct text_call *call, uint32_t character) {
    const tkr_site site = call->base.site;
    const tkr_font font = call->layout.font;
    size_t *notes = &call->base.overlay->missing_glyph_notes;
    const uint64_t key[] = {TKR_CODE_MISSING_GLYPH, font.id, character};
    if (*notes == MOST_MISSING_GLYPH_NOTES || failed_allocations() != call->failures ||
        !tkr__first_time(tkr__hash(HASH_INITIAL_STATE, key, sizeof key)))
        return;
    char shown[UTF8_MAX_LENGTH + 1] = "?";
    if (character >= ' ')
        tkr__utf8_encode(character, shown);
    const char *ending = ++*notes == MOST_MISSING_GLYPH_NOTES ? " (no more are noted)" : "";
    if (character == REPLACEMENT_CHARACTER)
        tkr_report(TKR_NOTE, TKR_CODE_MISSING_GLYPH,
                   "%s: the text is not UTF-8, so it shows a box; save its file as UTF-8%s",
                   call->base.name, ending);
    else if (font.id)
        tkr_report(TKR_NOTE, TKR_CODE_MISSING_GLYPH,
                   "the font \"%s\" lacks \"%s\" (U+%04X), so the built-in font draws that, or a "
                   "box%s",
                   tkr_font_get_info(font).name, shown, (unsigned)character, ending);
    else
        tkr_report(TKR_NOTE, TKR_CODE_MISSING_GLYPH,
                   "the built-in font lacks \"%s\" (U+%04X), so it shows a box; load a font that "
                   "has it with tkr_font_load%s",
                   shown, (unsigned)character, ending);
}

static struct quad styled_strokes(const struct text_call *call) {
    const float row = call->size / (float)ROWS_PER_SIZE;
    const float radius = call->style.bold ? bold_pen_radius : pen_radius;
    struct quad quad = {.pen = {row, radius * row, (radius + rim_width) * row}};
    memcpy(quad.color, call->style.color.raw, sizeof quad.color);
    memcpy(quad.rim_color, call->style.outline.raw, sizeof quad.rim_color);
    return quad;
}

// `x` is the middle of the character.
static bool add_strokes(struct text_call *call, uint32_t character, float x, float top) {
    struct atlas *atlas = &call->base.overlay->atlas;
    struct quad *quad = &call->strokes;
    const float width = (float)CELL_WIDTH * quad->pen[0];
    quad->corner = (vec2s){{roundf(x) - width / 2, top}};
    if (!(quad->corner.x + width > 0 && quad->corner.x < call->base.viewport.x))
        return true;
    size_t number = character - ' ';
    if (number >= BOX_GLYPH || !atlas->has[number])
        number = tkr__atlas_find(call->base.site, atlas, character);
    if (number == BOX_GLYPH || call->layout.font.id)
        note_missing(call, character);
    const int row = (int)number / ATLAS_COLUMNS;
    quad->source = (vec2s){{(float)((int)number % ATLAS_COLUMNS), (float)row}};
    return add_quad(&call->base, quad);
}

// ---- Loaded fonts

// A border is the same text in thicker letters, drawn first.
struct text_layer {
    vec4s color;
    float thickening; // in pixels
    bool is_border;
};

static bool add_tile(const struct text_call *call, const struct tile_key *key, struct quad *quad) {
    struct overlay *overlay = call->base.overlay;
    const tkr_site site = call->base.site;
    enum tile_result result = tkr__glyph_cache_find(site, &overlay->cache, key, &quad->source);
    if (result == TILE_HAS_NO_ROOM) {
        tkr__overlay_submit(overlay);
        tkr__glyph_cache_empty(&overlay->cache);
        result = tkr__glyph_cache_find(site, &overlay->cache, key, &quad->source);
    }
    return result == TILE_FOUND && add_quad(&call->base, quad);
}

// The pixels that a glyph may touch, if it starts at `origin`.
static struct pixel_box glyph_box(tkr_glyph glyph, const tkr_glyph_raster *raster) {
    struct pixel_box box;
    for (int i = 0; i < 2; i++) {
        const float origin = raster->origin.raw[i];
        box.corner.raw[i] = floorf(origin + glyph.min.raw[i] * raster->size - raster->thickening);
        box.size.raw[i] = ceilf(origin + glyph.max.raw[i] * raster->size + raster->thickening) -
                          box.corner.raw[i];
    }
    return box;
}

// `origin` has a whole number for its y.
static bool add_glyph(const struct text_call *call, const struct text_layer *layer,
                      const struct placed_letter *letter, vec2s origin) {
    const float fine_x = call->size <= (float)LARGEST_FINE_SIZE ? floorf(4 * origin.x + 0.5F) / 4
                                                                : floorf(origin.x + 0.5F);
    const vec2s inside_pixel = {{fine_x - floorf(fine_x), 0}};
    struct tile_key key = {
        .font = call->layout.font,
        .raster = {.size = call->size, .origin = inside_pixel, .thickening = layer->thickening},
        .character = letter->character,
    };
    const struct pixel_box box = glyph_box(letter->glyph, &key.raster);
    const vec2s corner = glms_vec2_add(box.corner, (vec2s){{floorf(fine_x), origin.y}});
    const vec2s end = glms_vec2_minv(box.size, glms_vec2_sub(call->base.viewport, corner));
    if (!(corner.x + box.size.x > 0 && corner.y + box.size.y > 0 && end.x > 0 && end.y > 0))
        return true;
    struct quad quad = {.kind = QUAD_TILE};
    memcpy(quad.color, layer->color.raw, sizeof quad.color);
    for (int y = (int)fmaxf(-corner.y, 0) / TILE_SIZE * TILE_SIZE; (float)y < end.y; y += TILE_SIZE)
        for (int x = (int)fmaxf(-corner.x, 0) / TILE_SIZE * TILE_SIZE; (float)x < end.x;
             x += TILE_SIZE) {
            const vec2s offset = {{(float)x, (float)y}};
            quad.corner = glms_vec2_add(corner, offset);
            quad.size = glms_vec2_minv(glms_vec2_sub(box.size, offset), glms_vec2_fill(TILE_SIZE));
            quad.source_size = quad.size;
            key.raster.width = (int)quad.size.x;
            key.raster.height = (int)quad.size.y;
            key.raster.origin = glms_vec2_sub(inside_pixel, glms_vec2_add(box.corner, offset));
            if (!add_tile(call, &key, &quad))
                return false;
        }
    return true;
}

// ---- Lines

// `start` is where the baseline starts, in pixels.
static bool add_line(struct text_call *call, const struct text_layer *layer, const char *text,
                     const char *end, vec2s start) {
    const struct text_layout *layout = &call->layout;
    const float step = layout->step * call->size;
    const float half_column = BUILT_IN_ADVANCE / layout->step / 2;
    const float baseline = floorf(start.y + 0.5F);
    // With the baseline in the middle of a pixel, level strokes stay sharp in small sizes.
    const float top = (layout->font.id ? baseline - 1 : floorf(start.y)) + 0.5f -
                      (float)CELL_BASELINE * call->size / (float)ROWS_PER_SIZE;
    const bool shows_strokes = !layer->is_border && top < call->base.viewport.y &&
                               top + (float)CELL_HEIGHT * call->strokes.pen[0] > 0;
    const float left = layout->font.id ? floorf(start.x + 0.5F) : start.x;
    bool is_whole = true;
    for (struct line_reader reader = {.next = text}; is_whole && reader.next < end;) {
        const struct placed_letter letter = read_letter(layout, &reader);
        if (letter.is_blank)
            continue;
        if (!letter.glyph.exists)
            is_whole = !shows_strokes || add_strokes(call, letter.character,
                                                     left + (letter.x + half_column) * step, top);
        else if (letter.glyph.max.x > letter.glyph.min.x)
            is_whole = add_glyph(call, layer, &letter, (vec2s){{left + letter.x * step, baseline}});
    }
    return is_whole;
}

// A line that starts at the anchor and cannot wrap needs no measuring.
static struct text_line find_line(const struct text_call *call, const char *text, bool is_aligned) {
    if (is_aligned || call->layout.wrap_width > 0)
        return tkr__find_line(&call->layout, text);
    const char *end = strchr(text, '\n');
    return (struct text_line){.end = end ? end : text + strlen(text), .next = end ? end + 1 : NULL};
}

static bool add_layer(struct text_call *call, const struct text_layer *layer, vec2s anchor) {
    const struct text_layout *layout = &call->layout;
    const vec2s shares = anchor_shares(call->style.anchor);
    float top = anchor.y;
    if (shares.y > 0)
        top -= shares.y * tkr__text_extent(layout, call->text).y * call->size;
    for (const char *text = call->text; text;) {
        const struct text_line line = find_line(call, text, shares.x > 0);
        const vec2s start = {{anchor.x - shares.x * line.width * (layout->step * call->size),
                              top + layout->baseline * call->size}};
        if (!add_line(call, layer, text, line.end, start))
            return false;
        top += layout->line_height * call->size;
        text = line.next;
    }
    return true;
}

// `anchor` is where the text's anchor point goes, in pixels from the top left.
static void draw(struct text_call *call, vec2s anchor) {
    const tkr_site site = call->base.site;
    call->failures = failed_allocations();
    call->size = call->style.size * call->base.ratio;
    call->layout = tkr__layout_of(site, &call->style);
    call->strokes = styled_strokes(call);
    const bool has_font = call->layout.font.id != 0;
    if (!require(&call->base, isfinite(anchor.x + anchor.y), "the position is not finite") ||
        !ENSURE(!has_font || call->size <= TKR_MAX_GLYPH_SIZE,
                "%s: the size of a loaded font may be at most %d pixels", call->base.name,
                TKR_MAX_GLYPH_SIZE))
        return;
    const float row = call->strokes.pen[0];
    const float boldness = call->style.bold ? (bold_pen_radius - pen_radius) * row : 0;
    const struct text_layer border = {call->style.outline, boldness + rim_width * row, true};
    const struct text_layer letters = {call->style.color, boldness, false};
    const bool has_border = has_font && border.color.w > 0;
    tkr__overlay_begin(&call->base);
    const bool is_whole =
        (!has_border || add_layer(call, &border, anchor)) && add_layer(call, &letters, anchor);
    tkr__overlay_end(&call->base, is_whole && failed_allocations() == call->failures);
}

// ---- The public calls

static bool enter(struct text_call *call) {
    return is_valid(call) && tkr__overlay_enter(&call->base);
}

static void draw_from_anchor(struct text_call *call, float x, float y) {
    const vec2s offset = glms_vec2_scale((vec2s){{x, y}}, call->base.ratio);
    draw(call, anchor_point(call->base.viewport, call->style.anchor, offset));
}

void tkr_text_draw_(tkr_site site, float x, float y, const tkr_text_style *style,
                    const char *text) {
    struct text_call call = describe(site, "tkr_text_draw", style, text);
    if (enter(&call))
        draw_from_anchor(&call, x, y);
}

void tkr_text_printf_(tkr_site site, float x, float y, const tkr_text_style *style,
                      const char *format, ...) {
    struct text_call call = describe(site, "tkr_text_printf", style, format);
    if (!enter(&call))
        return;
    struct overlay *overlay = call.base.overlay;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    resume_call(site, call.base.name);
    if (!require(&call.base, length >= 0, "the text cannot be formatted") ||
        !ARRAY_RESERVE(&overlay->formatted, (size_t)length + 1))
        return;
    va_start(arguments, format);
    vsnprintf(overlay->formatted.items, overlay->formatted.capacity, format, arguments);
    va_end(arguments);
    call.text = overlay->formatted.items;
    draw_from_anchor(&call, x, y);
}

void tkr_text_draw_label_(tkr_site site, tkr_camera camera, vec3s position,
                          const tkr_text_style *style, const char *text) {
    struct text_call call = describe(site, "tkr_text_draw_label", style, text);
    const vec3s seen = tkr_camera_project(camera, position);
    if (!tkr_ok(camera))
        return;
    // A 2D camera sees what lies in its own plane, and even behind it.
    const bool is_behind = seen.z < tkr_camera_get_lens(camera).z_near;
    if ((!is_behind || !tkr__is_finite(position)) && enter(&call))
        draw(&call, glms_vec2(seen));
}

void tkr_overlay_draw_text_(tkr_site site, tkr_area area, const tkr_text_style *style,
                            const char *text) {
    struct text_call call = describe(site, "tkr_overlay_draw_text", style, text);
    struct pixel_box box;
    if (!enter(&call) || !tkr__overlay_place(&call.base, area, &box))
        return;
    if (call.style.wrap_width == 0)
        call.style.wrap_width = area.width;
    draw(&call, glms_vec2_muladd(anchor_shares(call.style.anchor), box.size, box.corner));
}

vec2s tkr_text_measure_(tkr_site site, const tkr_text_style *style, const char *text) {
    const struct text_call call = describe(site, "tkr_text_measure", style, text);
    if (!is_valid(&call))
        return GLMS_VEC2_ZERO;
    const struct text_layout layout = tkr__layout_of(site, &call.style);
    return glms_vec2_scale(tkr__text_extent(&layout, text), call.style.size);
}
