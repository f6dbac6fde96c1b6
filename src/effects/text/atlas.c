#include "atlas.h"

#include <string.h>

enum {
    TEXELS_PER_ROW = 3,
    WIDTH = CELL_WIDTH * TEXELS_PER_ROW,
    HEIGHT = CELL_HEIGHT * TEXELS_PER_ROW,
    REACH = DISTANCE_RANGE * TEXELS_PER_ROW,
    CURVE_STEPS = 8,
};

static const float column_width = 0.85f; // in rows
static const float dot_swelling = 0.35f * TEXELS_PER_ROW;

struct cell {
    uint8_t texels[HEIGHT][WIDTH];
};

static float distance_to_segment(vec2s point, vec2s start, vec2s end) {
    const vec2s along = glms_vec2_sub(end, start);
    const float ahead = glms_vec2_dot(glms_vec2_sub(point, start), along);
    const float share = ahead > 0 ? fminf(ahead / glms_vec2_norm2(along), 1) : 0;
    return glms_vec2_distance(point, glms_vec2_lerp(start, end, share));
}

static void draw_segment(struct cell *cell, vec2s start, vec2s end, float swelling) {
    const vec2s low = glms_vec2_subs(glms_vec2_minv(start, end), REACH + swelling);
    const vec2s high = glms_vec2_adds(glms_vec2_maxv(start, end), REACH + swelling);
    for (int y = (int)fmaxf(low.y, 0); y < HEIGHT && (float)y < high.y; y++) {
        for (int x = (int)fmaxf(low.x, 0); x < WIDTH && (float)x < high.x; x++) {
            const vec2s center = {{(float)x + 0.5f, (float)y + 0.5f}};
            const float distance = fmaxf(distance_to_segment(center, start, end) - swelling, 0);
            const float nearness = UINT8_MAX * (1 - distance / REACH);
            cell->texels[y][x] = (uint8_t)fmaxf(cell->texels[y][x], nearness + 0.5f);
        }
    }
}

static void draw_curve(struct cell *cell, vec2s start, vec2s pull, vec2s end) {
    vec2s last = start;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        const float t = (float)i / CURVE_STEPS;
        const vec2s next =
            glms_vec2_lerp(glms_vec2_lerp(start, pull, t), glms_vec2_lerp(pull, end, t), t);
        draw_segment(cell, last, next, 0);
        last = next;
    }
}

// Reads a square such as "4q", and gives its place in texels.
static vec2s read_square(const char **path, int lift) {
    const char *square = *path + strspn(*path, " ~|");
    *path = square + 2;
    const float x = CELL_WIDTH / 2.0f + (float)(square[0] - '4') * column_width;
    const float y = (float)(CELL_BASELINE - (square[1] - 'e') - lift);
    return (vec2s){{x * TEXELS_PER_ROW, y * TEXELS_PER_ROW}};
}

static void draw_path(struct cell *cell, const char *path, int lift) {
    while (*path) {
        vec2s pen = read_square(&path, lift);
        if (*path != ' ')
            draw_segment(cell, pen, pen, dot_swelling);
        while (*path == ' ') {
            const bool is_curve = path[1] == '~';
            const vec2s first = read_square(&path, lift);
            const vec2s end = is_curve ? read_square(&path, lift) : first;
            if (is_curve)
                draw_curve(cell, pen, first, end);
            else
                draw_segment(cell, pen, end, 0);
            pen = end;
        }
    }
}

struct atlas tkr_atlas_new_(tkr_site site) {
    const tkr_texture_desc desc = {
        .width = ATLAS_COLUMNS * WIDTH,
        .height = ATLAS_ROWS * HEIGHT,
        .format = TKR_FORMAT_R8,
        .options = {.wrap = TKR_WRAP_CLAMP, .mipmaps = TKR_MIPMAPS_OFF},
    };
    return (struct atlas){.texture = tkr_texture_new_(site, &desc)};
}

vec2s tkr_atlas_cell_(tkr_site site, struct atlas *atlas, uint32_t character) {
    const struct glyph glyph = tkr_font_glyph_(character);
    const int column = (int)glyph.number % ATLAS_COLUMNS;
    const int row = (int)glyph.number / ATLAS_COLUMNS;
    if (!atlas->has[glyph.number]) {
        struct cell cell = {0};
        draw_path(&cell, glyph.path, 0);
        draw_path(&cell, glyph.accent, glyph.accent_lift);
        const tkr_texture_region region = {column * WIDTH, row * HEIGHT, 0, WIDTH, HEIGHT};
        atlas->has[glyph.number] = tkr_texture_update_(site, atlas->texture, &region, &cell);
    }
    return (vec2s){{(float)column, (float)row}};
}
