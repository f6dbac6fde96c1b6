// The table `glyf`: where each glyph is, whether it is whole, and the parts that it is made of.
#include "asset/font/tables.h"

enum point_flag {
    X_IS_BYTE = 1 << 1,
    Y_IS_BYTE = 1 << 2,
    FLAG_REPEATS = 1 << 3,
    X_IS_SAME = 1 << 4, // for a byte, this is the sign
    Y_IS_SAME = 1 << 5,
};

enum part_flag {
    OFFSET_IS_WORDS = 1 << 0,
    HAS_OFFSET = 1 << 1, // otherwise two points are named, which is very rare and is passed over
    HAS_SCALE = 1 << 3,
    HAS_NEXT_PART = 1 << 5,
    HAS_TWO_SCALES = 1 << 6,
    HAS_MATRIX = 1 << 7,
};

static uint64_t glyph_offset(const struct font_file *font, uint64_t glyph) {
    return font->has_long_offsets ? table_u32(font->loca, 4 * glyph)
                                  : 2 * (uint64_t)table_u16(font->loca, 2 * glyph);
}

struct font_table tkr__font_glyph_data(const struct font_file *font, unsigned glyph) {
    const uint64_t start = glyph_offset(font, glyph);
    return (struct font_table){font->glyf.bytes + start,
                               (size_t)(glyph_offset(font, (uint64_t)glyph + 1) - start)};
}

static float read_scale(struct font_table data, size_t *offset) {
    *offset += 2;
    return (float)table_i16(data, *offset - 2) / (1 << 14);
}

bool tkr__font_read_part(struct font_table data, size_t offset, struct glyph_part *part) {
    const uint32_t flags = table_u16(data, offset);
    *part = (struct glyph_part){.glyph = table_u16(data, offset + 2), .matrix = {1, 0, 0, 1}};
    float *matrix = part->matrix;
    offset += 4;
    for (int i = 4; i < 6; i++) {
        const bool is_word = flags & OFFSET_IS_WORDS;
        if (flags & HAS_OFFSET)
            matrix[i] =
                (float)(is_word ? table_i16(data, offset) : (int8_t)table_number(data, offset, 1));
        offset += is_word ? 2 : 1;
    }
    if (flags & HAS_SCALE) {
        matrix[0] = matrix[3] = read_scale(data, &offset);
    } else if (flags & (HAS_TWO_SCALES | HAS_MATRIX)) {
        for (int i = 0; i < 4; i += flags & HAS_TWO_SCALES ? 3 : 1)
            matrix[i] = read_scale(data, &offset);
    }
    part->next = flags & HAS_NEXT_PART ? offset : 0;
    return offset <= data.size;
}

static bool are_parts_whole(const struct font_file *font, struct font_table data) {
    struct glyph_part part = {.next = GLYPH_HEADER_SIZE};
    while (part.next)
        if (!tkr__font_read_part(data, part.next, &part) || part.glyph >= font->glyph_count)
            return false;
    return true;
}

static uint64_t coordinate_size(uint32_t flags, uint32_t is_byte, uint32_t is_same) {
    if (flags & is_byte)
        return 1;
    return flags & is_same ? 0 : 2;
}

// The last point of each contour comes first, then hints, then flags, and then coordinates.
static bool are_contours_whole(struct font_table data, uint64_t contour_count) {
    uint32_t points = 0;
    for (uint64_t i = 0; i < contour_count; i++) {
        const uint32_t last = table_u16(data, GLYPH_HEADER_SIZE + 2 * i);
        if (last < points)
            return false;
        points = last + 1;
    }
    uint64_t offset = GLYPH_HEADER_SIZE + 2 * contour_count;
    offset += 2 + table_u16(data, offset);
    uint64_t coordinates = 0;
    while (points > 0 && offset < data.size) {
        const uint32_t flags = data.bytes[offset++];
        uint32_t count = 1 + (flags & FLAG_REPEATS ? table_number(data, offset++, 1) : 0);
        count = count < points ? count : points;
        points -= count;
        coordinates += count * (coordinate_size(flags, X_IS_BYTE, X_IS_SAME) +
                                coordinate_size(flags, Y_IS_BYTE, Y_IS_SAME));
    }
    return points == 0 && table_has(data, offset, coordinates);
}

static bool is_whole(const struct font_file *font, unsigned glyph) {
    const uint64_t end = glyph_offset(font, (uint64_t)glyph + 1);
    if (end < glyph_offset(font, glyph) || end > font->glyf.size)
        return false;
    const struct font_table data = tkr__font_glyph_data(font, glyph);
    const int contour_count = table_i16(data, 0);
    if (contour_count < 0)
        return are_parts_whole(font, data);
    return contour_count == 0 || are_contours_whole(data, (uint64_t)contour_count);
}

bool tkr__font_check_outlines(const struct font_file *font) {
    if (font->loca.size / (font->has_long_offsets ? 4 : 2) <= font->glyph_count)
        return tkr__font_refuse(font, "its table `loca` is missing or damaged");
    for (unsigned glyph = 0; glyph < font->glyph_count; glyph++)
        if (!is_whole(font, glyph))
            return tkr__font_refuse(font, "the outline of its glyph %u is damaged", glyph);
    return true;
}
