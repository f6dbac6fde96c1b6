// The glyphs of the built-in font, and drawing them into the atlas.
#include "effects/text/font.h"

#include "base/io/encoding.h"
#include "effects/common.h"

#include <assert.h>

// ---- Glyphs

#define ROUND "4n ~8n 8j 8i ~8e 4e ~0e 0i 0j ~0n 4n"
#define RING "4q ~8q 8l 8j ~8e 4e ~0e 0j 0l ~0q 4q"
#define LEFT_BOWL "8k ~7n 4n ~0n 0j 0i ~0e 4e ~7e 8h"
#define RIGHT_BOWL "0k ~1n 4n ~8n 8j 8i ~8e 4e ~1e 0h"
#define ARCH "0k ~1n 5n ~8n 8j 8e"
#define STEM "1n 4n 4e|1e 8e"
#define LOBE "0e 0q 4q ~8q 8n 8m ~8j 4j 0j"

static const char *const ascii[] = {
    [' '] = "",
    ['!'] = "4q 4i|4e",
    ['"'] = "2r 2n|6r 6n",
    ['#'] = "3q 1e|7q 5e|0m 8m|0i 8i",
    ['$'] = "7o ~6p 4p ~0p 0n ~0l 4k ~8j 8h ~8f 4f ~1f 0g|4r 4d",
    ['%'] = "0f 8p|2q ~4q 4o ~4m 2m ~0m 0o ~0q 2q|6i ~8i 8g ~8e 6e ~4e 4g ~4i 6i",
    ['&'] = "8e 2m ~1n 1o ~1q 3q ~6q 6o ~6m 3l ~0j 0h ~0e 3e ~7e 8j",
    ['\''] = "4r 4n",
    ['('] = "6s ~2p 2k ~2f 6c",
    [')'] = "2s ~6p 6k ~6f 2c",
    ['*'] = "4p 4h|0n 8j|0j 8n",
    ['+'] = "4n 4f|0j 8j",
    [','] = "4e|4e ~5c 2b",
    ['-'] = "1j 7j",
    ['.'] = "4e",
    ['/'] = "7r 1d",
    ['0'] = (RING "|4k"),
    ['1'] = "1o 4q 4e|1e 8e",
    ['2'] = "0o ~1q 4q ~8q 8n ~8l 5j 0e 8e",
    ['3'] = "0p ~2q 4q ~8q 8n ~8k 3k ~8k 8h ~8e 4e ~1e 0f",
    ['4'] = "6e 6q 0h 8h",
    ['5'] = "7q 1q 0k ~2l 4l ~8l 8i 8h ~8e 4e ~1e 0f",
    ['6'] = "7q 5q ~0q 0k 0i ~0e 4e ~8e 8h 8i ~8l 4l ~1l 0i",
    ['7'] = "0q 8q 3e",
    ['8'] = "4k ~8l 8n ~8q 4q ~0q 0n ~0l 4k ~8k 8h ~8e 4e ~0e 0h ~0k 4k",
    ['9'] = "1e 3e ~8e 8k 8m ~8q 4q ~0q 0n 0m ~0j 4j ~7j 8m",
    [':'] = "4m|4e",
    [';'] = "4m|4e|4e ~5c 2b",
    ['<'] = "8n 0j 8f",
    ['='] = "0l 8l|0h 8h",
    ['>'] = "0n 8j 0f",
    ['?'] = "1o ~1q 4q ~8q 8n ~8m 6l ~4k 4i|4e",
    ['@'] = "8g 8m ~8q 4q ~0q 0l 0h ~0c 5c 7c|8l 6l ~3l 3j ~3g 6g 8g",
    ['A'] = "0e 4q 8e|2i 6i",
    ['B'] = "0k 4k ~8k 8h ~8e 4e 0e 0q 4q ~7q 7n ~7k 4k",
    ['C'] = "8p ~7q 5q ~0q 0l 0j ~0e 5e ~7e 8f",
    ['D'] = "0e 0q 2q ~8q 8l 8j ~8e 2e 0e",
    ['E'] = "8q 0q 0e 8e|0k 7k",
    ['F'] = "8q 0q 0e|0k 7k",
    ['G'] = "8p ~7q 5q ~0q 0l 0j ~0e 5e ~7e 8f 8j 5j",
    ['H'] = "0q 0e|8q 8e|0k 8k",
    ['I'] = "1q 7q|4q 4e|1e 7e",
    ['J'] = "3q 7q 7i ~7e 3e ~1e 0f",
    ['K'] = "0q 0e|8q 0i|3l 8e",
    ['L'] = "0q 0e 8e",
    ['M'] = "0e 0q 4j 8q 8e",
    ['N'] = "0e 0q 8e 8q",
    ['O'] = RING,
    ['P'] = LOBE,
    ['Q'] = (RING "|5g 8c"),
    ['R'] = (LOBE "|4j 8e"),
    ['S'] = "8p ~6q 4q ~0q 0n ~0l 4k ~8j 8h ~8e 4e ~1e 0f",
    ['T'] = "0q 8q|4q 4e",
    ['U'] = "0q 0i ~0e 4e ~8e 8i 8q",
    ['V'] = "0q 4e 8q",
    ['W'] = "0q 1e 4l 7e 8q",
    ['X'] = "0q 8e|8q 0e",
    ['Y'] = "0q 4j 8q|4j 4e",
    ['Z'] = "0q 8q 0e 8e",
    ['['] = "6s 3s 3c 6c",
    ['\\'] = "1r 7d",
    [']'] = "2s 5s 5c 2c",
    ['^'] = "0l 4q 8l",
    ['_'] = "0b 8b",
    ['`'] = "3r 5p",
    ['a'] = "1m ~2n 4n ~8n 8k 8e|8j 4j ~0j 0g ~0e 3e ~7e 8h",
    ['b'] = ("0r 0e|" RIGHT_BOWL),
    ['c'] = "8m ~7n 5n ~0n 0j 0i ~0e 5e ~7e 8f",
    ['d'] = ("8r 8e|" LEFT_BOWL),
    ['e'] = "0j 8j ~8n 4n ~0n 0j 0i ~0e 5e ~6e 8f",
    ['f'] = "8r 6r ~3r 3o 3e|0m 7m",
    ['g'] = ("8n 8e ~8a 4a ~2a 1b|" LEFT_BOWL),
    ['h'] = ("0r 0e|" ARCH),
    ['i'] = (STEM "|4q"),
    ['j'] = "2n 6n 6d ~6a 3a 1a|6q",
    ['k'] = "1r 1e|7n 1h|4j 8e",
    ['l'] = "0r 3r 3h ~3e 6e 8e",
    ['m'] = "0n 0e|0l ~1n 2n ~4n 4l 4e|4l ~5n 6n ~8n 8l 8e",
    ['n'] = ("0n 0e|" ARCH),
    ['o'] = ROUND,
    ['p'] = ("0n 0a|" RIGHT_BOWL),
    ['q'] = ("8n 8a|" LEFT_BOWL),
    ['r'] = "1n 1e|1j ~2n 6n ~7n 8m",
    ['s'] = "7m ~6n 4n ~0n 0l ~0j 4j ~8i 8g ~8e 4e ~1e 0f",
    ['t'] = "3q 3h ~3e 6e 8e|0n 7n",
    ['u'] = "8n 8e|0n 0i ~0e 3e ~7e 8h",
    ['v'] = "0n 4e 8n",
    ['w'] = "0n 2e 4k 6e 8n",
    ['x'] = "0n 8e|8n 0e",
    ['y'] = "0n 4e|8n 3c ~2a 0a",
    ['z'] = "0n 8n 0e 8e",
    ['{'] = "7s ~4s 4p 4n ~4k 1k ~4k 4h 4f ~4c 7c",
    ['|'] = "4s 4b",
    ['}'] = "1s ~4s 4p 4n ~4k 7k ~4k 4h 4f ~4c 1c",
    ['~'] = "0i ~2m 4j ~6g 8k",
};

static const struct {
    uint32_t character;
    const char *path;
} signs[] = {
    {REPLACEMENT_CHARACTER, "0e 0q 8q 8e 0e"},
    {U'°', "4q ~6q 6o ~6m 4m ~2m 2o ~2q 4q"},
    {U'±', "4o 4i|0l 8l|0e 8e"},
    {U'·', "4j"},
    {U'×', "1m 7g|7m 1g"},
    {U'ß', "0e 0n ~0r 4r ~7r 7o ~7l 4l ~8k 8h ~8e 5e 3e"},
    {U'ø', ROUND "|0d 8o"},
    {U'Ø', RING "|0d 8r"},
    {U'–', "0j 8j"},
    {U'←', "8j 0j|4n 0j 4f"},
    {U'↑', "4e 4p|0l 4p 8l"},
    {U'→', "0j 8j|4n 8j 4f"},
    {U'↓', "4p 4e|0i 4e 8i"},
    {U'‘', "4o|4o ~3q 6r"},
    {U'’', "4r|4r ~5p 2o"},
    {U'“', "1o|1o ~0q 3r|6o|6o ~5q 8r"},
    {U'”', "2r|2r ~3p 0o|7r|7r ~8p 5o"},
    {U'„', "2e|2e ~3c 0b|7e|7e ~8c 5b"},
    {U'«', "3m 0j 3g|8m 5j 8g"},
    {U'»', "0m 3j 0g|5m 8j 5g"},
    {U'‹', "6m 3j 6g"},
    {U'›', "2m 5j 2g"},
    {U'…', "0e|4e|8e"},
    {U'¡', "4j 4b|4n"},
    {U'¿', "7d ~7b 4b ~0b 0e ~0f 2g ~4h 4j|4n"},
    {U'€', "8p ~7q 6q ~2q 2l 2j ~2e 6e ~7e 8f|0m 6m|0i 5i"},
    {U'£', "8p ~7q 5q ~2q 2n 2h ~2f 0e 8e|0k 6k"},
    {U'§', "7q ~6r 4r ~1r 1p ~1o 4n ~8l 8j ~8i 6h|1d ~2c 4c ~7c 7e ~7f 4g ~0i 0k ~0l 2m"},
    {U'÷', "0j 8j|4n|4f"},
    {U'µ', "8n 8e|0n 0a|0i ~0e 3e ~7e 8h"},
    {U'²', "2q ~2r 4r ~6r 6p ~6o 2l 6l"},
    {U'³', "2r 6r 4o ~6o 6n ~6l 2l"},
    {U'•', "4k ~5k 5j ~5i 4i ~3i 3j ~3k 4k|4j"},
    {U'♥', "4m ~3p 1o ~0n 0l ~0j 4f ~8j 8l ~8n 7o ~5p 4m|2m 2k 4h 6k 6m|3l 4j 5l"},
    {U'✓', "0j 3f 8p"},
    {U'æ', "0m ~1n 2n ~4n 4l 4g ~4e 6e 8e|4g ~3e 2e ~0e 0g ~0j 4j 8j ~8n 6n ~4n 4l"},
    {U'Æ', "0e 3q 8q|5q 5e 8e|5k 8k|1i 5i"},
    {U'œ', "4k ~4n 2n ~0n 0k 0h ~0e 2e ~4e 4h 4k ~4n 6n ~8n 8j 4j|4h ~4e 6e 8e"},
    {U'Œ', "8q 4q ~0q 0l 0j ~0e 4e 8e|4q 4e|4k 8k"},
    {U'ł', "0r 3r 3h ~3e 6e 8e|0j 7n"},
    {U'Ł', "2q 2e 8e|0i 6m"},
    {U'đ', "7r 7e|3p 8p|7k ~6m 4m ~0m 0i ~0e 4e ~6e 7h"},
    {U'Đ', "1e 1q 3q ~8q 8l 8j ~8e 3e 1e|0k 4k"},
    {U'ð', "2r ~8p 8i ~8e 4e ~0e 0h ~0l 4l ~7l 8i|2o 8r"},
    {U'þ', "0r 0a|" RIGHT_BOWL},
    {U'Þ', "0q 0e|0n 4n ~8n 8k ~8h 4h 0h"},
    {U'ı', STEM},
    {U'ď', "5r 5e|5l ~4n 3n ~0n 0j 0i ~0e 3e ~4e 5g|8r 8o"},
    {U'ť', "3q 3h ~3e 6e 8e|0n 7n|7s 7q"},
    {U'ľ', "0r 3r 3h ~3e 6e 8e|7r 7o"},
    {U'Ľ', "0q 0e 8e|5q 5n"},
};

// Each character here is followed by the one whose glyph it shares.
static const uint_least32_t look_alikes[] = U"—–―–−–‐-‑-‚,ʼ’′'″\"μµÐĐ";

// Each accent, the letters that have it, and their bare forms.
static const struct accent {
    const char *path;
    const uint_least32_t *letters;
    const char *bases;
    bool is_below;
} accents[] = {
    {"3q 6s", U"áéíóúýćńŕśźĺÁÉÍÓÚÝĆŃŔŚŹĹ", "aeiouycnrszlAEIOUYCNRSZL", false},
    {"5q 2s", U"àèìòùÀÈÌÒÙ", "aeiouAEIOU", false},
    {"1q 4s 7q", U"âêîôûÂÊÎÔÛ", "aeiouAEIOU", false},
    {"2q|6q", U"äëïöüÿÄËÏÖÜŸ", "aeiouyAEIOUY", false},
    {"2q 3s|6q 7s", U"őűŐŰ", "ouOU", false},
    {"1q ~2t 4r ~6p 7s", U"ãñõÃÑÕ", "anoANO", false},
    {"4p ~6p 6r ~6s 4s ~2s 2r ~2p 4p", U"åůÅŮ", "auAU", false},
    {"1s 4q 7s", U"čěňřšžČĎĚŇŘŠŤŽ", "cenrszCDENRSTZ", false},
    {"1q 7q", U"āēīōūĀĒĪŌŪ", "aeiouAEIOU", false},
    {"1s ~1q 4q ~7q 7s", U"ăğĂĞ", "agAG", false},
    {"4q", U"ėżĖŻİ", "ezEZI", false},
    {"5s 4q", U"ģ", "g", false},
    {"5e ~7b 3a", U"çşţÇŞŢ", "cstCST", true},
    {"4b 3a", U"șțķļņȘȚĢĶĻŅ", "stklnSTGKLN", true},
    {"7e ~3b 8a", U"ąęįųĄĘĮŲ", "aeiuAEIU", true},
};

static struct glyph accented(size_t number, char base, const struct accent *accent) {
    const bool is_raised = (base < 'a' || base == 'l') && !accent->is_below;
    const char *path = base == 'i' && !accent->is_below ? STEM : ascii[(int)base];
    return (struct glyph){number, path, accent->path, is_raised ? 3 : 0};
}

struct glyph tkr__font_glyph(uint32_t character) {
    for (size_t i = 0; look_alikes[i]; i += 2)
        if (look_alikes[i] == character)
            character = look_alikes[i + 1];
    if (character >= ' ' && character < COUNT_OF(ascii))
        return (struct glyph){character - ' ', ascii[character], "", 0};
    static_assert(BOX_GLYPH == COUNT_OF(ascii) - ' ', "the box is the first sign");
    size_t number = BOX_GLYPH;
    for (size_t i = 0; i < COUNT_OF(signs); i++, number++)
        if (signs[i].character == character)
            return (struct glyph){number, signs[i].path, "", 0};
    for (size_t i = 0; i < COUNT_OF(accents); i++)
        for (size_t j = 0; accents[i].letters[j]; j++, number++)
            if (accents[i].letters[j] == character)
                return accented(number, accents[i].bases[j], &accents[i]);
    return (struct glyph){BOX_GLYPH, signs[0].path, "", 0};
}

// ---- The atlas

enum {
    TEXELS_PER_ROW = 3,
    WIDTH = CELL_WIDTH * TEXELS_PER_ROW,
    HEIGHT = CELL_HEIGHT * TEXELS_PER_ROW,
    REACH = DISTANCE_RANGE * TEXELS_PER_ROW,
    CURVE_STEPS = 8,
};

static const float column_width = 0.85f; // in rows
static const float dot_swelling = 0.35f * (float)TEXELS_PER_ROW;

struct atlas_cell {
    uint8_t texels[HEIGHT][WIDTH];
};

static void draw_segment(struct atlas_cell *cell, vec2s start, vec2s end, float swelling) {
    const vec2s low = glms_vec2_subs(glms_vec2_minv(start, end), (float)REACH + swelling);
    const vec2s high = glms_vec2_adds(glms_vec2_maxv(start, end), (float)REACH + swelling);
    for (int y = (int)fmaxf(low.y, 0); y < HEIGHT && (float)y < high.y; y++) {
        for (int x = (int)fmaxf(low.x, 0); x < WIDTH && (float)x < high.x; x++) {
            const vec2s center = {{(float)x + 0.5f, (float)y + 0.5f}};
            const float distance =
                fmaxf(tkr__distance_to_segment(center, start, end) - swelling, 0);
            const float nearness = UINT8_MAX * (1 - distance / (float)REACH);
            cell->texels[y][x] = (uint8_t)fmaxf(cell->texels[y][x], nearness + 0.5f);
        }
    }
}

static void draw_curve(struct atlas_cell *cell, vec2s start, vec2s pull, vec2s end) {
    vec2s last = start;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        const float t = (float)i / (float)CURVE_STEPS;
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
    const float x = (float)CELL_WIDTH / 2.0f + (float)(square[0] - '4') * column_width;
    const float y = (float)(CELL_BASELINE - (square[1] - 'e') - lift);
    return (vec2s){{x * (float)TEXELS_PER_ROW, y * (float)TEXELS_PER_ROW}};
}

static void draw_path(struct atlas_cell *cell, const char *path, int lift) {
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

bool tkr__atlas_make(tkr_site site, struct atlas *atlas) {
    const tkr_texture_desc desc = {
        .width = ATLAS_COLUMNS * WIDTH,
        .height = ATLAS_ROWS * HEIGHT,
        .format = TKR_FORMAT_R8,
        .options = {.wrap = TKR_WRAP_CLAMP, .mipmaps = TKR_MIPMAPS_OFF},
    };
    if (tkr_ok(atlas->texture))
        return true;
    DISCARD(atlas->texture);
    *atlas = (struct atlas){.texture = tkr_texture_new(&desc)};
    return tkr_ok(atlas->texture);
}

size_t tkr__atlas_find(tkr_site site, struct atlas *atlas, uint32_t character) {
    const struct glyph glyph = tkr__font_glyph(character);
    ASSERT(glyph.number < GLYPH_LIMIT);
    const int column = (int)glyph.number % ATLAS_COLUMNS;
    const int row = (int)glyph.number / ATLAS_COLUMNS;
    if (!atlas->has[glyph.number]) {
        struct atlas_cell cell = {0};
        draw_path(&cell, glyph.path, 0);
        draw_path(&cell, glyph.accent, glyph.accent_lift);
        const tkr_texture_region region = {column * WIDTH, row * HEIGHT, 0, WIDTH, HEIGHT};
        atlas->has[glyph.number] = tkr_texture_update(atlas->texture, &region, &cell);
    }
    return glyph.number;
}
