// stb_truetype, private to this file and fenced in. It decodes outlines and fills them.
//
// It is given TrueType outlines only after glyphs.c has checked them. It checks PostScript outlines
// itself, if it is told the true size of their table.
#include "asset/fence.h"
#include "asset/font/tables.h"
#include "base/compiler.h"
#include "math/vector.h"

enum {
    MOST_CHECKS = 1 << 18, // for one glyph; PostScript subroutines could run almost for ever
    MOST_PARTS = 64,       // of one glyph, at all depths
    MOST_VERTICES = 1 << 15,
    LARGEST_BLOCK = 1 << 26,
    BLOCK_PADDING = 16, // it reads one vertex too many after a contour of a single point
};

static struct {
    bool are_fatal; // those of the rasteriser also fail for harmless rounding
    size_t count;
} assertions;

static void check_assertion(bool condition) {
    if (assertions.are_fatal && (!condition || ++assertions.count > MOST_CHECKS))
        tkr__fence_leave(OUTCOME_DAMAGED);
}

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_assert(condition) check_assertion(condition)
#define STBTT_malloc(size, user) \
    ((void)(user), tkr__fence_resize(NULL, (size_t)(size) + BLOCK_PADDING))
#define STBTT_free(block, user) ((void)(user), tkr__fence_free(block))

// Most of its functions go unused, and GCC says so even of a system header.
ALLOW_UNUSED_FUNCTIONS
BEGIN_LOOSE_ARITHMETIC
#include <stb_truetype.h>
END_LOOSE_ARITHMETIC

struct outline_job {
    const struct font_file *font;
    unsigned glyph;
    stbtt_fontinfo info;
    stbtt_vertex *vertices; // in the font's units, with y upwards
    int vertex_count;
    int part_count;
    vec2s low, high; // what `measure` finds
    const tkr_glyph_raster *raster;
    uint8_t *coverage;
};

// ---- Outlines

// Keys of the top dictionary of a `CFF ` table.
enum {
    CFF_GLYPHS = 17,
    CFF_FONT_ARRAY = 0x124,
    CFF_FONT_SELECTION = 0x125,
};

// The rest of the table, from the offset that the dictionary gives. It is empty without that key.
static stbtt__buf follow_key(stbtt__buf table, stbtt__buf dictionary, int key) {
    stbtt_uint32 offset = 0;
    stbtt__dict_get_ints(&dictionary, key, 1, &offset);
    check_assertion(offset <= (stbtt_uint32)table.size);
    return stbtt__buf_range(&table, (int)offset, offset ? table.size - (int)offset : 0);
}

static stbtt__buf read_index(stbtt__buf rest) {
    return stbtt__cff_get_index(&rest);
}

// stbtt_InitFont would take the table to be 512 MB long. After the header come four indexes: of
// names, top dictionaries, strings and subroutines.
static void open_cff(stbtt_fontinfo *info, struct font_table cff) {
    info->cff = stbtt__new_buf(cff.bytes, cff.size);
    stbtt__buf reader = info->cff;
    stbtt__buf indexes[4];
    stbtt__buf_seek(&reader, (int)table_number(cff, 2, 1));
    for (size_t i = 0; i < COUNT_OF(indexes); i++)
        indexes[i] = stbtt__cff_get_index(&reader);
    const stbtt__buf top = stbtt__cff_index_get(indexes[1], 0);
    info->gsubrs = indexes[3];
    info->subrs = stbtt__get_subrs(info->cff, top);
    info->charstrings = read_index(follow_key(info->cff, top, CFF_GLYPHS));
    info->fontdicts = read_index(follow_key(info->cff, top, CFF_FONT_ARRAY));
    info->fdselect = follow_key(info->cff, top, CFF_FONT_SELECTION);
    check_assertion(stbtt__cff_index_count(&info->charstrings) >= info->numGlyphs);
}

static void open_font(void *data) {
    struct outline_job *job = data;
    const struct font_file *font = job->font;
    tkr__fence_limit_blocks(LARGEST_BLOCK);
    assertions.are_fatal = true;
    assertions.count = 0;
    job->info.data = (uint8_t *)font->bytes;
    job->info.numGlyphs = (int)font->glyph_count;
    if (font->cff.size > 0) {
        open_cff(&job->info, font->cff);
    } else {
        job->info.loca = (int)(font->loca.bytes - font->bytes);
        job->info.glyf = (int)(font->glyf.bytes - font->bytes);
        job->info.indexToLocFormat = font->has_long_offsets;
    }
}

static void add_contours(struct outline_job *job, unsigned glyph) {
    stbtt_vertex *added = NULL;
    const int count = stbtt_GetGlyphShape(&job->info, (int)glyph, &added);
    if (count == 0)
        return;
    check_assertion(count <= MOST_VERTICES - job->vertex_count && added[0].type == STBTT_vmove);
    job->vertices =
        tkr__fence_resize(job->vertices, (size_t)(job->vertex_count + count) * sizeof *added);
    memcpy(job->vertices + job->vertex_count, added, (size_t)count * sizeof *added);
    job->vertex_count += count;
}

static void transform_point(const float matrix[6], short *x, short *y) {
    const float new_x = matrix[0] * (float)*x + matrix[2] * (float)*y + matrix[4];
    const float new_y = matrix[1] * (float)*x + matrix[3] * (float)*y + matrix[5];
    *x = (short)lroundf(new_x);
    *y = (short)lroundf(new_y);
}

// stb_truetype would follow a glyph that contains itself for ever, and it scales parts twice.
static void add_glyph(struct outline_job *job, unsigned glyph) { // NOLINT(misc-no-recursion)
    check_assertion(++job->part_count <= MOST_PARTS);
    const struct font_table data = tkr__font_glyph_data(job->font, glyph);
    if (table_i16(data, 0) > 0)
        add_contours(job, glyph);
    struct glyph_part part = {.next = table_i16(data, 0) < 0 ? GLYPH_HEADER_SIZE : 0};
    while (part.next && tkr__font_read_part(data, part.next, &part)) {
        const int first = job->vertex_count;
        add_glyph(job, part.glyph);
        for (int i = first; i < job->vertex_count; i++) {
            transform_point(part.matrix, &job->vertices[i].x, &job->vertices[i].y);
            transform_point(part.matrix, &job->vertices[i].cx, &job->vertices[i].cy);
        }
    }
}

static void read_outline(struct outline_job *job) {
    open_font(job);
    if (job->font->cff.size == 0) {
        add_glyph(job, job->glyph);
        return;
    }
    // stbtt_GetGlyphShape gives a damaged outline as a blank.
    stbtt__csctx trial = STBTT__CSCTX_INIT(1);
    check_assertion(stbtt__run_charstring(&job->info, (int)job->glyph, &trial));
    add_contours(job, job->glyph);
}

static bool run(void (*work)(void *job), struct outline_job *job) {
    const enum fence_outcome outcome = tkr__fence_run(work, job);
    if (outcome == OUTCOME_DAMAGED && work == open_font)
        tkr__font_refuse(job->font, "its table `CFF` is damaged");
    else if (outcome == OUTCOME_DAMAGED)
        tkr__font_refuse(job->font, "the outline of its glyph %u is damaged", job->glyph);
    return outcome == OUTCOME_DONE;
}

bool tkr__font_check_cff(const struct font_file *font) {
    return run(open_font, &(struct outline_job){.font = font});
}

// ---- Bounds

static void include_point(struct outline_job *job, short x, short y) {
    const vec2s point = glms_vec2_scale((vec2s){{x, -(float)y}}, job->font->unit);
    job->low = glms_vec2_minv(job->low, point);
    job->high = glms_vec2_maxv(job->high, point);
}

// A curve stays inside the box of its control points.
static void measure(void *data) {
    struct outline_job *job = data;
    read_outline(job);
    if (job->vertex_count == 0)
        return;
    job->low = glms_vec2_fill(FLT_MAX);
    job->high = glms_vec2_fill(-FLT_MAX);
    for (int i = 0; i < job->vertex_count; i++) {
        const stbtt_vertex *vertex = &job->vertices[i];
        include_point(job, vertex->x, vertex->y);
        if (vertex->type == STBTT_vcurve || vertex->type == STBTT_vcubic)
            include_point(job, vertex->cx, vertex->cy);
        if (vertex->type == STBTT_vcubic)
            include_point(job, vertex->cx1, vertex->cy1);
    }
}

bool tkr__font_bounds(const struct font_file *font, unsigned glyph, vec2s *low, vec2s *high) {
    struct outline_job job = {.font = font, .glyph = glyph};
    const bool is_done = run(measure, &job);
    *low = job.low;
    *high = job.high;
    return is_done;
}

// ---- Pixels

static const float flatness = 0.1F; // in pixels: how far a line may be from the curve it stands for

static void stroke_segment(const struct outline_job *job, vec2s start, vec2s end) {
    const tkr_glyph_raster *raster = job->raster;
    const float reach = raster->thickening + 0.5F;
    const vec2s size = {{(float)raster->width, (float)raster->height}};
    vec2s low = glms_vec2_subs(glms_vec2_minv(start, end), reach);
    low = glms_vec2_minv(glms_vec2_maxv(low, GLMS_VEC2_ZERO), size);
    const vec2s high = glms_vec2_minv(glms_vec2_adds(glms_vec2_maxv(start, end), reach), size);
    for (int y = (int)low.y; (float)y < high.y; y++) {
        for (int x = (int)low.x; (float)x < high.x; x++) {
            uint8_t *pixel = &job->coverage[y * raster->width + x];
            if (*pixel == UINT8_MAX)
                continue;
            const vec2s center = {{(float)x + 0.5F, (float)y + 0.5F}};
            const float share = glm_clamp_zo(reach - tkr__distance_to_segment(center, start, end));
            *pixel = (uint8_t)fmaxf(*pixel, share * UINT8_MAX + 0.5F);
        }
    }
}

static vec2s to_pixels(const struct outline_job *job, stbtt__point point) {
    const float scale = job->raster->size * job->font->unit;
    return glms_vec2_add(job->raster->origin, (vec2s){{point.x * scale, -point.y * scale}});
}

// Draws along the outline with a round pen.
static void stroke(const struct outline_job *job, float scale) {
    int *lengths = NULL;
    int contour_count = 0;
    const stbtt__point *points = stbtt_FlattenCurves(
        job->vertices, job->vertex_count, flatness / scale, &lengths, &contour_count, NULL);
    for (int contour = 0; contour < contour_count; points += lengths[contour++])
        for (int i = 1; lengths[contour] > 2 && i < lengths[contour]; i++)
            stroke_segment(job, to_pixels(job, points[i - 1]), to_pixels(job, points[i]));
}

static void rasterize(void *data) {
    struct outline_job *job = data;
    const tkr_glyph_raster *raster = job->raster;
    const float scale = raster->size * job->font->unit;
    stbtt__bitmap bitmap = {raster->width, raster->height, raster->width, job->coverage};
    read_outline(job);
    assertions.are_fatal = false;
    // With an offset of 0 rows, it would not expect an edge that ends above the first row.
    stbtt_Rasterize(&bitmap, flatness, job->vertices, job->vertex_count, scale, scale,
                    raster->origin.x, raster->origin.y + 1, 0, 1, true, NULL);
    if (raster->thickening > 0)
        stroke(job, scale);
}

bool tkr__font_rasterize(const struct font_file *font, unsigned glyph,
                         const tkr_glyph_raster *raster, uint8_t *coverage) {
    memset(coverage, 0, (size_t)raster->width * (size_t)raster->height);
    struct outline_job job = {.font = font, .glyph = glyph, .raster = raster, .coverage = coverage};
    return run(rasterize, &job);
}
