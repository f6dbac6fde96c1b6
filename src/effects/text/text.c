// Laying text out, and drawing it as one instance of a quad for each character.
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

struct quad {
    vec2s corner; // in pixels
    vec2s cell;
};

struct printer {
    struct atlas atlas;
    struct effect_mesh drawn; // an instance for each quad
    ARRAY(struct quad) quads; // of the text that is being drawn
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

// Moves `*text` to the end of its line.
static size_t count_columns(const char **text) {
    size_t columns = 0;
    while (**text != '\0' && **text != '\n')
        columns = column_after(columns, tkr__font_next_character(text));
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

static vec2s cell_size(const struct text_call *call) {
    return glms_vec2_scale((vec2s){{CELL_WIDTH, CELL_HEIGHT}}, call->size / ROWS_PER_SIZE);
}

static bool add_quad(const struct text_call *call, struct printer *printer, vec2s corner,
                     uint32_t character) {
    const vec2s opposite = glms_vec2_add(corner, cell_size(call));
    const bool is_in_view = opposite.x > 0 && opposite.y > 0 && corner.x < call->viewport.x &&
                            corner.y < call->viewport.y;
    const bool is_blank =
        character == ' ' || character == '\t' || character == '\r' || character == NO_BREAK_SPACE;
    if (is_blank || !is_in_view)
        return true;
    const struct quad quad = {corner, tkr__atlas_cell(call->site, &printer->atlas, character)};
    resume_call(call->site, call->name);
    return ARRAY_PUSH(&printer->quads, quad);
}

static bool lay_out(const struct text_call *call, struct printer *printer) {
    const vec2s shares = anchor_shares(call->style.anchor);
    const float step = advance * call->size;
    float top = call->anchor.y - shares.y * extent(call->text).y * call->size;
    const char *text = call->text;
    printer->quads.count = 0;
    do {
        const char *line = text;
        const float left = call->anchor.x - shares.x * (float)count_columns(&text) * step;
        // With the baseline in the middle of a pixel, level strokes stay sharp in small sizes.
        const float y =
            floorf(top + baseline * call->size) + 0.5f - CELL_BASELINE * call->size / ROWS_PER_SIZE;
        for (size_t column = 0; line < text;) {
            const uint32_t character = tkr__font_next_character(&line);
            const float x = roundf(left + ((float)column + 0.5f) * step) - cell_size(call).x / 2;
            if (!add_quad(call, printer, (vec2s){{x, y}}, character))
                return false;
            column = column_after(column, character);
        }
        top += line_height * call->size;
    } while (*text++);
    return true;
}

// ---- Drawing

static void free_printer(void *state) {
    struct printer *printer = state;
    ARRAY_FREE(&printer->quads);
    ARRAY_FREE(&printer->formatted);
    printer->has_closed = true;
}

// NULL after a message, or once it has closed. A callback is refused here, before it can disturb
// the call that it interrupts.
static struct printer *get_printer(const struct text_call *call) {
    static const tkr_extension extension = {.state_size = sizeof(struct printer),
                                            .close = free_printer};
    const tkr_site site = call->site;
    struct printer *printer = is_valid(call) && tkr__enter(site, call->name, false)
                                  ? tkr_extension_get_state(&extension)
                                  : NULL;
    const bool is_ready =
        printer && !printer->has_closed && tkr__atlas_make(site, &printer->atlas) &&
        tkr__effect_make_empty_mesh(site, &printer->drawn, "tukor/text.vert", "tukor/text.frag");
    return is_ready ? printer : NULL;
}

static void submit(const struct text_call *call, const struct printer *printer) {
    const tkr_site site = call->site;
    static const float corners[] = {0, 0, 0, 1, 1, 0, 1, 1};
    const tkr_geometry_desc quads = {
        .vertex_count = 4,
        .instance_count = printer->quads.count,
        .primitive = TKR_PRIMITIVE_TRIANGLE_STRIP,
        .attributes = {{"corner", 2, corners},
                       {"glyph", 4, printer->quads.items, .per_instance = true}},
    };
    const tkr_pipeline overlay = {.blend = TKR_BLEND_PREMULTIPLIED, .depth_test = TKR_DEPTH_OFF};
    const struct effect_mesh drawn = printer->drawn;
    if (!tkr_geometry_update(drawn.geometry, &quads))
        return;
    const float row = call->size / ROWS_PER_SIZE;
    const float radius = call->style.bold ? bold_pen_radius : pen_radius;
    tkr_material_set_pipeline(drawn.material, &overlay);
    tkr_set(drawn.material, "atlas", printer->atlas.texture);
    tkr_set(drawn.material, "ink", call->style.color);
    tkr_set(drawn.material, "rim", call->style.outline);
    tkr_set(drawn.material, "range", DISTANCE_RANGE * row);
    tkr_set(drawn.material, "radii", radius * row, (radius + rim_width) * row);
    tkr_set(drawn.mesh, "viewportSize", call->viewport);
    tkr_set(drawn.mesh, "atlasCells", ATLAS_COLUMNS, ATLAS_ROWS);
    tkr_set(drawn.mesh, "cellSize", cell_size(call));
    tkr_draw(drawn.mesh);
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
    if (lay_out(call, printer) && printer->quads.count > 0)
        submit(call, printer);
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
