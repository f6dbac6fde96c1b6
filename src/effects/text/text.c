// Laying text out, and drawing it as one instance of a quad for each character.
#include "atlas.h"

#include <tukor/extension.h>
#include <tukor/tukor.h>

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
    tkr_geometry geometry;
    tkr_material material;
    tkr_mesh mesh;
    struct quad *quads;
    size_t count, capacity;
};

// One public call.
struct job {
    tkr_site site;
    const char *call;
    tkr_text_style style;
    const char *text;
    vec2s viewport; // from here on, in pixels
    vec2s anchor;   // where the text's anchor point goes
    float size;
};

static bool refuse(const struct job *job, tkr_code code, const char *complaint) {
    tkr_report_(job->site, TKR_ERROR, code, "%s: %s", job->call, complaint);
    return false;
}

static bool is_valid(const struct job *job) {
    const tkr_text_style *style = &job->style;
    if (!job->text)
        return refuse(job, TKR_CODE_BAD_ARGUMENT, "the text is NULL");
    if ((unsigned)style->anchor > TKR_ANCHOR_BOTTOM_RIGHT)
        return refuse(job, TKR_CODE_BAD_ARGUMENT, "the anchor is no tkr_anchor");
    if (style->size < 0 || !isfinite(style->size))
        return refuse(job, TKR_CODE_BAD_ARGUMENT, "the size must be finite and not negative");
    if (!glms_vec4_isvalid(style->color) || !glms_vec4_isvalid(style->outline))
        return refuse(job, TKR_CODE_BAD_ARGUMENT, "a colour is not finite");
    return true;
}

static struct job describe(tkr_site site, const char *call, const tkr_text_style *style,
                           const char *text) {
    struct job job = {.site = site, .call = call, .text = text};
    if (style)
        job.style = *style;
    if (job.style.size == 0)
        job.style.size = 18;
    if (glms_vec4_eq(job.style.color, 0))
        job.style.color = GLMS_VEC4_ONE;
    return job;
}

// ---- Layout

// 0, 0.5 or 1 each way.
static vec2s anchor_shares(tkr_anchor anchor) {
    const div_t place = div((int)anchor, 3);
    return (vec2s){{(float)place.rem / 2, (float)place.quot / 2}};
}

static bool ends_line(const char *text) {
    return *text == '\0' || *text == '\n';
}

static size_t column_after(size_t column, uint32_t character) {
    if (character == '\t')
        return (column / TAB_COLUMNS + 1) * TAB_COLUMNS;
    return character == '\r' ? column : column + 1;
}

// Moves `*text` to the end of its line.
static size_t count_columns(const char **text) {
    size_t columns = 0;
    while (!ends_line(*text))
        columns = column_after(columns, tkr_font_next_character_(text));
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

static vec2s cell_size(const struct job *job) {
    return glms_vec2_scale((vec2s){{CELL_WIDTH, CELL_HEIGHT}}, job->size / ROWS_PER_SIZE);
}

static bool add_quad(const struct job *job, struct printer *printer, vec2s corner,
                     uint32_t character) {
    const vec2s opposite = glms_vec2_add(corner, cell_size(job));
    const bool is_in_view = opposite.x > 0 && opposite.y > 0 && corner.x < job->viewport.x &&
                            corner.y < job->viewport.y;
    const bool is_blank =
        character == ' ' || character == '\t' || character == '\r' || character == NO_BREAK_SPACE;
    if (is_blank || !is_in_view)
        return true;
    if (printer->count == printer->capacity) {
        const size_t capacity = printer->capacity ? 2 * printer->capacity : 256;
        struct quad *quads = realloc(printer->quads, capacity * sizeof *quads);
        if (!quads)
            return refuse(job, TKR_CODE_OUT_OF_MEMORY, "memory ran out");
        printer->quads = quads;
        printer->capacity = capacity;
    }
    printer->quads[printer->count++] =
        (struct quad){corner, tkr_atlas_cell_(job->site, &printer->atlas, character)};
    return true;
}

static bool lay_out(const struct job *job, struct printer *printer) {
    const vec2s shares = anchor_shares(job->style.anchor);
    const float step = advance * job->size;
    float top = job->anchor.y - shares.y * extent(job->text).y * job->size;
    const char *text = job->text;
    printer->count = 0;
    do {
        const char *line = text;
        const float left = job->anchor.x - shares.x * (float)count_columns(&text) * step;
        // With the baseline in the middle of a pixel, level strokes stay sharp in small sizes.
        const float y =
            floorf(top + baseline * job->size) + 0.5f - CELL_BASELINE * job->size / ROWS_PER_SIZE;
        for (size_t column = 0; line < text;) {
            const uint32_t character = tkr_font_next_character_(&line);
            const float x = roundf(left + ((float)column + 0.5f) * step) - cell_size(job).x / 2;
            if (!add_quad(job, printer, (vec2s){{x, y}}, character))
                return false;
            column = column_after(column, character);
        }
        top += line_height * job->size;
    } while (*text++);
    return true;
}

// ---- Drawing

static void free_printer(void *state) {
    struct printer *printer = state;
    free(printer->quads);
    *printer = (struct printer){0};
}

static struct printer *get_printer(tkr_site site) {
    static const tkr_extension extension = {.state_size = sizeof(struct printer),
                                            .close = free_printer};
    struct printer *printer = tkr_extension_get_state_(site, &extension);
    if (!printer || tkr_ok(printer->mesh))
        return printer;
    const tkr_pipeline overlay = {.blend = TKR_BLEND_PREMULTIPLIED, .depth_test = TKR_DEPTH_OFF};
    printer->atlas = tkr_atlas_new_(site);
    printer->material =
        tkr_material_new_(site, tkr_program_load_(site, "tukor/text.vert", "tukor/text.frag"));
    tkr_material_set_pipeline_(site, printer->material, &overlay);
    printer->geometry = tkr_geometry_new_(site, &(tkr_geometry_desc){0});
    printer->mesh = tkr_mesh_new_(site, printer->material, printer->geometry);
    tkr_set(printer->material, "atlas", printer->atlas.texture);
    tkr_set(printer->mesh, "atlasCells", ATLAS_COLUMNS, ATLAS_ROWS);
    return printer;
}

static void submit(const struct job *job, const struct printer *printer) {
    static const float corners[] = {0, 0, 0, 1, 1, 0, 1, 1};
    const tkr_geometry_desc quads = {
        .vertex_count = 4,
        .instance_count = printer->count,
        .primitive = TKR_PRIMITIVE_TRIANGLE_STRIP,
        .attributes = {{"corner", 2, corners}, {"glyph", 4, printer->quads, .per_instance = true}},
    };
    if (!tkr_geometry_update_(job->site, printer->geometry, &quads))
        return;
    const float row = job->size / ROWS_PER_SIZE;
    const float radius = job->style.bold ? bold_pen_radius : pen_radius;
    tkr_set(printer->material, "ink", job->style.color);
    tkr_set(printer->material, "rim", job->style.outline);
    tkr_set(printer->material, "range", DISTANCE_RANGE * row);
    tkr_set(printer->material, "radii", radius * row, (radius + rim_width) * row);
    tkr_set(printer->mesh, "viewportSize", job->viewport);
    tkr_set(printer->mesh, "cellSize", cell_size(job));
    tkr_draw_with_(job->site, printer->mesh.id, NULL, 0);
}

// `place` is in pixels: from the style's anchor, or else from the top left.
static void draw(struct job *job, vec2s place, bool is_from_anchor) {
    struct printer *printer = is_valid(job) ? get_printer(job->site) : NULL;
    if (!printer)
        return;
    if (!isfinite(place.x + place.y)) {
        refuse(job, TKR_CODE_BAD_ARGUMENT, "the position is not finite");
        return;
    }
    const tkr_rect viewport = tkr_get_viewport_(job->site);
    const vec2s shares = anchor_shares(is_from_anchor ? job->style.anchor : TKR_ANCHOR_TOP_LEFT);
    job->viewport = (vec2s){{(float)viewport.width, (float)viewport.height}};
    job->size = job->style.size * tkr_get_pixel_ratio();
    for (int i = 0; i < 2; i++)
        job->anchor.raw[i] = shares.raw[i] * job->viewport.raw[i] +
                             (shares.raw[i] == 1 ? -place.raw[i] : place.raw[i]);
    if (lay_out(job, printer) && printer->count > 0)
        submit(job, printer);
}

static vec2s in_pixels(float x, float y) {
    return glms_vec2_scale((vec2s){{x, y}}, tkr_get_pixel_ratio());
}

void tkr_text_draw_(tkr_site site, float x, float y, const tkr_text_style *style,
                    const char *text) {
    struct job job = describe(site, "tkr_text_draw", style, text);
    draw(&job, in_pixels(x, y), true);
}

void tkr_text_printf_(tkr_site site, float x, float y, const tkr_text_style *style,
                      const char *format, ...) {
    struct job job = describe(site, "tkr_text_printf", style, format);
    if (!is_valid(&job))
        return;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length >= 0 ? malloc((size_t)length + 1) : NULL;
    if (!text) {
        refuse(&job, length < 0 ? TKR_CODE_BAD_ARGUMENT : TKR_CODE_OUT_OF_MEMORY,
               length < 0 ? "the text cannot be formatted" : "memory ran out");
        return;
    }
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    job.text = text;
    draw(&job, in_pixels(x, y), true);
    free(text);
}

void tkr_text_draw_label_(tkr_site site, tkr_camera camera, vec3s position,
                          const tkr_text_style *style, const char *text) {
    struct job job = describe(site, "tkr_text_draw_label", style, text);
    const vec3s seen = tkr_camera_project_(site, camera, position);
    if (!tkr_ok(camera))
        return;
    // A 2D camera sees what lies in its own plane, and even behind it.
    const bool is_behind = seen.z < tkr_camera_get_lens_(site, camera).z_near;
    if (!is_behind || !glms_vec3_isvalid(position))
        draw(&job, glms_vec2(seen), false);
}

vec2s tkr_text_measure_(tkr_site site, const tkr_text_style *style, const char *text) {
    const struct job job = describe(site, "tkr_text_measure", style, text);
    return is_valid(&job) ? glms_vec2_scale(extent(text), job.style.size) : GLMS_VEC2_ZERO;
}
