// Laying text out, and drawing it as one instance of a quad for each character.
//
// If no raw GL can come between, the quads of several calls wait and are drawn together.
#include "effects/common.h"
#include "effects/text/font.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TAB_COLUMNS = 4,
    NO_BREAK_SPACE = 0xA0,
};

// As shares of the style's size.
static const float advance = 0.55f;
static const float line_height = 1.25f;
static const float baseline = 0.93f;

// In rows of the font's board.
static const float pen_radius = 0.85f;
static const float bold_pen_radius = 1.25f;
static const float rim_width = 1.3f;

enum {
    MOST_WAITING = 1 << 16 // quads
};

// The `glyph` of text_batch.vert.
struct quad {
    vec2s corner; // in pixels
    vec2s cell;   // in the atlas
    float ink[4];
    float rim[4];
    float pen[4]; // in pixels: a row of the font, and the radii of the pen and of the rim
};

struct printer {
    struct atlas atlas;
    struct effect_mesh drawn; // an instance for each quad
    ARRAY(struct quad) quads; // that have not been drawn yet
    vec2s viewport;           // the size that those are laid out for
    vec2s sent_viewport;      // the size that the mesh has been given; 0 before the first draw
    tkr_site site;            // of the latest call that added a quad
    vec2s ascii_cells[128];   // in the atlas, plus 1; 0 until a character has been needed
    ARRAY(char) formatted;    // tkr_text_printf keeps its room from call to call
    bool has_closed;          // other extensions may still call while they close
};

// One public call.
struct text_call {
    tkr_site site;
    const char *name;
    tkr_text_style style;
    const char *text;
    vec2s viewport; // from here on, in pixels
    vec2s anchor;   // where the text's anchor point goes
    float size;
};

static bool require(const struct text_call *call, bool condition, const char *complaint) {
    const tkr_site site = call->site;
    return ENSURE(condition, "%s: %s", call->name, complaint);
}

static bool is_valid(const struct text_call *call) {
    const tkr_text_style *style = &call->style;
    return require(call, call->text, "the text is NULL") &&
           require(call, (unsigned)style->anchor <= TKR_ANCHOR_BOTTOM_RIGHT,
                   "the anchor is no tkr_anchor") &&
           require(call, is_length(style->size), "the size must be finite and not negative") &&
           require(call, glms_vec4_isvalid(style->color) && glms_vec4_isvalid(style->outline),
                   "a colour is not finite");
}

static struct text_call describe(tkr_site site, const char *name, const tkr_text_style *style,
                                 const char *text) {
    struct text_call call = {.site = site, .name = name, .text = text};
    if (style)
        call.style = *style;
    if (call.style.size == 0)
        call.style.size = 18;
    if (glms_vec4_eq(call.style.color, 0))
        call.style.color = GLMS_VEC4_ONE;
    return call;
}

// ---- Layout

// 0, 0.5 or 1 each way.
static vec2s anchor_shares(tkr_anchor anchor) {
    const div_t place = div((int)anchor, 3);
    return (vec2s){{(float)place.rem / 2, (float)place.quot / 2}};
}

static size_t column_after(size_t column, uint32_t character) {
    if (character == '\t')
        return (column / TAB_COLUMNS + 1) * TAB_COLUMNS;
    return character == '\r' ? column : column + 1;
}

static uint32_t next_character(const char **text) {
    const unsigned char byte = (unsigned char)**text;
    if (byte >= 0x80)
        return tkr__font_next_character(text);
    ++*text;
    return byte;
}

// Moves `*text` to the end of its line.
static size_t count_columns(const char **text) {
    size_t columns = 0;
    while (**text != '\0' && **text != '\n')
        columns = column_after(columns, next_character(text));
    return columns;
}

// In units of the style's size.
static vec2s extent(const char *text) {
    vec2s cells = GLMS_VEC2_ZERO_INIT;
    do {
        cells.x = fmaxf(cells.x, (float)count_columns(&text));
        cells.y++;
    } while (*text++);
    return (vec2s){{cells.x * advance, cells.y * line_height}};
}

static vec2s find_cell(const struct text_call *call, struct printer *printer, uint32_t character) {
    const bool is_ascii = character < COUNT_OF(printer->ascii_cells);
    if (is_ascii && printer->ascii_cells[character].x > 0)
        return glms_vec2_subs(printer->ascii_cells[character], 1);
    const size_t failures = failed_allocations();
    const vec2s cell = tkr__atlas_cell(call->site, &printer->atlas, character);
    resume_call(call->site, call->name);
    if (is_ascii && failed_allocations() == failures)
        printer->ascii_cells[character] = glms_vec2_adds(cell, 1);
    return cell;
}

// A quad with all but its corner and its cell.
static struct quad styled_quad(const struct text_call *call) {
    const float row = call->size / ROWS_PER_SIZE;
    const float radius = call->style.bold ? bold_pen_radius : pen_radius;
    struct quad quad = {.pen = {row, radius * row, (radius + rim_width) * row}};
    memcpy(quad.ink, call->style.color.raw, sizeof quad.ink);
    memcpy(quad.rim, call->style.outline.raw, sizeof quad.rim);
    return quad;
}

static bool is_blank(uint32_t character) {
    return character == ' ' || character == '\t' || character == '\r' ||
           character == NO_BREAK_SPACE;
}

// Adds the quads of the line at `*text`, and moves that to the line's end.
static bool lay_out_line(const struct text_call *call, struct printer *printer, const char **text,
                         vec2s top_left) {
    struct quad quad = styled_quad(call);
    const vec2s size = glms_vec2_scale((vec2s){{CELL_WIDTH, CELL_HEIGHT}}, quad.pen[0]);
    const float step = advance * call->size;
    // With the baseline in the middle of a pixel, level strokes stay sharp in small sizes.
    const float y = floorf(top_left.y + baseline * call->size) + 0.5f -
                    CELL_BASELINE * call->size / ROWS_PER_SIZE;
    const bool is_in_view = y + size.y > 0 && y < call->viewport.y;
    for (size_t column = 0; **text != '\0' && **text != '\n';) {
        const uint32_t character = next_character(text);
        const float x = roundf(top_left.x + ((float)column + 0.5f) * step) - size.x / 2;
        column = column_after(column, character);
        if (is_blank(character) || !(is_in_view && x + size.x > 0 && x < call->viewport.x))
            continue;
        quad.corner = (vec2s){{x, y}};
        quad.cell = find_cell(call, printer, character);
        if (!ARRAY_PUSH(&printer->quads, quad))
            return false;
    }
    return true;
}

static bool lay_out(const struct text_call *call, struct printer *printer) {
    const vec2s shares = anchor_shares(call->style.anchor);
    const char *text = call->text;
    vec2s top_left = call->anchor;
    if (shares.y > 0)
        top_left.y -= shares.y * extent(text).y * call->size;
    do {
        const char *line = text;
        if (shares.x > 0)
            top_left.x =
                call->anchor.x - shares.x * (float)count_columns(&line) * (advance * call->size);
        if (!lay_out_line(call, printer, &text, top_left))
            return false;
        top_left.y += line_height * call->size;
    } while (*text++);
    return true;
}

// ---- Drawing

static void free_printer(void *state) {
    struct printer *printer = state;
    tkr__finish_deferred_draw();
    ARRAY_FREE(&printer->quads);
    ARRAY_FREE(&printer->formatted);
    printer->has_closed = true;
}

static const tkr_extension extension = {.state_size = sizeof(struct printer),
                                        .close = free_printer};

static bool make_parts(tkr_site site, struct printer *printer) {
    if (!tkr_ok(printer->atlas.texture))
        memset(printer->ascii_cells, 0, sizeof printer->ascii_cells);
    if (!tkr_ok(printer->atlas.texture) || !tkr_ok(printer->drawn.mesh))
        printer->sent_viewport = GLMS_VEC2_ZERO;
    return tkr__atlas_make(site, &printer->atlas) &&
           tkr__effect_make_empty_mesh(site, &printer->drawn, "tukor/text_batch.vert",
                                       "tukor/text_batch.frag");
}

// NULL after a message, or once it has closed. A callback is refused here, before it can disturb
// the call that it interrupts. Any other call enters as a query, which lets quads go on waiting.
static struct printer *get_printer(const struct text_call *call) {
    const tkr_site site = call->site;
    struct printer *printer = is_valid(call) && tkr__enter(site, call->name, !tkr__call.in_callback)
                                  ? tkr_extension_get_state(&extension)
                                  : NULL;
    // While quads wait, nothing can have been destroyed.
    const bool is_ready =
        printer && !printer->has_closed && (printer->quads.count > 0 || make_parts(site, printer));
    return is_ready ? printer : NULL;
}

static void set_values(tkr_site site, struct printer *printer) {
    const tkr_pipeline overlay = {.blend = TKR_BLEND_PREMULTIPLIED, .depth_test = TKR_DEPTH_OFF};
    const struct effect_mesh drawn = printer->drawn;
    const size_t failures = failed_allocations();
    tkr_material_set_pipeline(drawn.material, &overlay);
    tkr_set(drawn.material, "atlas", printer->atlas.texture);
    tkr_set(drawn.mesh, "viewportSize", printer->viewport);
    tkr_set(drawn.mesh, "atlasCells", ATLAS_COLUMNS, ATLAS_ROWS);
    tkr_set(drawn.mesh, "cellRows", CELL_WIDTH, CELL_HEIGHT, DISTANCE_RANGE);
    if (failed_allocations() == failures)
        printer->sent_viewport = printer->viewport;
}

static void submit(struct printer *printer) {
    const tkr_site site = printer->site;
    static const float corners[] = {0, 0, 0, 1, 1, 0, 1, 1};
    const tkr_geometry_desc quads = {
        .vertex_count = 4,
        .instance_count = printer->quads.count,
        .primitive = TKR_PRIMITIVE_TRIANGLE_STRIP,
        .attributes = {{"corner", 2, corners},
                       {"glyph", 16, printer->quads.items, .per_instance = true}},
    };
    const bool is_uploaded =
        printer->quads.count > 0 && tkr_geometry_update(printer->drawn.geometry, &quads);
    printer->quads.count = 0;
    if (!is_uploaded)
        return;
    if (!glms_vec2_eqv(printer->viewport, printer->sent_viewport))
        set_values(site, printer);
    tkr_draw(printer->drawn.mesh);
}

static void submit_waiting(void) {
    const tkr_site site = tkr__call.site;
    struct printer *printer = tkr_extension_get_state(&extension);
    if (printer)
        submit(printer);
}

// Nothing else is drawn, and the viewport cannot change, without the waiting quads going first.
static void add_text(const struct text_call *call, struct printer *printer) {
    const size_t waiting = printer->quads.count;
    tkr__state.deferred_draw = NULL; // filling a cell of the atlas must not draw half of the text
    resume_call(call->site, call->name);
    if (!lay_out(call, printer))
        printer->quads.count = waiting;
    printer->viewport = call->viewport;
    printer->site = call->site;
    if (!tkr__state.caches_gl || printer->quads.count >= MOST_WAITING)
        submit(printer);
    else if (printer->quads.count > 0)
        tkr__state.deferred_draw = submit_waiting;
}

// `place` is in the user's units from the style's anchor, or else in pixels from the top left.
static void draw(struct text_call *call, vec2s place, bool is_from_anchor) {
    struct printer *printer = get_printer(call);
    place = glms_vec2_scale(place, is_from_anchor ? tkr_get_pixel_ratio() : 1);
    if (!printer || !require(call, isfinite(place.x + place.y), "the position is not finite"))
        return;
    const tkr_rect viewport = tkr_get_viewport_(call->site);
    const vec2s shares = anchor_shares(is_from_anchor ? call->style.anchor : TKR_ANCHOR_TOP_LEFT);
    call->viewport = (vec2s){{(float)viewport.width, (float)viewport.height}};
    call->size = call->style.size * tkr_get_pixel_ratio();
    for (int i = 0; i < 2; i++)
        call->anchor.raw[i] = shares.raw[i] * call->viewport.raw[i] +
                              (shares.raw[i] == 1 ? -place.raw[i] : place.raw[i]);
    add_text(call, printer);
}

void tkr_text_draw_(tkr_site site, float x, float y, const tkr_text_style *style,
                    const char *text) {
    struct text_call call = describe(site, "tkr_text_draw", style, text);
    draw(&call, (vec2s){{x, y}}, true);
}

void tkr_text_printf_(tkr_site site, float x, float y, const tkr_text_style *style,
                      const char *format, ...) {
    struct text_call call = describe(site, "tkr_text_printf", style, format);
    struct printer *printer = get_printer(&call);
    if (!printer)
        return;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    resume_call(site, call.name);
    if (!require(&call, length >= 0, "the text cannot be formatted") ||
        !ARRAY_RESERVE(&printer->formatted, (size_t)length + 1))
        return;
    va_start(arguments, format);
    vsnprintf(printer->formatted.items, printer->formatted.capacity, format, arguments);
    va_end(arguments);
    call.text = printer->formatted.items;
    draw(&call, (vec2s){{x, y}}, true);
}

void tkr_text_draw_label_(tkr_site site, tkr_camera camera, vec3s position,
                          const tkr_text_style *style, const char *text) {
    struct text_call call = describe(site, "tkr_text_draw_label", style, text);
    const vec3s seen = tkr_camera_project(camera, position);
    if (!tkr_ok(camera))
        return;
    // A 2D camera sees what lies in its own plane, and even behind it.
    const bool is_behind = seen.z < tkr_camera_get_lens(camera).z_near;
    if (!is_behind || !tkr__is_finite(position))
        draw(&call, glms_vec2(seen), false);
}

vec2s tkr_text_measure_(tkr_site site, const tkr_text_style *style, const char *text) {
    const struct text_call call = describe(site, "tkr_text_measure", style, text);
    return is_valid(&call) ? glms_vec2_scale(extent(text), call.style.size) : GLMS_VEC2_ZERO;
}
