// What the readers of a font's tables share. Outside a table, every number is 0.
#ifndef TUKOR_ASSET_FONT_TABLES_H
#define TUKOR_ASSET_FONT_TABLES_H

#include "asset/font.h"
#include "base/io/encoding.h"

static inline bool table_has(struct font_table table, uint64_t offset, uint64_t size) {
    return offset <= table.size && size <= table.size - offset;
}

static inline uint32_t table_number(struct font_table table, uint64_t offset, size_t width) {
    return table_has(table, offset, width)
               ? (uint32_t)tkr__read_unsigned(table.bytes + offset, width, true)
               : 0;
}

static inline uint32_t table_u16(struct font_table table, uint64_t offset) {
    return table_number(table, offset, 2);
}

static inline int table_i16(struct font_table table, uint64_t offset) {
    return (int16_t)table_number(table, offset, 2);
}

static inline uint32_t table_u32(struct font_table table, uint64_t offset) {
    return table_number(table, offset, 4);
}

static inline struct font_table table_from(struct font_table table, uint64_t offset) {
    return offset < table.size
               ? (struct font_table){table.bytes + offset, table.size - (size_t)offset}
               : (struct font_table){0};
}

// Follows the 16-bit offset that stands at `place`.
static inline struct font_table table_follow(struct font_table table, uint64_t place) {
    const uint32_t offset = table_u16(table, place);
    return offset ? table_from(table, offset) : (struct font_table){0};
}

// Records of one size, sorted by a number at their start.
struct font_records {
    struct font_table table;
    uint32_t count;
    size_t size;      // of one record
    size_t key_width; // in bytes
};

// The index of the first record whose number is at least `key`, or else their count.
uint32_t tkr__font_search(struct font_records records, uint32_t key);

// Reports a fault of the file, worded to follow its name, and returns false.
bool tkr__font_refuse(const struct font_file *font, const char *format, ...) TKR_PRINTF_(2, 3);

// Fills in `kern` and `gpos`. False after a message.
bool tkr__font_find_kerning(struct font_file *font, struct font_table kern, struct font_table gpos);

// Checks that every outline can be handed to stb_truetype. False after a message.
bool tkr__font_check_outlines(const struct font_file *font);

// The bytes of a glyph in `glyf`. They are empty for a blank.
struct font_table tkr__font_glyph_data(const struct font_file *font, unsigned glyph);

// A glyph that is used as a part of another.
struct glyph_part {
    unsigned glyph;
    float matrix[6]; // x becomes [0] x + [2] y + [4], and y becomes [1] x + [3] y + [5]
    size_t next;     // where the next part starts; 0 after the last
};

enum {
    GLYPH_HEADER_SIZE = 10 // the first part, or the first contour, follows it
};

// False if the part does not fit in the data.
bool tkr__font_read_part(struct font_table data, size_t offset, struct glyph_part *part);

// Checks the indexes of a `CFF ` table. False after a message.
bool tkr__font_check_cff(const struct font_file *font);

#endif
